// Package gateway is the lab's Gateway API controller. It turns the Gateways of its class and their
// HTTPRoutes into routing tables, and keeps their status. Package proxy carries the traffic.
package gateway

import (
	"context"
	"errors"
	"net"
	"os"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/cache"

	"github.com/ckalab/ckalab/internal/cluster/embedded/addons/controller"
)

// These are as in the add-on's manifest.
const (
	controllerName = "ckalab.test/gateway-controller"
	ownNamespace   = "gateway-system"
	ownName        = "gateway-controller"
)

const withdrawTimeout = 3 * time.Second

// Main is the command gateway-controller. It runs in a Pod until the context ends.
func Main(ctx context.Context) error {
	config, err := controller.InClusterConfig()
	if err != nil {
		return err
	}
	client, err := kubernetes.NewForConfig(config)
	if err != nil {
		return err
	}
	custom, err := dynamic.NewForConfig(config)
	if err != nil {
		return err
	}
	probes, err := net.Listen("tcp", controller.ProbeAddress)
	if err != nil {
		return err
	}
	tasks, ctx := errgroup.WithContext(ctx)
	var ready atomic.Bool
	tasks.Go(func() error { return controller.Serve(ctx, probes, controller.Readiness(ready.Load)) })

	const work = "routing Gateways"
	queue := controller.NewQueue[string](ctx)
	seen, err := watch(ctx, client, custom, func(cache.ObjectName) { queue.Add(work) })
	if err != nil {
		return err
	}
	services, open := client.CoreV1().Services(ownNamespace), sockets{}
	warnings := controller.Warnings{Recorder: controller.NewRecorder(ctx, client, ownName)}
	var last *plan
	queue.Add(work)
	queue.Work(ctx, func(ctx context.Context, _ string) error {
		next := seen.plan()
		if err := expose(ctx, services, next.gateways); err != nil {
			return err
		}
		open.serve(ctx, next.gateways)
		last = next
		ready.Store(true)
		warnings.Report(next.warnings)
		return errors.Join(next.failures(), next.publish(ctx, custom, ""))
	})
	if err := tasks.Wait(); err != nil || last == nil {
		return err
	}
	// Unless another Pod is ready, the addresses stop working now.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), withdrawTimeout)
	defer cancel()
	return last.publish(ctx, custom, os.Getenv("POD_NAME"))
}
