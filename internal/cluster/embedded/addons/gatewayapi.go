package addons

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/ckalab/ckalab/internal/cluster"
)

// gatewayCRDs are upstream's, unchanged. tools/generate.sh copies them.
//
//go:embed manifests/gateway-api/*.yaml
var gatewayCRDs embed.FS

var gatewayClasses = schema.GroupVersion(gatewayv1.GroupVersion).WithResource("gatewayclasses")

// installGatewayAPI creates the CRDs, and waits until a GatewayClass can be made.
func installGatewayAPI(ctx context.Context, config *rest.Config) error {
	err := fs.WalkDir(gatewayCRDs, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		definition, err := gatewayCRDs.ReadFile(path)
		if err != nil {
			return err
		}
		return cluster.Create(ctx, config, definition)
	})
	if err != nil {
		return err
	}
	client, err := dynamic.NewForConfig(config)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeoutCause(ctx, startTimeout, errors.New("see why with: kubectl describe crd "+gatewayClasses.GroupResource().String()))
	defer cancel()
	return cluster.Await(ctx, func(ctx context.Context) error {
		_, err := client.Resource(gatewayClasses).List(ctx, metav1.ListOptions{})
		return err
	})
}

func awaitGatewayClass(ctx context.Context, config *rest.Config) error {
	client, err := dynamic.NewForConfig(config)
	if err != nil {
		return err
	}
	return cluster.Await(ctx, func(ctx context.Context) error {
		found, err := client.Resource(gatewayClasses).Get(ctx, "lab", metav1.GetOptions{})
		if err != nil {
			return err
		}
		var class gatewayv1.GatewayClass
		if err := runtime.DefaultUnstructuredConverter.FromUnstructured(found.Object, &class); err != nil {
			return err
		}
		accepted := meta.FindStatusCondition(class.Status.Conditions, string(gatewayv1.GatewayClassConditionStatusAccepted))
		if accepted == nil || accepted.Status != metav1.ConditionTrue || accepted.ObservedGeneration != class.Generation {
			return fmt.Errorf("the GatewayClass %s is not accepted", class.Name)
		}
		return nil
	})
}
