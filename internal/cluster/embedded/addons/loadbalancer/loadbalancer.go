// Package loadbalancer gives addresses to Services of type LoadBalancer.
// It carries no traffic: kube-proxy's rules do.
package loadbalancer

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/netip"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/cache"

	"github.com/ckalab/ckalab/internal/cluster/embedded/addons/controller"
	"github.com/ckalab/ckalab/internal/cluster/embedded/layout"
)

var loadBalancers = fields.OneTermEqualSelector("spec.type", string(corev1.ServiceTypeLoadBalancer)).String()

// Main is the command load-balancer. It runs in a Pod until the context ends.
func Main(ctx context.Context) error {
	client, err := controller.InCluster()
	if err != nil {
		return err
	}
	probes, err := net.Listen("tcp", controller.ProbeAddress)
	if err != nil {
		return err
	}
	return run(ctx, client, probes)
}

type balancer struct {
	client   kubernetes.Interface
	warnings controller.Warnings
	ready    atomic.Bool
}

func run(ctx context.Context, client kubernetes.Interface, probes net.Listener) error {
	tasks, ctx := errgroup.WithContext(ctx)
	b := &balancer{client: client, warnings: controller.Warnings{Recorder: controller.NewRecorder(ctx, client, "load-balancer")}}
	factory := informers.NewSharedInformerFactoryWithOptions(client, 0,
		informers.WithTweakListOptions(func(options *metav1.ListOptions) { options.FieldSelector = loadBalancers }))
	const work = "giving addresses"
	queue := controller.NewQueue[string](ctx)
	if err := controller.OnChange(factory.Core().V1().Services().Informer(), func(cache.ObjectName) { queue.Add(work) }); err != nil {
		return fmt.Errorf("watching Services: %w", err)
	}
	factory.Start(ctx.Done())
	defer factory.Shutdown()
	tasks.Go(func() error { return controller.Serve(ctx, probes, controller.Readiness(b.ready.Load)) })
	queue.Add(work)
	queue.Work(ctx, func(ctx context.Context, _ string) error { return b.sync(ctx) })
	return tasks.Wait()
}

// sync keeps no record but the Services' status, and reads that afresh: a cache that is behind
// would show an address as free. The API server clears the status when a Service changes type.
func (b *balancer) sync(ctx context.Context) error {
	services, err := b.client.CoreV1().Services("").List(ctx, metav1.ListOptions{FieldSelector: loadBalancers})
	if err != nil {
		return fmt.Errorf("listing Services: %w", err)
	}
	b.ready.Store(true)
	assignments := allocate(netip.MustParsePrefix(layout.LoadBalancerRange), services.Items)
	var warnings []controller.Warning
	for _, assigned := range assignments {
		if assigned.refusal != "" {
			warnings = append(warnings, controller.Warning{Object: assigned.service, Reason: "AllocationFailed", Message: assigned.refusal})
		}
		err = errors.Join(err, b.publish(ctx, assigned))
	}
	b.warnings.Report(warnings)
	return err
}

func (b *balancer) publish(ctx context.Context, assigned *assignment) error {
	service, status := assigned.service, &assigned.service.Status.LoadBalancer
	var wanted []corev1.LoadBalancerIngress
	if assigned.address.IsValid() {
		wanted = []corev1.LoadBalancerIngress{{IP: assigned.address.String()}}
	}
	if len(status.Ingress) == len(wanted) && heldBy(service) == assigned.address {
		return nil
	}
	status.Ingress = wanted
	if _, err := b.client.CoreV1().Services(service.Namespace).UpdateStatus(ctx, service, metav1.UpdateOptions{}); err != nil {
		return fmt.Errorf("updating Service %s/%s: %w", service.Namespace, service.Name, err)
	}
	if assigned.address.IsValid() {
		slog.Info("assigned an address", "service", cache.MetaObjectToName(service), "address", assigned.address)
		b.warnings.Recorder.Eventf(service, corev1.EventTypeNormal, "IPAllocated", "Assigned the address %s", assigned.address)
	}
	return nil
}
