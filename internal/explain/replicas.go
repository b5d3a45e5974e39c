package explain

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	volumehelpers "k8s.io/component-helpers/storage/volume"
	"k8s.io/utils/ptr"
)

// The Pods of a StatefulSet are not alike: each has claims of its own, which a replacement keeps.
// A replica is a copy of the set that describes one such Pod, with that Pod's claims in its template.

func (w *Workload) hasClaimTemplates() bool {
	return w.set != nil && len(w.set.Spec.VolumeClaimTemplates) > 0
}

// ordinals returns the first ordinal that a StatefulSet wants, and the one after its last.
func (w *Workload) ordinals() (first, end int) {
	first = int(ptr.Deref(w.set.Spec.Ordinals, appsv1.StatefulSetOrdinals{}).Start)
	return first, first + int(ptr.Deref(w.set.Spec.Replicas, 1))
}

func ordinalAfter(prefix, name string) (int, bool) {
	suffix, found := strings.CutPrefix(name, prefix+"-")
	ordinal, err := strconv.Atoi(suffix)
	return ordinal, found && err == nil
}

// replica follows the StatefulSet controller, which does not export how it names Pods and claims.
func (a *assessor) replica(w *Workload, ordinal int) *Workload {
	replica := *w
	replica.podName, replica.Template = w.Name+"-"+strconv.Itoa(ordinal), w.Template.DeepCopy()
	spec := &replica.Template.Spec
	for _, template := range w.set.Spec.VolumeClaimTemplates {
		spec.Volumes = slices.DeleteFunc(spec.Volumes, func(volume corev1.Volume) bool { return volume.Name == template.Name })
		claim := &corev1.PersistentVolumeClaim{
			ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: template.Name + "-" + replica.podName, Annotations: template.Annotations},
			Spec:       template.Spec,
		}
		if a.storage.claims[fullName(claim)] == nil {
			if !volumehelpers.PersistentVolumeClaimHasClass(claim) {
				claim.Spec.StorageClassName = new(a.scheduler.DefaultClass(slices.Collect(maps.Values(a.storage.classes))))
			}
			if !a.storage.waitsForScheduler(claim) && (provisions(a.storage.classOf(claim)) || a.storage.match(claim, nil, nil) != nil) {
				continue // it will be bound before the scheduler looks, to a volume that cannot be known yet
			}
			replica.newClaims = append(replica.newClaims, claim)
		}
		spec.Volumes = append(spec.Volumes, corev1.Volume{Name: template.Name, VolumeSource: corev1.VolumeSource{
			PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: claim.Name},
		}})
	}
	return &replica
}

// replicas returns each different Pod that a workload would make if it were restarted. For a
// StatefulSet those are the ones whose claims exist, and the first whose claims do not.
func (a *assessor) replicas(w *Workload) []*Workload {
	if !w.hasClaimTemplates() {
		return []*Workload{w}
	}
	first, end := w.ordinals()
	ordinals := map[int]bool{}
	for name := range a.storage.claims {
		for _, template := range w.set.Spec.VolumeClaimTemplates {
			// A set that is scaled to zero keeps its claims for when it is scaled up again.
			if ordinal, is := ordinalAfter(w.Namespace+"/"+template.Name+"-"+w.Name, name); is && ordinal >= first && (ordinal < end || first == end) {
				ordinals[ordinal] = true
			}
		}
	}
	fresh := first
	for ordinals[fresh] {
		fresh++
	}
	if fresh < end || fresh == first {
		ordinals[fresh] = true
	}
	var replicas []*Workload
	for _, ordinal := range slices.Sorted(maps.Keys(ordinals)) {
		replicas = append(replicas, a.replica(w, ordinal))
	}
	return replicas
}

// replacing returns the workload with the template for one Pod's replacement.
func (a *assessor) replacing(w *Workload, pod *corev1.Pod) *Workload {
	if ordinal, is := ordinalAfter(w.Name, pod.Name); is && w.hasClaimTemplates() {
		return a.replica(w, ordinal)
	}
	return w
}

// next returns the workload with the template for its next Pod: a StatefulSet's first that has no node.
func (a *assessor) next(w *Workload) *Workload {
	if !w.hasClaimTemplates() {
		return w
	}
	placed := map[int]bool{}
	for _, pod := range a.pods[w.UID] {
		if ordinal, is := ordinalAfter(w.Name, pod.Name); is && pod.Spec.NodeName != "" {
			placed[ordinal] = true
		}
	}
	ordinal, _ := w.ordinals()
	for placed[ordinal] {
		ordinal++
	}
	return a.replica(w, ordinal)
}
