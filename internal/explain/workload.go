package explain

import (
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"
)

// A Workload is anything that holds a Pod template.
type Workload struct {
	Kind string
	*metav1.ObjectMeta
	Template *corev1.PodTemplateSpec
	// Idle says why it wants no Pod now, such as "scaled to zero". It is empty if it wants one.
	Idle string
	// Ended says that it will never make a Pod again.
	Ended bool
	// Failure is a ReplicaSet's CreationFailure.
	Failure string

	// set is a StatefulSet's object.
	set *appsv1.StatefulSet
	// podName and newClaims belong to a replica: its Pod, and those of its claims that do not exist yet.
	podName   string
	newClaims []*corev1.PersistentVolumeClaim
}

// IsDaemonSet says whether the workload wants a Pod on every node that suits it.
func (w *Workload) IsDaemonSet() bool { return w.Kind == "DaemonSet" }

func (w *Workload) String() string { return w.Kind + " " + fullName(w) }

func workloadOf(object runtime.Object) *Workload {
	switch o := object.(type) {
	case *appsv1.Deployment:
		return replicated("Deployment", &o.ObjectMeta, &o.Spec.Template, o.Spec.Replicas)
	case *appsv1.ReplicaSet:
		workload := replicated("ReplicaSet", &o.ObjectMeta, &o.Spec.Template, o.Spec.Replicas)
		workload.Ended = workload.Idle != "" && metav1.GetControllerOf(o) != nil // an old revision
		workload.Failure = CreationFailure(o)
		return workload
	case *appsv1.StatefulSet:
		workload := replicated("StatefulSet", &o.ObjectMeta, &o.Spec.Template, o.Spec.Replicas)
		workload.set = o
		return workload
	case *corev1.ReplicationController:
		return replicated("ReplicationController", &o.ObjectMeta, o.Spec.Template, o.Spec.Replicas)
	case *appsv1.DaemonSet:
		return &Workload{Kind: "DaemonSet", ObjectMeta: &o.ObjectMeta, Template: &o.Spec.Template}
	case *batchv1.Job:
		return jobWorkload(o)
	case *batchv1.CronJob:
		return &Workload{Kind: "CronJob", ObjectMeta: &o.ObjectMeta, Template: &o.Spec.JobTemplate.Spec.Template, Idle: "run on a schedule"}
	case *corev1.PodTemplate:
		return &Workload{Kind: "PodTemplate", ObjectMeta: &o.ObjectMeta, Template: &o.Template, Idle: "only a template"}
	}
	return nil
}

// CreationFailure is a ReplicaSet's own message on why it cannot create Pods, if it has one. A Deployment's copy
// of that message outlasts a change to its template.
func CreationFailure(set *appsv1.ReplicaSet) string {
	for _, state := range set.Status.Conditions {
		if state.Type == appsv1.ReplicaSetReplicaFailure && state.Status == corev1.ConditionTrue {
			return state.Message
		}
	}
	return ""
}

// IsCurrentSet reports whether a ReplicaSet is the one for a Deployment's newest template.
func IsCurrentSet(set, deployment metav1.Object) bool {
	const revision = "deployment.kubernetes.io/revision"
	return metav1.IsControlledBy(set, deployment) && set.GetAnnotations()[revision] == deployment.GetAnnotations()[revision]
}

// creator is the ReplicaSet that makes a Deployment's new Pods, or else the workload itself.
func (s *Snapshot) creator(workload *Workload) *Workload {
	for _, set := range s.Workloads {
		if workload.Kind == "Deployment" && IsCurrentSet(set, workload) {
			return set
		}
	}
	return workload
}

func replicated(kind string, meta *metav1.ObjectMeta, template *corev1.PodTemplateSpec, replicas *int32) *Workload {
	workload := &Workload{Kind: kind, ObjectMeta: meta, Template: template}
	if ptr.Deref(replicas, 1) == 0 {
		workload.Idle = "scaled to zero"
	}
	return workload
}

func jobWorkload(job *batchv1.Job) *Workload {
	workload := &Workload{Kind: "Job", ObjectMeta: &job.ObjectMeta, Template: &job.Spec.Template}
	workload.Ended = slices.ContainsFunc(job.Status.Conditions, func(state batchv1.JobCondition) bool {
		return state.Status == corev1.ConditionTrue && (state.Type == batchv1.JobComplete || state.Type == batchv1.JobFailed)
	})
	switch {
	case workload.Ended:
		workload.Idle = "finished"
	case ptr.Deref(job.Spec.Suspend, false):
		workload.Idle = "suspended"
	}
	return workload
}

// A family knows which workloads control which Pods.
type family struct {
	workloads map[types.UID]*Workload
	// pods holds each Pod under all of its controllers: a ReplicaSet and its Deployment, say.
	pods map[types.UID][]*corev1.Pod
}

func familyOf(snapshot *Snapshot) family {
	f := family{workloads: map[types.UID]*Workload{}, pods: map[types.UID][]*corev1.Pod{}}
	for _, workload := range snapshot.Workloads {
		f.workloads[workload.UID] = workload
	}
	for _, pod := range snapshot.Pods {
		for _, workload := range f.controllers(pod) {
			f.pods[workload.UID] = append(f.pods[workload.UID], pod)
		}
	}
	return f
}

// controllers lists an object's controller, then that one's, and so on.
func (f family) controllers(object metav1.Object) []*Workload {
	var chain []*Workload
	for {
		owner := metav1.GetControllerOfNoCopy(object)
		if owner == nil || f.workloads[owner.UID] == nil || slices.Contains(chain, f.workloads[owner.UID]) {
			return chain
		}
		chain = append(chain, f.workloads[owner.UID])
		object = f.workloads[owner.UID]
	}
}

// head returns the workload whose template people edit to change a Pod, or nil.
func (f family) head(object metav1.Object) *Workload {
	chain := f.controllers(object)
	if len(chain) == 0 {
		return nil
	}
	return chain[len(chain)-1]
}

// controllerName names a Pod's controller, even one of a kind that is not read. It is empty for a bare Pod.
func (f family) controllerName(pod *corev1.Pod) string {
	if head := f.head(pod); head != nil {
		return head.String()
	}
	if owner := metav1.GetControllerOfNoCopy(pod); owner != nil && !isStatic(pod) {
		return owner.Kind + " " + pod.Namespace + "/" + owner.Name
	}
	return ""
}
