// Package ingress is the lab's Ingress controller. It turns the Ingresses of its class into a
// routing table, and keeps their status. Package proxy carries the traffic.
package ingress

import (
	"context"
	"crypto/tls"
	"fmt"
	"io"
	"net"
	"os"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	corelisters "k8s.io/client-go/listers/core/v1"
	discoverylisters "k8s.io/client-go/listers/discovery/v1"
	networkinglisters "k8s.io/client-go/listers/networking/v1"
	"k8s.io/client-go/tools/cache"

	"github.com/ckalab/ckalab/internal/cluster/embedded/addons/controller"
	"github.com/ckalab/ckalab/internal/cluster/embedded/addons/proxy"
)

// These are as in the add-on's manifest.
const (
	controllerName = "ckalab.test/ingress-controller"
	ownNamespace   = "ingress-system"
	ownService     = "ingress-controller"
	httpAddress    = ":8080"
	httpsAddress   = ":8443"
)

// A pod is what the controller has from the Pod that it runs in.
type pod struct {
	name                string
	client              kubernetes.Interface
	http, https, probes net.Listener
	dial                proxy.Dialer
	log                 io.Writer
}

// Main is the command ingress-controller. It runs in a Pod until the context ends.
func Main(ctx context.Context) (err error) {
	own := pod{name: os.Getenv("POD_NAME"), dial: (&net.Dialer{}).DialContext, log: os.Stdout}
	if own.client, err = controller.InCluster(); err != nil {
		return err
	}
	for address, listener := range map[string]*net.Listener{httpAddress: &own.http, httpsAddress: &own.https, controller.ProbeAddress: &own.probes} {
		if *listener, err = net.Listen("tcp", address); err != nil {
			return err
		}
	}
	return run(ctx, own)
}

// caches are the cluster as the controller last saw it. Listing them cannot fail.
type caches struct {
	classes   networkinglisters.IngressClassLister
	ingresses networkinglisters.IngressLister
	services  corelisters.ServiceLister
	secrets   corelisters.SecretLister
	slices    discoverylisters.EndpointSliceLister
}

func watch(factory informers.SharedInformerFactory, changed func(cache.ObjectName)) (caches, error) {
	classes, ingresses := factory.Networking().V1().IngressClasses(), factory.Networking().V1().Ingresses()
	services, secrets, slices := factory.Core().V1().Services(), factory.Core().V1().Secrets(), factory.Discovery().V1().EndpointSlices()
	for _, informer := range []cache.SharedInformer{classes.Informer(), ingresses.Informer(), services.Informer(), secrets.Informer(), slices.Informer()} {
		if err := controller.OnChange(informer, changed); err != nil {
			return caches{}, fmt.Errorf("watching the cluster: %w", err)
		}
	}
	return caches{classes.Lister(), ingresses.Lister(), services.Lister(), secrets.Lister(), slices.Lister()}, nil
}

func run(ctx context.Context, own pod) error {
	traffic, err := proxy.New(own.dial, own.log)
	if err != nil {
		return err
	}
	tasks, ctx := errgroup.WithContext(ctx)
	const work = "routing Ingresses"
	queue, factory := controller.NewQueue[string](ctx), informers.NewSharedInformerFactory(own.client, 0)
	seen, err := watch(factory, func(cache.ObjectName) { queue.Add(work) })
	if err != nil {
		return err
	}
	factory.Start(ctx.Done())
	defer factory.Shutdown()

	var ready atomic.Bool
	tasks.Go(func() error { return controller.Serve(ctx, own.http, traffic) })
	tasks.Go(func() error { return controller.Serve(ctx, tls.NewListener(own.https, traffic.TLSConfig()), traffic) })
	tasks.Go(func() error { return controller.Serve(ctx, own.probes, controller.Readiness(ready.Load)) })

	warnings := controller.Warnings{Recorder: controller.NewRecorder(ctx, own.client, "ingress-controller")}
	status := &publisher{client: own.client, caches: seen}
	factory.WaitForCacheSync(ctx.Done())
	queue.Add(work)
	queue.Work(ctx, func(ctx context.Context, _ string) error {
		ours, others := seen.byClass()
		table, problems := seen.table(ours)
		traffic.Use(table)
		ready.Store(true)
		warnings.Report(problems)
		return status.publish(ctx, ours, others)
	})
	if err := tasks.Wait(); err != nil || !ready.Load() {
		return err
	}
	return status.withdraw(context.WithoutCancel(ctx), own.name)
}
