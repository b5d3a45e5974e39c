package proxy

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"sync/atomic"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/client-go/informers"
	corelisters "k8s.io/client-go/listers/core/v1"
	"k8s.io/client-go/tools/cache"
	kubeproxy "k8s.io/kubernetes/pkg/proxy"
	"k8s.io/kubernetes/pkg/proxy/conntrack"

	"github.com/ckalab/ckalab/internal/cluster/embedded/network"
	"github.com/ckalab/ckalab/internal/cluster/embedded/network/ruleset"
)

// proxyNameLabel gives a Service to another proxy than kube-proxy.
const proxyNameLabel = "service.kubernetes.io/service-proxy-name"

// A Proxy keeps one node's rules equal to the cluster's Services.
type Proxy struct {
	node    *network.Node
	nodes   corelisters.NodeLister
	running atomic.Bool
	loop    *ruleset.Loop

	serviceChanges  *kubeproxy.ServiceChangeTracker
	endpointChanges *kubeproxy.EndpointsChangeTracker

	// Only the loop uses these.
	services   kubeproxy.ServicePortMap
	endpoints  kubeproxy.EndpointsMap
	table      *ruleset.Table
	udpChanged bool
}

// New makes a Proxy that works until the context ends, but not before SetRunning. It registers its
// handlers and returns, and the caller starts the factory.
func New(ctx context.Context, informers informers.SharedInformerFactory, node *network.Node) (*Proxy, error) {
	p := &Proxy{
		node:            node,
		nodes:           informers.Core().V1().Nodes().Lister(),
		loop:            ruleset.NewLoop(),
		serviceChanges:  kubeproxy.NewServiceChangeTracker(corev1.IPv4Protocol, nil, nil),
		endpointChanges: kubeproxy.NewEndpointsChangeTracker(corev1.IPv4Protocol, node.Name(), nil, nil),
		services:        kubeproxy.ServicePortMap{},
		endpoints:       kubeproxy.EndpointsMap{},
		table:           ruleset.NewTable(node.Namespace(), "kube-proxy"),
	}
	services, servicesErr := watch(informers.Core().V1().Services().Informer(), p.loop, p.serviceChanged)
	endpoints, endpointsErr := watch(informers.Discovery().V1().EndpointSlices().Informer(), p.loop, p.sliceChanged)
	nodes, nodesErr := watch(informers.Core().V1().Nodes().Informer(), p.loop, p.nodeChanged)
	if err := errors.Join(servicesErr, endpointsErr, nodesErr); err != nil {
		return nil, fmt.Errorf("watching Services for the node %s: %w", node.Name(), err)
	}
	go func() {
		if cache.WaitForCacheSync(ctx.Done(), services.HasSynced, endpoints.HasSynced, nodes.HasSynced) {
			p.loop.Run(ctx, p.apply)
		}
		if err := p.table.Close(); err != nil {
			slog.Error("stopping a node's proxy", "node", node.Name(), "error", err)
		}
	}()
	return p, nil
}

// SetRunning follows the node's kube-proxy container. While it is stopped, the rules stay as they were.
func (p *Proxy) SetRunning(running bool) {
	p.running.Store(running)
	p.loop.Wake()
}

// watch gives changed each object before and after an event, with nil for one that is absent, and
// wakes the loop if it answers true.
func watch[T any](informer cache.SharedIndexInformer, loop *ruleset.Loop, changed func(before, after *T) bool) (cache.ResourceEventHandlerRegistration, error) {
	update := func(before, after any) {
		if last, missed := before.(cache.DeletedFinalStateUnknown); missed {
			before = last.Obj
		}
		old, _ := before.(*T)
		current, _ := after.(*T)
		if (old != nil || current != nil) && changed(old, current) {
			loop.Wake()
		}
	}
	return informer.AddEventHandler(cache.ResourceEventHandlerFuncs{
		AddFunc:    func(object any) { update(nil, object) },
		UpdateFunc: update,
		DeleteFunc: func(object any) { update(object, nil) },
	})
}

func (p *Proxy) serviceChanged(before, after *corev1.Service) bool {
	return p.serviceChanges.Update(ifOurs(before), ifOurs(after))
}

func ifOurs(service *corev1.Service) *corev1.Service {
	if service != nil {
		if _, foreign := service.Labels[proxyNameLabel]; foreign {
			return nil
		}
	}
	return service
}

func (p *Proxy) sliceChanged(before, after *discoveryv1.EndpointSlice) bool {
	changed := false
	// The tracker files a slice under its Service, so one that moves must leave the old Service.
	if before != nil && (after == nil || before.Labels[discoveryv1.LabelServiceName] != after.Labels[discoveryv1.LabelServiceName]) {
		changed = p.endpointChanges.EndpointSliceUpdate(before, true)
	}
	return after != nil && p.endpointChanges.EndpointSliceUpdate(after, false) || changed
}

// nodeChanged looks at this node's labels, since its zone decides which endpoints are near.
func (p *Proxy) nodeChanged(before, after *corev1.Node) bool {
	return after != nil && after.Name == p.node.Name() && (before == nil || !maps.Equal(before.Labels, after.Labels))
}

func (p *Proxy) apply() error {
	if !p.running.Load() {
		return nil
	}
	services, endpoints := p.services.Update(p.serviceChanges), p.endpoints.Update(p.endpointChanges)
	for name := range p.services {
		if name.Protocol == corev1.ProtocolUDP && (services.UpdatedServices.Has(name.NamespacedName) || endpoints.UpdatedServices.Has(name.NamespacedName)) {
			p.udpChanged = true
		}
	}
	rules := serviceRules{node: p.node}
	if node, err := p.nodes.Get(p.node.Name()); err == nil {
		rules.nodeLabels = node.Labels
	}
	if err := p.table.Apply(rules.draftFor(p.services, p.endpoints)); err != nil {
		return fmt.Errorf("applying Services on the node %s: %w", p.node.Name(), err)
	}
	// Listing a node's flows reads those of the whole host, so it is done only when it can matter.
	if !p.udpChanged {
		return nil
	}
	return network.Within(p.node.Namespace(), func() error {
		conntrack.CleanStaleEntries(conntrack.New(), corev1.IPv4Protocol, p.services, p.endpoints)
		p.udpChanged = false
		return nil
	})
}
