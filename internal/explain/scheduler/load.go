package scheduler

import (
	"context"
	"fmt"
	"slices"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/klog/v2"
	fwk "k8s.io/kube-scheduler/framework"
	"k8s.io/kubernetes/pkg/scheduler/apis/config"
	"k8s.io/kubernetes/pkg/scheduler/apis/config/latest"
	"k8s.io/kubernetes/pkg/scheduler/backend/cache"
	"k8s.io/kubernetes/pkg/scheduler/framework"
	"k8s.io/kubernetes/pkg/scheduler/framework/plugins"
	"k8s.io/kubernetes/pkg/scheduler/framework/plugins/names"
	"k8s.io/kubernetes/pkg/scheduler/framework/plugins/nodevolumelimits"
	frameworkruntime "k8s.io/kubernetes/pkg/scheduler/framework/runtime"
	"k8s.io/kubernetes/pkg/scheduler/metrics"

	"github.com/ckalab/ckalab/internal/explain"
)

// Load implements explain.Scheduler.
func (Default) Load(ctx context.Context, snapshot *explain.Snapshot) (explain.Judge, error) {
	metrics.Register() // the framework records into them unasked
	j, nominated, err := index(snapshot)
	if err != nil {
		return nil, err
	}
	defaults, err := latest.Default()
	if err != nil {
		return nil, fmt.Errorf("making the scheduler's default profile: %w", err)
	}
	profile := &defaults.Profiles[0]
	// Preemption acts on a cluster, and device allocation needs live caches. Explanations say that both are left out.
	profile.Plugins.MultiPoint.Enabled = slices.DeleteFunc(profile.Plugins.MultiPoint.Enabled, func(plugin config.Plugin) bool {
		return plugin.Name == names.DefaultPreemption || plugin.Name == names.DynamicResources
	})

	// The informers are never started: they serve as the plugins' listers, filled in below.
	nowhere := &kubernetes.Clientset{}
	listers := informers.NewSharedInformerFactory(nowhere, 0)
	j.framework, err = frameworkruntime.NewFramework(quiet(ctx), j.registry(), profile,
		frameworkruntime.WithClientSet(nowhere),
		frameworkruntime.WithInformerFactory(listers),
		frameworkruntime.WithSnapshotSharedLister(j.cluster),
		frameworkruntime.WithSharedCSIManager(nodevolumelimits.NewCSIManager(listers.Storage().V1().CSINodes().Lister())),
		frameworkruntime.WithPodNominator(nominated))
	if err != nil {
		return nil, fmt.Errorf("starting the scheduler's plugins: %w", err)
	}
	for _, plugin := range j.framework.ListPlugins().Filter.Enabled {
		j.filters = append(j.filters, plugin.Name)
	}
	j.claims = listers.Core().V1().PersistentVolumeClaims().Informer().GetStore()
	return j, j.fill(listers, snapshot)
}

func quiet(ctx context.Context) context.Context { return klog.NewContext(ctx, logr.Discard()) }

// index sorts the Pods onto their nodes, leaving out those that the scheduler's cache would not hold.
func index(snapshot *explain.Snapshot) (*judge, nominator, error) {
	j := &judge{plugins: map[string]fwk.Plugin{}, counted: map[types.UID]*corev1.Pod{}, namespaces: map[string]labels.Set{}}
	exists := map[string]bool{}
	for _, node := range snapshot.Nodes {
		exists[node.Name] = true
	}
	var bound []*corev1.Pod
	nominated := nominator{pods: map[string][]fwk.PodInfo{}}
	for _, pod := range snapshot.Pods {
		switch node := pod.Status.NominatedNodeName; {
		case explain.Finished(pod):
		case exists[pod.Spec.NodeName]:
			bound = append(bound, pod)
			j.counted[pod.UID] = pod
		case pod.Spec.NodeName == "" && node != "":
			info, _ := framework.NewPodInfo(pod) // the scheduler, too, carries on past a term that it cannot parse
			nominated.pods[node] = append(nominated.pods[node], info)
		}
	}
	j.cluster = cluster{cache.NewSnapshot(bound, snapshot.Nodes)}
	for _, node := range snapshot.Nodes {
		info, err := j.cluster.Get(node.Name)
		if err != nil {
			return nil, nominated, err
		}
		j.nodes = append(j.nodes, info)
	}
	return j, nominated, nil
}

// registry is the scheduler's own, but keeps each plugin that it makes, to be called alone.
func (j *judge) registry() frameworkruntime.Registry {
	registry := plugins.NewInTreeRegistry()
	for name, factory := range registry {
		registry[name] = func(ctx context.Context, args runtime.Object, handle fwk.Handle) (fwk.Plugin, error) {
			plugin, err := factory(ctx, args, handle)
			j.plugins[name] = plugin
			return plugin, err
		}
	}
	return registry
}

func (j *judge) fill(listers informers.SharedInformerFactory, snapshot *explain.Snapshot) error {
	for resource, objects := range snapshot.Consulted {
		lister, err := listers.ForResource(resource)
		if err != nil {
			return err
		}
		store := lister.Informer().GetIndexer()
		for _, object := range objects {
			if err := store.Add(object); err != nil {
				return fmt.Errorf("indexing %s: %w", resource.Resource, err)
			}
			if namespace, is := object.(*corev1.Namespace); is {
				j.namespaces[namespace.Name] = namespace.Labels
			}
		}
	}
	return nil
}

// cluster is the scheduler's snapshot, whose nodes a judge takes Pods off and puts them back on.
type cluster struct{ *cache.Snapshot }

// StorageInfos answers from the nodes as they are, where the snapshot's own count would be stale.
func (c cluster) StorageInfos() fwk.StorageInfoLister { return c }

func (c cluster) IsPVCUsedByPods(key string) bool {
	nodes, _ := c.List() // it cannot fail
	return slices.ContainsFunc(nodes, func(node fwk.NodeInfo) bool { return node.GetPVCRefCounts()[key] > 0 })
}

// nominator knows the Pods for which the scheduler has reserved a node. Filters only ever ask it that.
type nominator struct {
	fwk.PodNominator
	pods map[string][]fwk.PodInfo
}

func (n nominator) NominatedPodsForNode(node string) []fwk.PodInfo { return n.pods[node] }
