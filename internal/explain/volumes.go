package explain

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	volumehelpers "k8s.io/component-helpers/storage/volume"
	"k8s.io/utils/ptr"

	"github.com/ckalab/ckalab/plain"
)

// mostVolumes is how many volumes one explanation names.
const mostVolumes = 4

// match returns the volume that Kubernetes would give a claim, on a node if one is given.
func (s storage) match(claim *corev1.PersistentVolumeClaim, node *corev1.Node, taken map[string]*corev1.PersistentVolume) *corev1.PersistentVolume {
	// With no node, FindMatchingVolume leaves access modes to its caller.
	candidates := slices.DeleteFunc(slices.Clone(s.byClass[volumehelpers.GetPersistentVolumeClaimClass(claim)]),
		func(volume *corev1.PersistentVolume) bool { return !volumehelpers.CheckAccessModes(claim, volume) })
	volume, _ := volumehelpers.FindMatchingVolume(claim, candidates, node, taken, false, true) // a selector that cannot be read matches nothing
	return volume
}

// noVolume says what a claim asks for, and why each volume of its class will not do. A class that
// has volumes needs no StorageClass object, so a missing one is mentioned only if it has none.
func (s storage) noVolume(claim *corev1.PersistentVolumeClaim, node *corev1.Node, taken map[string]*corev1.PersistentVolume) string {
	class := volumehelpers.GetPersistentVolumeClaimClass(claim)
	asks := fmt.Sprintf("It asks for %s with %s", claim.Spec.Resources.Requests.Storage(), classText(class))
	volumes := slices.Clone(s.byClass[class])
	if len(volumes) == 0 {
		return asks + ", and there is no such volume" + s.noClassCause(claim, class)
	}
	// Those that are large enough are the ones that somebody expected it to get.
	slices.SortStableFunc(volumes, func(a, b *corev1.PersistentVolume) int {
		return cmp.Compare(shortfalls(claim, a), shortfalls(claim, b))
	})
	var misses []string
	for _, volume := range volumes[:min(len(volumes), mostVolumes)] {
		miss := cmp.Or(mismatch(claim, volume), affinityMiss(volume, node))
		if miss == "" && taken[volume.Name] != nil {
			miss = "would go to another of the Pod's claims"
		}
		misses = append(misses, fmt.Sprintf("The volume %s (%s) %s.", volume.Name, volume.Spec.Capacity.Storage(), cmp.Or(miss, "is not available yet")))
	}
	if rest := len(volumes) - mostVolumes; rest > 0 {
		misses = append(misses, fmt.Sprintf("%s cannot be used either.", plain.Count(rest, "more volume")))
	}
	return asks + ". " + strings.Join(misses, " ")
}

func shortfalls(claim *corev1.PersistentVolumeClaim, volume *corev1.PersistentVolume) (n int) {
	if tooSmall(claim, volume) {
		n++
	}
	if volume.Spec.ClaimRef != nil {
		n++
	}
	return n
}

func (s storage) noClassCause(claim *corev1.PersistentVolumeClaim, class string) string {
	cause := "."
	switch {
	case s.classes[class] != nil:
		cause = ". That class has no provisioner, so its volumes must be created by hand."
	case class != "":
		cause = ", nor a StorageClass of that name to create one."
	}
	for _, name := range slices.Sorted(maps.Keys(s.volumes)) {
		other := claim.DeepCopy()
		other.Spec.StorageClassName = &s.volumes[name].Spec.StorageClassName
		if mismatch(other, s.volumes[name]) == "" {
			return cause + fmt.Sprintf(" The volume %s is free, but has %s.", name, classText(*other.Spec.StorageClassName))
		}
	}
	return cause
}

func classText(class string) string {
	if class == "" {
		return "no class"
	}
	return "the class " + class
}

func tooSmall(claim *corev1.PersistentVolumeClaim, volume *corev1.PersistentVolume) bool {
	return volume.Spec.Capacity.Storage().Cmp(*claim.Spec.Resources.Requests.Storage()) < 0
}

// mismatch ends a sentence about a volume that a claim cannot have on any node. It is empty if it can.
func mismatch(claim *corev1.PersistentVolumeClaim, volume *corev1.PersistentVolume) string {
	class := volumehelpers.GetPersistentVolumeClass(volume)
	selector, err := metav1.LabelSelectorAsSelector(claim.Spec.Selector)
	switch holder := volume.Spec.ClaimRef; {
	case volume.DeletionTimestamp != nil:
		return "is being deleted"
	case tooSmall(claim, volume):
		return "is too small"
	case holder != nil && (volume.Status.Phase == corev1.VolumeReleased || volume.Status.Phase == corev1.VolumeFailed):
		return fmt.Sprintf("is %s: its claimRef still names the deleted claim %s/%s", volume.Status.Phase, holder.Namespace, holder.Name)
	case holder != nil && !volumehelpers.IsVolumeBoundToClaim(volume, claim):
		return fmt.Sprintf("is taken by the claim %s/%s", holder.Namespace, holder.Name)
	case class != volumehelpers.GetPersistentVolumeClaimClass(claim):
		return "has " + classText(class) + ", unlike the claim"
	case !volumehelpers.CheckAccessModes(claim, volume):
		return fmt.Sprintf("offers %s, and the claim needs %s", modes(volume.Spec.AccessModes), modes(claim.Spec.AccessModes))
	case volumehelpers.CheckVolumeModeMismatches(&claim.Spec, &volume.Spec):
		return fmt.Sprintf("has the volumeMode %s, unlike the claim", ptr.Deref(volume.Spec.VolumeMode, corev1.PersistentVolumeFilesystem))
	case ptr.Deref(claim.Spec.VolumeAttributesClassName, "") != ptr.Deref(volume.Spec.VolumeAttributesClassName, ""):
		return "differs from the claim in volumeAttributesClassName"
	case claim.Spec.Selector != nil && (err != nil || !selector.Matches(labels.Set(volume.Labels))):
		return "does not match the claim's selector, " + metav1.FormatLabelSelector(claim.Spec.Selector)
	}
	return ""
}

func modes(modes []corev1.PersistentVolumeAccessMode) string {
	names := make([]string, len(modes))
	for i, mode := range modes {
		names[i] = string(mode)
	}
	return plain.List(names, "and")
}

// affinityMiss ends a sentence about a volume that a node cannot reach. It is empty if it can, or is nil.
func affinityMiss(volume *corev1.PersistentVolume, node *corev1.Node) string {
	if node == nil || volumehelpers.CheckNodeAffinity(volume, node.Labels) == nil {
		return ""
	}
	// A volume's affinity is matched against labels alone, so a term on the node's name may seem to match.
	return "needs " + cmp.Or(selectorMiss(node, volume.Spec.NodeAffinity.Required.NodeSelectorTerms), "another node")
}

// selectorMiss says how a node misses each of the terms. It is empty if one matches, or there are none.
func selectorMiss(node *corev1.Node, terms []corev1.NodeSelectorTerm) string {
	if matches(node, terms...) {
		return ""
	}
	misses := make([]string, len(terms))
	for i, term := range terms {
		misses[i] = strings.Join(termMisses(node, term), ", and ")
	}
	return strings.Join(misses, "; or ")
}
