package why

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ckalab/ckalab/internal/explain"
	"github.com/ckalab/ckalab/internal/explain/answer"
	"github.com/ckalab/ckalab/internal/explain/objects"
)

func (d dice) modes() []corev1.PersistentVolumeAccessMode {
	return pick(d, [][]corev1.PersistentVolumeAccessMode{
		{corev1.ReadWriteOnce}, {corev1.ReadWriteOnce}, {corev1.ReadWriteOnce}, {corev1.ReadWriteMany}, {corev1.ReadWriteOnce, corev1.ReadWriteMany}, {corev1.ReadWriteOncePod},
	}...)
}

func (d dice) size() corev1.ResourceList {
	return corev1.ResourceList{corev1.ResourceStorage: resource.MustParse(pick(d, "1G", "1Gi", "1024Mi", "2Gi"))}
}

func (d dice) volumeMode() *corev1.PersistentVolumeMode {
	if d.oneIn(8) {
		return new(corev1.PersistentVolumeBlock)
	}
	return new(corev1.PersistentVolumeFilesystem)
}

// claimAndVolumes has classes of its own, so that cases do not take each other's volumes.
func (d dice) claimAndVolumes(n int) (*corev1.PersistentVolumeClaim, []*corev1.PersistentVolume) {
	class := func() string { return fmt.Sprint(pick(d, "a", "a", "a", "a", "b"), n) }
	claim := &corev1.PersistentVolumeClaim{ObjectMeta: named("c%d", n), Spec: corev1.PersistentVolumeClaimSpec{
		StorageClassName: new(class()), AccessModes: d.modes(), VolumeMode: d.volumeMode(), Resources: corev1.VolumeResourceRequirements{Requests: d.size()},
	}}
	if claim.Namespace = metav1.NamespaceDefault; d.oneIn(4) {
		claim.Spec.Selector = &metav1.LabelSelector{MatchLabels: map[string]string{"disk": "ssd"}}
	}
	if d.oneIn(4) {
		claim.Spec.VolumeName = fmt.Sprintf("v%d-%d", n, d.IntN(3))
	}
	var volumes []*corev1.PersistentVolume
	for i := range 2 {
		volume := &corev1.PersistentVolume{ObjectMeta: named("v%d-%d", n, i), Spec: corev1.PersistentVolumeSpec{
			StorageClassName: class(), AccessModes: d.modes(), VolumeMode: d.volumeMode(), Capacity: d.size(),
			PersistentVolumeSource: corev1.PersistentVolumeSource{CSI: &corev1.CSIPersistentVolumeSource{Driver: "example.com", VolumeHandle: "x"}},
		}}
		if volume.Labels["disk"] = pick(d, "ssd", "hdd"); d.oneIn(6) {
			volume.Spec.ClaimRef = &corev1.ObjectReference{Namespace: claim.Namespace, Name: pick(d, claim.Name, "another")}
		}
		volumes = append(volumes, volume)
	}
	return claim, volumes
}

// compareClaims asks about each claim before it exists, and then sees what the controller does with it.
func compareClaims(r rig) {
	const atOnce = 50
	d, seen, ctx := r.dice(), map[string]int{}, r.Context()
	volumes, claims := r.client.CoreV1().PersistentVolumes(), r.client.CoreV1().PersistentVolumeClaims(metav1.NamespaceDefault)
	for first := 0; first < r.cases(); first += atOnce {
		var batch []*corev1.PersistentVolumeClaim
		for n := first; n < first+atOnce; n++ {
			claim, own := d.claimAndVolumes(n)
			for _, volume := range own {
				r.done(volumes.Create(ctx, volume, metav1.CreateOptions{}))
			}
			batch = append(batch, claim)
		}
		// The controller takes claims in order, so once it has bound this one, it has seen the others.
		last, own := d.claimAndVolumes(-first - 1)
		last.Spec = corev1.PersistentVolumeClaimSpec{
			StorageClassName: &own[0].Spec.StorageClassName, AccessModes: own[0].Spec.AccessModes, VolumeMode: own[0].Spec.VolumeMode,
			Resources: corev1.VolumeResourceRequirements{Requests: own[0].Spec.Capacity},
		}
		own[0].Spec.ClaimRef = nil
		r.done(volumes.Create(ctx, own[0], metav1.CreateOptions{}))
		batch = append(batch, last)
		var reader *objects.Reader
		r.await(func() string {
			reader = objects.NewReader(ctx, r.client)
			if slices.ContainsFunc(reader.PersistentVolumes().All, func(v *corev1.PersistentVolume) bool { return v.Status.Phase == corev1.VolumePending }) {
				return "a volume is still Pending"
			}
			return ""
		})
		verdicts := map[string]*answer.Answer{}
		for _, claim := range batch {
			verdicts[claim.Name] = explain.Claim(reader, claim)
			r.done(claims.Create(ctx, claim, metav1.CreateOptions{}))
		}
		r.check(reader.Err())
		r.await(func() string {
			for _, claim := range objects.NewReader(ctx, r.client).PersistentVolumeClaims(metav1.NamespaceDefault).All {
				if complaint := disagreement(claim, verdicts[claim.Name]); complaint != "" {
					return complaint
				}
			}
			return ""
		})
		for _, claim := range batch[:atOnce] {
			items := verdicts[claim.Name].Items
			seen[fmt.Sprintf("binds %t, by name %t", len(items) > 0 && items[0].OK, claim.Spec.VolumeName != "")]++
		}
		r.check(claims.DeleteCollection(ctx, metav1.DeleteOptions{}, generated))
		r.check(volumes.DeleteCollection(ctx, metav1.DeleteOptions{}, generated))
	}
	r.wantSeen(seen, "binds true, by name true", "binds true, by name false", "binds false, by name true", "binds false, by name false")
}

func disagreement(claim *corev1.PersistentVolumeClaim, verdict *answer.Answer) string {
	if verdict == nil {
		return "" // it is of an earlier batch
	}
	bound := claim.Status.Phase == corev1.ClaimBound
	suits := slices.ContainsFunc(verdict.Items, func(item answer.Item) bool { return item.OK && (!bound || item.Name == claim.Spec.VolumeName) })
	if bound == suits {
		return ""
	}
	return fmt.Sprintf("the claim is %s: %+v\nwhy said: %s", claim.Status.Phase, claim.Spec, verdict.Text(answer.Style{}))
}
