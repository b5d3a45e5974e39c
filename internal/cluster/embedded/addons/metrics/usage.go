package metrics

import (
	"cmp"
	"context"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	stats "k8s.io/kubelet/pkg/apis/stats/v1alpha1"
	metricsv1 "k8s.io/metrics/pkg/apis/metrics/v1"
)

// window is the time over which the runtime averages the use of CPU.
var window = metav1.Duration{Duration: 15 * time.Second}

// A measurement is a NodeMetrics or a PodMetrics, with what a table shows of it.
type measurement struct {
	object any
	meta   metav1.ObjectMeta
	total  corev1.ResourceList
}

func (s *server) nodeMetrics(ctx context.Context, q query) ([]measurement, error) {
	nodes, err := s.nodes.Lister().List(q.labels)
	if err != nil {
		return nil, err
	}
	nodes = slices.DeleteFunc(nodes, func(node *corev1.Node) bool { return !q.selects(node) })
	var names []string
	for _, node := range nodes {
		names = append(names, node.Name)
	}
	summaries := s.kubelets.summaries(ctx, names)
	var found []measurement
	for _, node := range nodes {
		figures := summaries[node.Name].Node
		if usage := usageOf(figures.CPU, figures.Memory); usage != nil {
			object := metricsv1.NodeMetrics{TypeMeta: q.kind, ObjectMeta: metaOf(node), Timestamp: figures.CPU.Time, Window: window, Usage: usage}
			found = append(found, measurement{object, object.ObjectMeta, usage})
		}
	}
	return found, nil
}

func (s *server) podMetrics(ctx context.Context, q query) ([]measurement, error) {
	pods, err := s.pods.Lister().Pods(q.namespace).List(q.labels)
	if err != nil {
		return nil, err
	}
	pods = slices.DeleteFunc(pods, func(pod *corev1.Pod) bool { return !q.selects(pod) || pod.Status.Phase != corev1.PodRunning })
	var nodes []string
	for _, pod := range pods {
		nodes = append(nodes, pod.Spec.NodeName)
	}
	summaries := s.kubelets.summaries(ctx, nodes)
	var found []measurement
	for _, pod := range pods {
		// A kubelet knows a static Pod by the id that is in its mirror's annotation.
		uid := cmp.Or(pod.Annotations[corev1.MirrorPodAnnotationKey], string(pod.UID))
		onNode := summaries[pod.Spec.NodeName].Pods
		i := slices.IndexFunc(onNode, func(figures stats.PodStats) bool { return figures.PodRef.UID == uid })
		if i < 0 {
			continue
		}
		if measured, complete := measurePod(q.kind, pod, onNode[i].Containers); complete {
			found = append(found, measured)
		}
	}
	return found, nil
}

// measurePod needs figures for every container: a part of them would mislead the autoscaler.
func measurePod(kind metav1.TypeMeta, pod *corev1.Pod, containers []stats.ContainerStats) (measured measurement, complete bool) {
	object := metricsv1.PodMetrics{TypeMeta: kind, ObjectMeta: metaOf(pod), Window: window}
	var cpu, memory resource.Quantity
	for _, container := range containers {
		usage := usageOf(container.CPU, container.Memory)
		if usage == nil {
			return measurement{}, false
		}
		object.Containers = append(object.Containers, metricsv1.ContainerMetrics{Name: container.Name, Usage: usage})
		if object.Timestamp.IsZero() || container.CPU.Time.Before(&object.Timestamp) {
			object.Timestamp = container.CPU.Time
		}
		cpu.Add(usage[corev1.ResourceCPU])
		memory.Add(usage[corev1.ResourceMemory])
	}
	slices.SortFunc(object.Containers, func(a, b metricsv1.ContainerMetrics) int { return cmp.Compare(a.Name, b.Name) })
	return measurement{object, object.ObjectMeta, corev1.ResourceList{corev1.ResourceCPU: cpu, corev1.ResourceMemory: memory}}, len(containers) > 0
}

// usageOf is nil without both figures. A kubelet writes zeros for those that it lacks, and a
// running process may use no CPU, but always uses memory.
func usageOf(cpu *stats.CPUStats, memory *stats.MemoryStats) corev1.ResourceList {
	if cpu == nil || cpu.UsageNanoCores == nil || memory == nil || memory.WorkingSetBytes == nil || *memory.WorkingSetBytes == 0 {
		return nil
	}
	return corev1.ResourceList{
		corev1.ResourceCPU:    *resource.NewScaledQuantity(int64(*cpu.UsageNanoCores), resource.Nano),
		corev1.ResourceMemory: *resource.NewQuantity(int64(*memory.WorkingSetBytes), resource.BinarySI),
	}
}

func metaOf(object metav1.Object) metav1.ObjectMeta {
	return metav1.ObjectMeta{Name: object.GetName(), Namespace: object.GetNamespace(), Labels: object.GetLabels(), CreationTimestamp: metav1.Now()}
}
