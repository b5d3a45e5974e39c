package network

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/informers"
	corelisters "k8s.io/client-go/listers/core/v1"
	networkinglisters "k8s.io/client-go/listers/networking/v1"
	"k8s.io/client-go/tools/cache"

	"github.com/ckalab/ckalab/grader/netpol"
	"github.com/ckalab/ckalab/internal/cluster/embedded/network/ruleset"
)

// An enforcer keeps each node's rules equal to the policies. It takes addresses from AddPod, since a
// Pod can connect before its address is in the API.
type enforcer struct {
	router     *Router
	policies   networkinglisters.NetworkPolicyLister
	namespaces corelisters.NamespaceLister
	pods       corelisters.PodLister
	synced     []cache.InformerSynced
	loop       *ruleset.Loop
	// calls counts the calls of apply.
	calls atomic.Uint64

	mu sync.Mutex
	// served is how many calls had been made when the last successful one began its work.
	served uint64
	tables map[*Node]*ruleset.Table
}

// EnforcePolicies keeps NetworkPolicies enforced until the context ends. It registers its handlers
// and returns, and the caller starts the factory. Until that has synced, all traffic is allowed.
func (r *Router) EnforcePolicies(ctx context.Context, informers informers.SharedInformerFactory) error {
	policies, namespaces, pods := informers.Networking().V1().NetworkPolicies(), informers.Core().V1().Namespaces(), informers.Core().V1().Pods()
	e := &enforcer{
		router: r, policies: policies.Lister(), namespaces: namespaces.Lister(), pods: pods.Lister(),
		loop: ruleset.NewLoop(), tables: map[*Node]*ruleset.Table{},
	}
	handler := cache.ResourceEventHandlerFuncs{
		AddFunc:    func(any) { e.loop.Wake() },
		DeleteFunc: func(any) { e.loop.Wake() },
		UpdateFunc: func(before, after any) {
			if !sameToPolicies(before, after) {
				e.loop.Wake()
			}
		},
	}
	for _, informer := range []cache.SharedIndexInformer{policies.Informer(), namespaces.Informer(), pods.Informer()} {
		if _, err := informer.AddEventHandler(handler); err != nil {
			return fmt.Errorf("watching for NetworkPolicies: %w", err)
		}
		e.synced = append(e.synced, informer.HasSynced)
	}
	if !r.enforcer.CompareAndSwap(nil, e) {
		return errors.New("the router already enforces NetworkPolicies")
	}
	go func() {
		if cache.WaitForCacheSync(ctx.Done(), e.synced...) {
			e.loop.Run(ctx, e.apply)
		}
	}()
	return nil
}

// AwaitPolicies returns once the first full rules are applied.
func (r *Router) AwaitPolicies(ctx context.Context) error {
	select {
	case <-r.enforced:
		return nil
	case <-ctx.Done():
		return fmt.Errorf("waiting for NetworkPolicies to be enforced: %w", context.Cause(ctx))
	}
}

// sameToPolicies is true of most updates of a Pod, which change only its status.
func sameToPolicies(before, after any) bool {
	old, wasPod := before.(*corev1.Pod)
	current, isPod := after.(*corev1.Pod)
	return wasPod && isPod && old.UID == current.UID && maps.Equal(old.Labels, current.Labels)
}

// apply returns when the rules reflect all that happened before the call, or at once if the
// informers have not synced.
func (e *enforcer) apply() error {
	if slices.ContainsFunc(e.synced, func(synced cache.InformerSynced) bool { return !synced() }) {
		return nil
	}
	call := e.calls.Add(1)
	e.mu.Lock()
	defer e.mu.Unlock()
	if call <= e.served {
		return nil
	}
	calls := e.calls.Load()
	drafts, err := e.drafts()
	if err != nil {
		return err
	}
	for node := range drafts {
		if e.tables[node] == nil {
			e.tables[node] = ruleset.NewTable(node.stack.file, "policies")
		}
	}
	for node, table := range e.tables {
		draft := drafts[node]
		if draft == nil {
			draft = &ruleset.Draft{}
		}
		err = errors.Join(err, table.Apply(draft))
	}
	if err != nil {
		return fmt.Errorf("enforcing NetworkPolicies: %w", err)
	}
	if e.served == 0 {
		close(e.router.enforced)
	}
	e.served = calls
	return nil
}

func (e *enforcer) drafts() (map[*Node]*ruleset.Draft, error) {
	policies, err := e.policies.List(labels.Everything())
	if err != nil || len(policies) == 0 {
		return nil, err
	}
	namespaces, err := e.namespaces.List(labels.Everything())
	if err != nil {
		return nil, err
	}
	var all []netpol.Endpoint
	byNode := map[*Node][]netpol.Endpoint{}
	for _, pod := range e.router.allPods() {
		e.refresh(pod)
		all, byNode[pod.node] = append(all, pod.endpoint), append(byNode[pod.node], pod.endpoint)
	}
	evaluator := netpol.New(policies, namespaces, all)
	drafts := map[*Node]*ruleset.Draft{}
	for node, pods := range byNode {
		drafts[node] = policyRules(evaluator, pods)
	}
	return drafts, nil
}

// refresh takes a Pod's labels and ports from the API, if it has that Pod or that static Pod's mirror.
func (e *enforcer) refresh(pod *Pod) {
	known, err := e.pods.Pods(pod.spec.Namespace).Get(pod.spec.Name)
	if err != nil {
		return
	}
	if mirrored, isMirror := known.Annotations[corev1.MirrorPodAnnotationKey]; known.UID == pod.spec.UID || isMirror && mirrored == string(pod.spec.UID) {
		pod.endpoint.Labels, pod.endpoint.Ports = known.Labels, netpol.EndpointOf(known).Ports
	}
}
