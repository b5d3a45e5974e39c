// Package addons installs the add-ons that a learner asks for, each a Deployment in its own namespace.
// The packages below it are their programs, and the add-ons that every lab with real containers has.
package addons

import (
	"context"
	_ "embed" // for the manifests
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/utils/ptr"

	"github.com/ckalab/ckalab/internal/cluster"
	"github.com/ckalab/ckalab/plain"
)

const (
	realRuntimePrefix = "ckalab://"
	startTimeout      = 2 * time.Minute
)

var (
	//go:embed manifests/gateway.yaml
	gatewayManifests []byte
	//go:embed manifests/ingress.yaml
	ingressManifests []byte
	//go:embed manifests/loadbalancer.yaml
	loadBalancerManifests []byte
)

type addon struct {
	manifests             []byte
	namespace, deployment string
	// service, if there is one, must lead to a Pod.
	service string
	// prepare, if set, comes before the manifests. Confirm comes after the Pod is ready.
	prepare, confirm func(context.Context, *rest.Config) error
}

var all = map[string]addon{
	"gateway":      {manifests: gatewayManifests, namespace: "gateway-system", deployment: "gateway-controller", prepare: installGatewayAPI, confirm: awaitGatewayClass},
	"ingress":      {manifests: ingressManifests, namespace: "ingress-system", deployment: "ingress-controller", service: "ingress-controller"},
	"loadbalancer": {manifests: loadBalancerManifests, namespace: "loadbalancer-system", deployment: "load-balancer"},
}

// Names are the add-ons that Install knows.
func Names() []string { return slices.Sorted(maps.Keys(all)) }

// Install creates whichever of an add-on's objects are missing, and waits until it works.
func Install(ctx context.Context, config *rest.Config, name string) error {
	chosen, known := all[name]
	if !known {
		return fmt.Errorf("there is no add-on %q: use %s", name, plain.List(Names(), "or"))
	}
	client, err := kubernetes.NewForConfig(config)
	if err != nil {
		return err
	}
	if err := requireRealContainers(ctx, client, name); err != nil {
		return err
	}
	if err := chosen.create(ctx, config); err != nil {
		return fmt.Errorf("installing the add-on %s: %w", name, err)
	}
	ctx, cancel := context.WithTimeoutCause(ctx, startTimeout, errors.New("see why with: kubectl describe deploy,pods -n "+chosen.namespace))
	defer cancel()
	if err = chosen.await(ctx, client); err == nil && chosen.confirm != nil {
		err = chosen.confirm(ctx, config)
	}
	if err != nil {
		return fmt.Errorf("the add-on %s is installed, but does not work: %w", name, err)
	}
	return nil
}

func requireRealContainers(ctx context.Context, client kubernetes.Interface, name string) error {
	nodes, err := client.CoreV1().Nodes().List(ctx, metav1.ListOptions{})
	if err != nil {
		return fmt.Errorf("listing the nodes: %w", err)
	}
	// A Node that a learner wrote by hand has no runtime, and runs nothing.
	running := slices.DeleteFunc(nodes.Items, func(node corev1.Node) bool { return node.Status.NodeInfo.ContainerRuntimeVersion == "" })
	if len(running) == 0 {
		return fmt.Errorf("the add-on %s needs a node to run on: see kubectl get nodes", name)
	}
	for _, node := range running {
		if runtime := node.Status.NodeInfo.ContainerRuntimeVersion; !strings.HasPrefix(runtime, realRuntimePrefix) {
			return fmt.Errorf("the add-on %s runs only in ckalab's own real containers, and the node %s has the runtime %q: "+
				"start ckalab with --cluster embedded --containers real (ckalab doctor says whether this machine allows that)", name, node.Name, runtime)
		}
	}
	return nil
}

func (a addon) create(ctx context.Context, config *rest.Config) error {
	if a.prepare != nil {
		if err := a.prepare(ctx, config); err != nil {
			return err
		}
	}
	return cluster.Create(ctx, config, a.manifests)
}

func (a addon) await(ctx context.Context, client kubernetes.Interface) error {
	deployments := client.AppsV1().Deployments(a.namespace)
	if found, err := deployments.Get(ctx, a.deployment, metav1.GetOptions{}); err == nil && ptr.Deref(found.Spec.Replicas, 1) == 0 {
		return fmt.Errorf("it is scaled to 0: run kubectl scale deploy/%s -n %s --replicas 1", a.deployment, a.namespace)
	}
	return cluster.Await(ctx, func(ctx context.Context) error {
		found, err := deployments.Get(ctx, a.deployment, metav1.GetOptions{})
		if err != nil {
			return err
		}
		if found.Status.ObservedGeneration < found.Generation || found.Status.AvailableReplicas == 0 {
			return fmt.Errorf("the Deployment %s has no ready Pod", a.deployment)
		}
		if a.service == "" {
			return nil
		}
		return a.hasEndpoint(ctx, client)
	})
}

func (a addon) hasEndpoint(ctx context.Context, client kubernetes.Interface) error {
	found, err := client.DiscoveryV1().EndpointSlices(a.namespace).List(ctx, metav1.ListOptions{LabelSelector: discoveryv1.LabelServiceName + "=" + a.service})
	if err != nil {
		return err
	}
	for _, slice := range found.Items {
		if slices.ContainsFunc(slice.Endpoints, func(endpoint discoveryv1.Endpoint) bool { return ptr.Deref(endpoint.Conditions.Ready, true) }) {
			return nil
		}
	}
	return fmt.Errorf("the Service %s has no ready endpoint", a.service)
}
