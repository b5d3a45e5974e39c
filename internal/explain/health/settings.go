package health

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/ckalab/ckalab/internal/explain"
	"github.com/ckalab/ckalab/plain"
)

// A reference is a Pod's use of a ConfigMap or Secret, and of some of its keys.
type reference struct {
	user, kind, name string
	keys             []string
	optional         *bool
}

// missingVariable has a sentence on the first variable whose source is not there, or is empty.
func (c *Checker) missingVariable(k container) string {
	var references []reference
	for _, from := range k.EnvFrom {
		if source := from.ConfigMapRef; source != nil {
			references = append(references, reference{"Its envFrom", "ConfigMap", source.Name, nil, source.Optional})
		}
		if source := from.SecretRef; source != nil {
			references = append(references, reference{"Its envFrom", "Secret", source.Name, nil, source.Optional})
		}
	}
	for _, variable := range k.Env {
		from, user := ptr.Deref(variable.ValueFrom, corev1.EnvVarSource{}), "Its variable "+variable.Name
		if source := from.ConfigMapKeyRef; source != nil {
			references = append(references, reference{user, "ConfigMap", source.Name, []string{source.Key}, source.Optional})
		}
		if source := from.SecretKeyRef; source != nil {
			references = append(references, reference{user, "Secret", source.Name, []string{source.Key}, source.Optional})
		}
	}
	return c.firstMissing(k.pod.Namespace, references)
}

// missingFile is missingVariable for the volumes that a Pod mounts.
func (c *Checker) missingFile(pod *corev1.Pod) string {
	var references []reference
	for _, volume := range explain.AsMounted(pod).Spec.Volumes {
		add := func(kind, name string, items []corev1.KeyToPath, optional *bool) {
			used := reference{user: "Its volume " + volume.Name, kind: kind, name: name, optional: optional}
			for _, item := range items {
				used.keys = append(used.keys, item.Key)
			}
			references = append(references, used)
		}
		if source := volume.ConfigMap; source != nil {
			add("ConfigMap", source.Name, source.Items, source.Optional)
		}
		if source := volume.Secret; source != nil {
			add("Secret", source.SecretName, source.Items, source.Optional)
		}
		for _, part := range ptr.Deref(volume.Projected, corev1.ProjectedVolumeSource{}).Sources {
			if source := part.ConfigMap; source != nil {
				add("ConfigMap", source.Name, source.Items, source.Optional)
			}
			if source := part.Secret; source != nil {
				add("Secret", source.Name, source.Items, source.Optional)
			}
		}
	}
	return c.firstMissing(pod.Namespace, references)
}

func (c *Checker) firstMissing(namespace string, references []reference) string {
	for _, used := range references {
		if ptr.Deref(used.optional, false) {
			continue
		}
		var lacks, known bool
		var nearest string
		var keys []string
		if used.kind == "Secret" {
			secrets := c.Secrets(namespace)
			if lacks, nearest = secrets.Lacks(used.name), secrets.Nearest(used.name); !lacks && len(used.keys) > 0 {
				keys, known = c.SecretKeys(namespace, used.name)
			}
		} else {
			all := c.ConfigMaps(namespace)
			lacks, nearest = all.Lacks(used.name), all.Nearest(used.name)
			if found := all.Named(used.name); found != nil {
				keys, known = slices.Concat(slices.Sorted(maps.Keys(found.Data)), slices.Sorted(maps.Keys(found.BinaryData))), true
			}
		}
		if lacks {
			return fmt.Sprintf("%s needs the %s %s, which does not exist.%s", used.user, used.kind, used.name, nearest)
		}
		for _, key := range used.keys {
			if known && !slices.Contains(keys, key) {
				return fmt.Sprintf("%s needs the key %s, which the %s %s lacks. It has %s.",
					used.user, key, used.kind, used.name, cmp.Or(plain.Lookalike(key, keys), plain.Few(keys), "no keys"))
			}
		}
	}
	return ""
}
