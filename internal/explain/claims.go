package explain

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/component-helpers/storage/ephemeral"
	volumehelpers "k8s.io/component-helpers/storage/volume"
)

// storage is a snapshot's claims, volumes and classes. It puts names and figures to the refusals of
// the scheduler's volume filters, whose own messages name neither a claim nor a volume.
type storage struct {
	// claims are by namespace and name, the rest by name.
	claims  map[string]*corev1.PersistentVolumeClaim
	volumes map[string]*corev1.PersistentVolume
	classes map[string]*storagev1.StorageClass
	// byClass holds each class's volumes in order of name.
	byClass map[string][]*corev1.PersistentVolume
}

func newStorage() storage {
	return storage{
		claims: map[string]*corev1.PersistentVolumeClaim{}, volumes: map[string]*corev1.PersistentVolume{},
		classes: map[string]*storagev1.StorageClass{}, byClass: map[string][]*corev1.PersistentVolume{},
	}
}

// addVolume must be given the volumes in order of name.
func (s storage) addVolume(volume *corev1.PersistentVolume) {
	class := volumehelpers.GetPersistentVolumeClass(volume)
	s.volumes[volume.Name], s.byClass[class] = volume, append(s.byClass[class], volume)
}

func storageOf(snapshot *Snapshot) storage {
	s := newStorage()
	for _, objects := range snapshot.Consulted {
		for _, object := range objects {
			switch typed := object.(type) {
			case *corev1.PersistentVolumeClaim:
				s.claims[fullName(typed)] = typed
			case *corev1.PersistentVolume:
				s.volumes[typed.Name] = typed
			case *storagev1.StorageClass:
				s.classes[typed.Name] = typed
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(s.volumes)) {
		s.addVolume(s.volumes[name])
	}
	return s
}

// ClaimNames lists the claims that a Pod names, or has made for it.
func ClaimNames(pod *corev1.Pod) []string {
	var names []string
	for _, volume := range pod.Spec.Volumes {
		switch {
		case volume.PersistentVolumeClaim != nil:
			names = append(names, volume.PersistentVolumeClaim.ClaimName)
		case volume.Ephemeral != nil:
			names = append(names, ephemeral.VolumeClaimName(pod, &volume))
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// AsMounted returns a Pod without the volumes that no container uses. The scheduler checks those, and a kubelet does not.
func AsMounted(pod *corev1.Pod) *corev1.Pod {
	used := map[string]bool{}
	for _, container := range slices.Concat(pod.Spec.InitContainers, pod.Spec.Containers) {
		for _, mount := range container.VolumeMounts {
			used[mount.Name] = true
		}
		for _, device := range container.VolumeDevices {
			used[device.Name] = true
		}
	}
	mounted := *pod
	mounted.Spec.Volumes = slices.DeleteFunc(slices.Clone(pod.Spec.Volumes), func(volume corev1.Volume) bool { return !used[volume.Name] })
	return &mounted
}

// claimsOf returns the claims that a Pod mounts, and the names of those that do not exist.
func (s storage) claimsOf(question Case) (claims []*corev1.PersistentVolumeClaim, missing []string) {
	for _, name := range ClaimNames(question.Pod) {
		if at := slices.IndexFunc(question.Claims, func(c *corev1.PersistentVolumeClaim) bool { return c.Name == name }); at >= 0 {
			claims = append(claims, question.Claims[at])
		} else if claim := s.claims[question.Pod.Namespace+"/"+name]; claim != nil {
			claims = append(claims, claim)
		} else {
			missing = append(missing, name)
		}
	}
	return claims, missing
}

func (s storage) classOf(claim *corev1.PersistentVolumeClaim) *storagev1.StorageClass {
	return s.classes[volumehelpers.GetPersistentVolumeClaimClass(claim)]
}

// waitsForScheduler says whether it is the scheduler that gets a claim its volume.
func (s storage) waitsForScheduler(claim *corev1.PersistentVolumeClaim) bool {
	class := s.classOf(claim)
	return claim.Spec.VolumeName == "" && class != nil &&
		class.VolumeBindingMode != nil && *class.VolumeBindingMode == storagev1.VolumeBindingWaitForFirstConsumer
}

func provisions(class *storagev1.StorageClass) bool {
	return class != nil && class.Provisioner != volumehelpers.NotSupportedProvisioner
}

// bindingCauses explains VolumeBinding's refusal of a node, with one cause for each claim at fault.
func (s storage) bindingCauses(question Case, node *corev1.Node, refusal Refusal) []string {
	claims, missing := s.claimsOf(question)
	var causes []string
	for _, name := range missing {
		causes = append(causes, fmt.Sprintf("The Pod names the claim %s, which does not exist in the namespace %s.", name, question.Pod.Namespace))
	}
	// The scheduler serves the smallest claim first, and never gives one volume to two claims.
	slices.SortStableFunc(claims, func(a, b *corev1.PersistentVolumeClaim) int {
		return a.Spec.Resources.Requests.Storage().Cmp(*b.Spec.Resources.Requests.Storage())
	})
	taken := map[string]*corev1.PersistentVolume{}
	for _, claim := range claims {
		var cause string
		switch {
		case claim.DeletionTimestamp != nil:
			cause = fmt.Sprintf("The claim %s is being deleted, so no new Pod may use it.", claim.Name)
		case claim.Spec.VolumeName != "":
			cause = s.namedVolumeCause(claim, node)
		case s.waitsForScheduler(claim):
			cause = s.delayedCause(claim, node, taken, refusal.NoStorageSpace)
		default:
			cause = s.immediateCause(claim)
		}
		if cause != "" {
			causes = append(causes, cause)
		}
	}
	return causes
}

// namedVolumeCause is about a claim that is bound to a volume, or asks for one by name.
func (s storage) namedVolumeCause(claim *corev1.PersistentVolumeClaim, node *corev1.Node) string {
	name := claim.Spec.VolumeName
	volume, bound := s.volumes[name], metav1.HasAnnotation(claim.ObjectMeta, volumehelpers.AnnBindCompleted)
	switch {
	case volume == nil && bound:
		return fmt.Sprintf("The claim %s was bound to the volume %s, which no longer exists.", claim.Name, name)
	case volume == nil:
		return fmt.Sprintf("The claim %s is not bound: it asks for the volume %s, which does not exist.", claim.Name, name)
	case !bound:
		return fmt.Sprintf("The claim %s is not bound: it asks for the volume %s, which %s.", claim.Name, name, cmp.Or(mismatch(claim, volume), "has not been given to it yet"))
	case claim.Status.Phase == corev1.ClaimLost:
		return fmt.Sprintf("The claim %s has lost the volume %s, which %s.", claim.Name, name, cmp.Or(mismatch(claim, volume), "was bound to it"))
	}
	if miss := affinityMiss(volume, node); miss != "" {
		return fmt.Sprintf("The claim %s is bound to the volume %s, which %s.", claim.Name, name, miss)
	}
	return ""
}

// immediateCause is about a claim that must be bound before the scheduler looks at any node.
func (s storage) immediateCause(claim *corev1.PersistentVolumeClaim) string {
	subject, class := "The claim "+claim.Name+" is not bound", s.classOf(claim)
	if volume := s.match(claim, nil, nil); volume != nil {
		return fmt.Sprintf("%s yet, though the volume %s suits it. If that lasts, check that the controller manager is running.", subject, volume.Name)
	}
	if provisions(class) {
		return fmt.Sprintf("%s: it waits for %s, the provisioner of the class %s, to create a volume of %s. Look: kubectl describe pvc %s -n %s",
			subject, class.Provisioner, class.Name, claim.Spec.Resources.Requests.Storage(), claim.Name, claim.Namespace)
	}
	return subject + ". " + s.noVolume(claim, nil, nil)
}

// delayedCause is about a claim that gets its volume once the scheduler has chosen a node.
func (s storage) delayedCause(claim *corev1.PersistentVolumeClaim, node *corev1.Node, taken map[string]*corev1.PersistentVolume, noSpace bool) string {
	subject, class := "The claim "+claim.Name+" can get no volume on this node", s.classOf(claim)
	if chosen, has := claim.Annotations[volumehelpers.AnnSelectedNode]; has && chosen != node.Name {
		return fmt.Sprintf("%s: %s has been asked to create one for %s.", subject, class.Provisioner, chosen)
	}
	if volume := s.match(claim, node, taken); volume != nil {
		taken[volume.Name] = volume
		return ""
	}
	if !provisions(class) {
		return subject + ". " + s.noVolume(claim, node, taken)
	}
	if miss := selectorMiss(node, topologyTerms(class)); miss != "" {
		return fmt.Sprintf("%s: the allowedTopologies of the class %s need %s.", subject, class.Name, miss)
	}
	if noSpace {
		return fmt.Sprintf("%s: it asks for %s, and %s reports too little free storage for the Pod's claims.", subject, claim.Spec.Resources.Requests.Storage(), class.Provisioner)
	}
	return ""
}

func topologyTerms(class *storagev1.StorageClass) []corev1.NodeSelectorTerm {
	terms := make([]corev1.NodeSelectorTerm, len(class.AllowedTopologies))
	for i, allowed := range class.AllowedTopologies {
		for _, need := range allowed.MatchLabelExpressions {
			terms[i].MatchExpressions = append(terms[i].MatchExpressions,
				corev1.NodeSelectorRequirement{Key: need.Key, Operator: corev1.NodeSelectorOpIn, Values: need.Values})
		}
	}
	return terms
}

// zoneCauses explains VolumeZone's refusal of a node.
func (s storage) zoneCauses(question Case, node *corev1.Node) []string {
	claims, _ := s.claimsOf(question)
	var causes []string
	for _, claim := range claims {
		volume := s.volumes[claim.Spec.VolumeName]
		if volume == nil {
			continue
		}
		for _, keys := range [][2]string{
			{corev1.LabelTopologyZone, corev1.LabelTopologyZone}, {corev1.LabelFailureDomainBetaZone, corev1.LabelTopologyZone},
			{corev1.LabelTopologyRegion, corev1.LabelTopologyRegion}, {corev1.LabelFailureDomainBetaRegion, corev1.LabelTopologyRegion},
		} {
			key, current := keys[0], keys[1]
			zones, labelled := volume.Labels[key]
			if labelled && !slices.Contains(strings.Split(zones, "__"), cmp.Or(node.Labels[key], node.Labels[current])) {
				causes = append(causes, fmt.Sprintf("The claim %s is bound to the volume %s, which is in %s, but %s.",
					claim.Name, volume.Name, pair(key, zones), labelState(node, current)))
			}
		}
	}
	return causes
}

// sharingCauses names the Pods that hold a claim which only one Pod may use.
func (a *assessor) sharingCauses(question Case) []string {
	claims, _ := a.storage.claimsOf(question)
	var causes []string
	for _, claim := range claims {
		if !slices.Contains(claim.Spec.AccessModes, corev1.ReadWriteOncePod) {
			continue
		}
		for _, other := range a.Pods {
			if other.Namespace == claim.Namespace && other.Spec.NodeName != "" && !Finished(other) &&
				!slices.Contains(question.Without, other) && slices.Contains(ClaimNames(other), claim.Name) {
				causes = append(causes, fmt.Sprintf("The claim %s is ReadWriteOncePod, and %s already uses it.", claim.Name, fullName(other)))
			}
		}
	}
	return causes
}

// skippedBinding explains the claims that a Pod with spec.nodeName waits for without end. No filter says
// so: they would pass, if the scheduler ever ran them for this Pod.
func (a *assessor) skippedBinding(question Case) []string {
	if a.lacks(storageResources...) {
		return nil
	}
	claims, _ := a.storage.claimsOf(question)
	var causes []string
	for _, claim := range claims {
		reserved := func(volume *corev1.PersistentVolume) bool { return volumehelpers.IsVolumeBoundToClaim(volume, claim) }
		if a.storage.waitsForScheduler(claim) && !metav1.HasAnnotation(claim.ObjectMeta, volumehelpers.AnnSelectedNode) &&
			!slices.ContainsFunc(a.storage.byClass[a.storage.classOf(claim).Name], reserved) {
			causes = append(causes, fmt.Sprintf("The claim %s gets its volume only when the scheduler chooses a node (its class %s is WaitForFirstConsumer), "+
				"and spec.nodeName skips the scheduler. Use a nodeSelector for %s in its place.", claim.Name, a.storage.classOf(claim).Name, corev1.LabelHostname))
		}
	}
	return causes
}

// mountCauses explains the claims that keep a Pod which has a node from starting.
func (a *assessor) mountCauses(pod *corev1.Pod, own NodeFit) []string {
	if pod.Status.Phase != corev1.PodPending || len(only(own.Reasons, pluginBinding)) == 0 {
		return nil
	}
	question := Case{Pod: AsMounted(pod)}
	if causes := a.skippedBinding(question); len(causes) > 0 {
		return causes
	}
	return a.storage.bindingCauses(question, a.node(own.Name), Refusal{})
}

// refuseEverywhere makes these causes VolumeBinding's reason on every node.
func refuseEverywhere(fits []NodeFit, causes []string) {
	for i, fit := range fits {
		others := slices.DeleteFunc(fit.Reasons, func(r Reason) bool { return r.Plugin == pluginBinding })
		fits[i] = NodeFit{Name: fit.Name, Reasons: append(others, reason(pluginBinding, causes...))}
	}
}
