package scheduler

import (
	"errors"
	"slices"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	storagelisters "k8s.io/client-go/listers/storage/v1"
	"k8s.io/client-go/tools/cache"
	fwk "k8s.io/kube-scheduler/framework"
	"k8s.io/kubernetes/pkg/scheduler/framework/plugins/names"
	"k8s.io/kubernetes/pkg/scheduler/framework/plugins/nodevolumelimits"
	"k8s.io/kubernetes/pkg/scheduler/framework/plugins/volumebinding"
	"k8s.io/kubernetes/pkg/scheduler/framework/plugins/volumerestrictions"
	"k8s.io/kubernetes/pkg/scheduler/framework/plugins/volumezone"
	volumeutil "k8s.io/kubernetes/pkg/volume/util"

	"github.com/ckalab/ckalab/internal/explain"
)

// DefaultClass implements explain.Scheduler.
func (Default) DefaultClass(classes []*storagev1.StorageClass) string {
	store := cache.NewIndexer(cache.MetaNamespaceKeyFunc, nil)
	for _, class := range classes {
		_ = store.Add(class) // it fails only for what has no name
	}
	if class, _ := volumeutil.GetDefaultClass(storagelisters.NewStorageClassLister(store)); class != nil { // listing it cannot fail
		return class.Name
	}
	return ""
}

// assume lets the plugins find claims that do not exist yet, until forget is called.
func (j *judge) assume(claims []*corev1.PersistentVolumeClaim) (forget func(), err error) {
	for _, claim := range claims {
		err = errors.Join(err, j.claims.Add(claim))
	}
	return func() {
		for _, claim := range claims {
			_ = j.claims.Delete(claim) // it fails only where Add did
		}
	}, err
}

// markStorage tells the volume filters' kinds of refusal apart, which only their messages do.
func markStorage(refusal *explain.Refusal, status *fwk.Status) {
	says := func(message string) bool { return slices.Contains(status.Reasons(), message) }
	refusal.VolumeElsewhere = says(string(volumebinding.ErrReasonNodeConflict)) || says(volumezone.ErrReasonConflict)
	refusal.NoStorageSpace = says(volumebinding.ErrReasonNotEnoughSpace)
}

// withoutEchoes leaves out the other volume filters where they only fail to look up a claim or a class.
// VolumeBinding refuses for the same claim, and their messages blame the wrong thing: a class that
// has no StorageClass object, say, which is no fault.
func withoutEchoes(refusals []explain.Refusal) []explain.Refusal {
	if !slices.ContainsFunc(refusals, func(refusal explain.Refusal) bool { return refusal.Plugin == names.VolumeBinding }) {
		return refusals
	}
	return slices.DeleteFunc(refusals, func(refusal explain.Refusal) bool {
		return slices.Contains([]string{names.VolumeZone, names.VolumeRestrictions, names.NodeVolumeLimits}, refusal.Plugin) &&
			!slices.Contains([]string{
				volumezone.ErrReasonConflict, volumerestrictions.ErrReasonDiskConflict,
				volumerestrictions.ErrReasonReadWriteOncePodConflict, nodevolumelimits.ErrReasonMaxVolumeCountExceeded,
			}, refusal.Message)
	})
}
