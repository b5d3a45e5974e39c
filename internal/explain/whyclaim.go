package explain

import (
	"cmp"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	volumehelpers "k8s.io/component-helpers/storage/volume"

	"github.com/ckalab/ckalab/internal/explain/answer"
	"github.com/ckalab/ckalab/internal/explain/objects"
	"github.com/ckalab/ckalab/plain"
)

const notBound = "is not bound"

// Claim says why a claim is not bound, volume by volume. One that only waits for its first Pod is OK.
func Claim(r *objects.Reader, claim *corev1.PersistentVolumeClaim) *answer.Answer {
	a := answer.New(answer.About("PersistentVolumeClaim", claim))
	switch {
	case claim.DeletionTimestamp != nil:
		users := podsUsing(r, claim)
		if len(users) == 0 {
			return a.Fail("is being deleted", "It has the finalizers %s.", plain.List(claim.Finalizers, "and"))
		}
		return a.Fail("is being deleted", "It stays while Pod %s uses it, and no new Pod may.", users[0].Name)
	case claim.Status.Phase == corev1.ClaimBound:
		return a.Say("is bound to the volume %s.", claim.Spec.VolumeName)
	}
	volumes, classes := r.PersistentVolumes(), r.StorageClasses()
	if !volumes.Known || !classes.Known {
		return a.Fail(notBound, "%s", lastWordOn(r, claim))
	}
	s := newStorage()
	for _, volume := range volumes.All {
		s.addVolume(volume)
	}
	for _, class := range classes.All {
		s.classes[class.Name] = class
	}
	a.Items = candidates(claim, volumes.All)
	suited := slices.IndexFunc(a.Items, func(item answer.Item) bool { return item.OK })
	class := s.classOf(claim)
	switch {
	case claim.Status.Phase == corev1.ClaimLost:
		return a.Fail("has lost its volume", "%s", s.namedVolumeCause(claim, nil))
	case claim.Spec.VolumeName != "" && s.volumes[claim.Spec.VolumeName] == nil:
		return a.Fail(notBound, "It asks for the volume %s, which does not exist.%s", claim.Spec.VolumeName, volumes.Nearest(claim.Spec.VolumeName))
	case claim.Spec.VolumeName != "" && suited < 0:
		return a.Fail(notBound, "It asks for the volume %s by name. %s", claim.Spec.VolumeName, a.Items[0].Detail)
	case s.waitsForScheduler(claim) && (suited >= 0 || provisions(class)) && claim.Annotations[volumehelpers.AnnSelectedNode] == "":
		return awaitsPod(r, a, claim, class)
	case suited >= 0:
		a.Doubt("The controller looks at a claim every 15 seconds. If this lasts, ask: ckalab why -n kube-system")
		return a.Fail(notBound, "The volume %s suits it, and the controller has not bound them yet.", a.Items[suited].Name)
	case provisions(class) && claim.Spec.Selector == nil:
		a.Doubt("The API does not say whether a provisioner of that name runs.")
		return a.Fail(notBound, "It waits for %s, the provisioner of the class %s, to create a volume. %s", class.Provisioner, class.Name, lastWordOn(r, claim))
	case provisions(class):
		return a.Fail(notBound, "No volume suits it, and it has a selector, which few provisioners accept. %s", lastWordOn(r, claim))
	}
	a.Fail(notBound, "%s", s.noVolume(claim, nil, nil))
	if name := volumehelpers.GetPersistentVolumeClaimClass(claim); name != "" && class == nil && len(s.byClass[name]) == 0 && len(classes.All) > 0 {
		a.Add("The StorageClasses are: %s.", plain.Few(classes.Names()))
	}
	return a
}

// candidates judges each volume that a claim could be given, those that suit it first.
func candidates(claim *corev1.PersistentVolumeClaim, volumes []*corev1.PersistentVolume) (items []answer.Item) {
	nearness := map[string]int{}
	for _, volume := range volumes {
		if claim.Spec.VolumeName != "" && claim.Spec.VolumeName != volume.Name {
			continue
		}
		item := answer.Item{Name: volume.Name, OK: suits(claim, volume)}
		verdict := "suits the claim"
		if !item.OK {
			verdict = cmp.Or(mismatch(claim, volume), "is not available yet")
			nearness[volume.Name] = 1 + shortfalls(claim, volume)
		}
		item.Detail = fmt.Sprintf("The volume %s (%s) %s.", volume.Name, volume.Spec.Capacity.Storage(), verdict)
		items = append(items, item)
	}
	slices.SortStableFunc(items, func(a, b answer.Item) int { return cmp.Compare(nearness[a.Name], nearness[b.Name]) })
	return items
}

// suits says whether the volume controller would bind these two.
func suits(claim *corev1.PersistentVolumeClaim, volume *corev1.PersistentVolume) bool {
	if claim.Spec.VolumeName != "" {
		if volume.Spec.ClaimRef != nil {
			return volumehelpers.IsVolumeBoundToClaim(volume, claim)
		}
		// The controller's rule for a named volume is not exported. It is the same, less the selector.
		claim = claim.DeepCopy()
		claim.Spec.Selector = nil
	}
	found, _ := volumehelpers.FindMatchingVolume(claim, []*corev1.PersistentVolume{volume}, nil, nil, false, true) // a selector that cannot be read matches nothing
	return found != nil && volumehelpers.CheckAccessModes(claim, volume)
}

func awaitsPod(r *objects.Reader, a *answer.Answer, claim *corev1.PersistentVolumeClaim, class *storagev1.StorageClass) *answer.Answer {
	a.Items = slices.DeleteFunc(a.Items, func(item answer.Item) bool { return !item.OK })
	mode := fmt.Sprintf("Its class %s is WaitForFirstConsumer, so it gets a volume when the scheduler chooses a node for its Pod.", class.Name)
	users := podsUsing(r, claim)
	switch {
	case len(users) == 0:
		return a.Say("waits for a Pod to use it. %s", mode)
	case !slices.ContainsFunc(users, func(pod *corev1.Pod) bool { return pod.Spec.NodeName == "" }):
		return a.Fail(notBound, "%s Pod %s has spec.nodeName, which skips the scheduler.", mode, users[0].Name)
	}
	a.Add("Look: %s", answer.About("Pod", users[0]).Command())
	return a.Say("waits for Pod %s to be scheduled. %s", users[0].Name, mode)
}

func podsUsing(r *objects.Reader, claim *corev1.PersistentVolumeClaim) []*corev1.Pod {
	return slices.DeleteFunc(slices.Clone(r.Pods(claim.Namespace).All), func(pod *corev1.Pod) bool {
		return Finished(pod) || !slices.Contains(ClaimNames(pod), claim.Name)
	})
}

// lastWordOn prefers a warning, since the controller repeats that it is waiting.
func lastWordOn(r *objects.Reader, claim *corev1.PersistentVolumeClaim) string {
	event := cmp.Or(
		r.LastEvent(claim, func(e *corev1.Event) bool { return e.Type == corev1.EventTypeWarning }),
		r.LastEvent(claim, func(*corev1.Event) bool { return true }))
	if event == nil {
		return "No event that could be read says more."
	}
	return "Its last event says: " + answer.Quote(event.Message)
}
