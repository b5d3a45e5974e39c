package live

import (
	"cmp"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	volumehelpers "k8s.io/component-helpers/storage/volume"

	"github.com/ckalab/ckalab/internal/explain"
	"github.com/ckalab/ckalab/internal/explain/answer"
)

// drawStorage has a row for each claim, and then for each missing claim and each volume that has none.
func (d *Drawing) drawStorage(diagram *Diagram, pods []*corev1.Pod) {
	diagram.Headings = []string{"Pods", "Claim", "Volume", "Class"}
	users := map[answer.Subject][]*corev1.Pod{}
	var wanted []answer.Subject
	for _, pod := range pods {
		for _, name := range explain.ClaimNames(pod) {
			claim := answer.Subject{Kind: "PersistentVolumeClaim", Namespace: pod.Namespace, Name: name}
			if users[claim] = append(users[claim], pod); len(users[claim]) == 1 {
				wanted = append(wanted, claim)
			}
		}
	}
	volumes, classes := all[*corev1.PersistentVolume](d, "persistentvolumes"), all[*storagev1.StorageClass](d, "storageclasses")
	for _, claim := range all[*corev1.PersistentVolumeClaim](d, "persistentvolumeclaims") {
		shown := box("PersistentVolumeClaim", claim, claim.Status.Phase == corev1.ClaimBound, fmt.Sprintf("%s, %s", claim.Spec.Resources.Requests.Storage(), claim.Status.Phase))
		if claim.Status.Phase == corev1.ClaimPending {
			shown.Tone = "warn"
		}
		var bound []Box
		if at := slices.IndexFunc(volumes, func(v *corev1.PersistentVolume) bool { return v.Name == claim.Spec.VolumeName }); at >= 0 && shown.Tone == "ok" {
			bound, volumes = []Box{volumeBox(volumes[at])}, slices.Delete(volumes, at, at+1)
		}
		diagram.add(shown.Subject, podBoxes(users[shown.Subject]), []Box{shown}, bound, classBoxes(volumehelpers.GetPersistentVolumeClaimClass(claim), classes))
		delete(users, shown.Subject)
	}
	for _, claim := range wanted {
		if users[claim] != nil {
			diagram.add(claim, podBoxes(users[claim]), []Box{missing(claim.Kind, claim.Namespace, claim.Name)}, nil, nil)
		}
	}
	for _, volume := range volumes {
		diagram.add(answer.About("PersistentVolume", volume), nil, nil, []Box{volumeBox(volume)}, classBoxes(volumehelpers.GetPersistentVolumeClass(volume), classes))
	}
}

func volumeBox(volume *corev1.PersistentVolume) Box {
	tone := map[corev1.PersistentVolumePhase]string{corev1.VolumeBound: "ok", corev1.VolumeReleased: "warn", corev1.VolumeFailed: "bad"}[volume.Status.Phase]
	note := fmt.Sprintf("%s, %s, %s", volume.Spec.Capacity.Storage(), volume.Status.Phase, volume.Spec.PersistentVolumeReclaimPolicy)
	return Box{Subject: answer.About("PersistentVolume", volume), Tone: cmp.Or(tone, "quiet"), Note: note}
}

func classBoxes(name string, classes []*storagev1.StorageClass) []Box {
	if name == "" {
		return nil
	}
	shown := Box{Subject: answer.Subject{Kind: "StorageClass", Name: name}, Tone: "quiet", Note: "only a name"}
	for _, class := range classes {
		if class.Name == name && class.VolumeBindingMode != nil {
			shown.Note = string(*class.VolumeBindingMode)
		}
	}
	return []Box{shown}
}
