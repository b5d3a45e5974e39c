// Package scheduler runs the plugins of the scheduler's default profile on a snapshot, one at a
// time, so that every refusal is reported. It is the only part of placement that imports Kubernetes'
// server code, and it never speaks to a cluster.
package scheduler

import (
	"maps"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	corehelpers "k8s.io/component-helpers/scheduling/corev1"
	coredefaults "k8s.io/kubernetes/pkg/apis/core/v1"
	daemonutil "k8s.io/kubernetes/pkg/controller/daemon/util"
	"k8s.io/kubernetes/pkg/util/taints"
	"k8s.io/utils/ptr"

	"github.com/ckalab/ckalab/internal/explain"
)

// What the DefaultTolerationSeconds admission plugin gives a Pod, unless it is configured otherwise.
const defaultTolerationSeconds = 300

// Default is the scheduler's default profile.
type Default struct{}

var _ explain.Scheduler = Default{}

// ParseTaints implements explain.Scheduler.
func (Default) ParseTaints(arguments []string) (add, remove []corev1.Taint, err error) {
	return taints.ParseTaints(arguments)
}

// NewPod implements explain.Scheduler.
func (Default) NewPod(workload *explain.Workload) *corev1.Pod {
	pod := &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: workload.Namespace, Name: workload.Name, UID: workload.UID,
			Labels: maps.Clone(workload.Template.Labels),
		},
		Spec: *workload.Template.Spec.DeepCopy(),
	}
	// A generic ephemeral volume's claim is made along with its Pod, so there is none to look up yet.
	for i, volume := range pod.Spec.Volumes {
		if volume.Ephemeral != nil {
			pod.Spec.Volumes[i].VolumeSource = corev1.VolumeSource{EmptyDir: &corev1.EmptyDirVolumeSource{}}
		}
	}
	if workload.IsDaemonSet() {
		daemonutil.AddOrUpdateDaemonPodTolerations(&pod.Spec)
	}
	coredefaults.SetObjectDefaults_Pod(pod)
	for _, key := range []string{corev1.TaintNodeNotReady, corev1.TaintNodeUnreachable} {
		taint := corev1.Taint{Key: key, Effect: corev1.TaintEffectNoExecute}
		if !corehelpers.TolerationsTolerateTaint(logr.Discard(), pod.Spec.Tolerations, &taint, false) {
			pod.Spec.Tolerations = append(pod.Spec.Tolerations, corev1.Toleration{
				Key: key, Operator: corev1.TolerationOpExists, Effect: taint.Effect, TolerationSeconds: ptr.To[int64](defaultTolerationSeconds),
			})
		}
	}
	return pod
}
