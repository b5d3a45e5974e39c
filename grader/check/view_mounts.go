package check

import (
	"errors"
	"maps"
	"path"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// mountLag is the longest that a kubelet takes to bring a changed ConfigMap or Secret to a volume.
const mountLag = 2 * time.Minute

// lastWritten is when an object was last changed, in whole seconds.
func lastWritten(object metav1.Object) time.Time {
	last := object.GetCreationTimestamp().Time
	for _, entry := range object.GetManagedFields() {
		if entry.Time != nil && entry.Time.After(last) {
			last = entry.Time.Time
		}
	}
	return last
}

// mountsAreCurrent is a moving miss while a container has yet to get a change to a ConfigMap or Secret that it mounts.
func (v *view) mountsAreCurrent(in container) error {
	for _, spec := range slices.Concat(in.pod.Spec.Containers, in.pod.Spec.InitContainers) {
		for _, mount := range spec.VolumeMounts {
			// A subPath never gets a change.
			if spec.Name != in.name || mount.SubPath != "" || mount.SubPathExpr != "" {
				continue
			}
			for _, source := range sourcesOf(in.pod, mount.Name) {
				if err := v.mountIsCurrent(in, mount.MountPath, source); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// sourcesOf describes a ConfigMap or Secret volume as the projected one that is like it.
func sourcesOf(pod *corev1.Pod, name string) []corev1.VolumeProjection {
	for _, volume := range pod.Spec.Volumes {
		switch {
		case volume.Name != name:
		case volume.ConfigMap != nil:
			return []corev1.VolumeProjection{{ConfigMap: &corev1.ConfigMapProjection{LocalObjectReference: volume.ConfigMap.LocalObjectReference, Items: volume.ConfigMap.Items}}}
		case volume.Secret != nil:
			secret := corev1.LocalObjectReference{Name: volume.Secret.SecretName}
			return []corev1.VolumeProjection{{Secret: &corev1.SecretProjection{LocalObjectReference: secret, Items: volume.Secret.Items}}}
		case volume.Projected != nil:
			return volume.Projected.Sources
		}
	}
	return nil
}

func (v *view) mountIsCurrent(in container, dir string, source corev1.VolumeProjection) error {
	files, written, err := v.filesOf(in.pod.Namespace, source)
	if err != nil || v.clock.since(written) > mountLag || written.Before(in.pod.CreationTimestamp.Time) {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		output, err := v.run(in, "cat", path.Join(dir, name))
		if err != nil && !errors.Is(err, errNoProgram) && !errors.Is(err, errTimedOut) {
			return err
		}
		if output.Stdout != files[name] {
			return missed(in.kubectlExec()+" ls -la "+dir, "The kubelet has not yet updated %s in %s, which can take over a minute.", dir, in).forNow()
		}
	}
	return nil
}

// filesOf gives what a volume is to hold, and when that last changed.
func (v *view) filesOf(namespace string, source corev1.VolumeProjection) (files map[string]string, written time.Time, err error) {
	var items []corev1.KeyToPath
	data := map[string]string{}
	switch {
	case source.ConfigMap != nil:
		var object corev1.ConfigMap
		err = v.client.Resources().Get(v.ctx, source.ConfigMap.Name, namespace, &object)
		data, items, written = object.Data, source.ConfigMap.Items, lastWritten(&object)
	case source.Secret != nil:
		var object corev1.Secret
		err = v.client.Resources().Get(v.ctx, source.Secret.Name, namespace, &object)
		items, written = source.Secret.Items, lastWritten(&object)
		for key, value := range object.Data {
			data[key] = string(value)
		}
	}
	if apierrors.IsNotFound(err) {
		err = nil
	}
	if len(items) == 0 {
		return data, written, err
	}
	files = map[string]string{}
	for _, item := range items {
		files[item.Path] = data[item.Key]
	}
	return files, written, err
}
