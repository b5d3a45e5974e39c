package ingress

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/kubernetes"

	"github.com/ckalab/ckalab/internal/cluster/embedded/addons/controller"
)

const (
	statusManager   = "ingress-controller"
	withdrawTimeout = 3 * time.Second
)

type addresses = []networkingv1.IngressLoadBalancerIngress

// A publisher keeps the addresses in Ingresses' status.
type publisher struct {
	caches
	client kubernetes.Interface
}

// publish gives our Ingresses the address, and takes it from those that have left our class.
func (p *publisher) publish(ctx context.Context, ours, others []*networkingv1.Ingress) (err error) {
	reachable := p.addresses()
	for _, ingress := range ours {
		err = errors.Join(err, p.set(ctx, ingress, reachable))
	}
	for _, ingress := range others {
		if slices.ContainsFunc(ingress.ManagedFields, func(entry metav1.ManagedFieldsEntry) bool { return entry.Manager == statusManager }) {
			err = errors.Join(err, p.set(ctx, ingress, nil))
		}
	}
	return err
}

// withdraw is for a Pod that is stopping. Unless another is ready, the address stops working.
func (p *publisher) withdraw(ctx context.Context, pod string) (err error) {
	if controller.LeadsToPod(p.slices, ownNamespace, ownService, pod) {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, withdrawTimeout)
	defer cancel()
	ours, _ := p.byClass()
	for _, ingress := range ours {
		ingress = ingress.DeepCopy()
		ingress.ResourceVersion = "" // the cache has stopped, and there is no second try
		err = errors.Join(err, p.set(ctx, ingress, nil))
	}
	return err
}

// addresses are the load balancer's, or else the cluster IP, and none while they lead to no Pod.
func (p *publisher) addresses() (found addresses) {
	service, err := p.services.Services(ownNamespace).Get(ownService)
	if err != nil || !controller.LeadsToPod(p.slices, ownNamespace, ownService, "") {
		return nil
	}
	for _, address := range controller.Addresses(service) {
		found = append(found, networkingv1.IngressLoadBalancerIngress{IP: address.IP, Hostname: address.Hostname})
	}
	return found
}

func (p *publisher) set(ctx context.Context, ingress *networkingv1.Ingress, wanted addresses) error {
	if equality.Semantic.DeepEqual(ingress.Status.LoadBalancer.Ingress, wanted) {
		return nil
	}
	patch, err := json.Marshal(map[string]any{
		"metadata": metav1.ObjectMeta{ResourceVersion: ingress.ResourceVersion},
		"status":   map[string]any{"loadBalancer": map[string]any{"ingress": wanted}},
	})
	if err != nil {
		return err
	}
	_, err = p.client.NetworkingV1().Ingresses(ingress.Namespace).
		Patch(ctx, ingress.Name, types.MergePatchType, patch, metav1.PatchOptions{FieldManager: statusManager}, "status")
	if err != nil && !apierrors.IsNotFound(err) {
		return fmt.Errorf("updating the status of Ingress %s/%s: %w", ingress.Namespace, ingress.Name, err)
	}
	return nil
}
