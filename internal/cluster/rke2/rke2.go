// Package rke2 reads a node's config.yaml and config.yaml.d/ by RKE2's rules, for the two keys
// that bear on scheduling. It models RKE2's configuration; it runs none of RKE2.
package rke2

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	kubeletapis "k8s.io/kubelet/pkg/apis"

	"github.com/ckalab/ckalab/internal/cluster"
	"github.com/ckalab/ckalab/internal/textfile"
)

const (
	mainFile  = "config.yaml"
	dropInDir = "config.yaml.d"
	taintKey  = "node-taint"
	labelKey  = "node-label"
)

// Config is what a node's files ask for.
type Config struct {
	Taints []corev1.Taint
	Labels map[string]string
}

// Write gives a node its first configuration, and an empty directory for drop-ins.
func Write(dir, config string) error {
	if err := os.MkdirAll(filepath.Join(dir, dropInDir), 0o755); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, mainFile), []byte(config), 0o644)
}

// Apply returns the node as it would register with this configuration.
func (c Config) Apply(node cluster.Node) cluster.Node {
	node.Taints = slices.Concat(node.Taints, c.Taints)
	labels := map[string]string{}
	maps.Copy(labels, node.Labels)
	maps.Copy(labels, c.Labels)
	node.Labels = labels
	return node
}

// A setting is one value of a list, and where it was written.
type setting struct {
	value string
	blame func(format string, args ...any)
}

// Read reads config.yaml, then the drop-ins in alphabetical order. A later key replaces the list
// so far, unless it ends in a plus sign. Like RKE2, it passes over keys that it does not know.
func Read(dir string) (Config, error) {
	var problems textfile.Problems
	files := os.DirFS(dir)
	lists := map[string][]setting{}
	for _, name := range fileNames(files) {
		text, ok := problems.ReadText(files, name)
		if !ok {
			continue
		}
		var entries map[string]any
		document := problems.DecodeYAML(name, 1, text, &entries)
		if document == nil {
			continue
		}
		byLine := func(a, b string) int { return document.Line(a) - document.Line(b) }
		for _, written := range slices.SortedFunc(maps.Keys(entries), byLine) {
			key, appends := strings.CutSuffix(written, "+")
			if !appends {
				lists[key] = nil
			}
			lists[key] = append(lists[key], settingsOf(document, written, entries[written])...)
		}
	}
	config := Config{Taints: parseTaints(lists[taintKey]), Labels: parseLabels(lists[labelKey])}
	var located textfile.Problems
	located.Include(dir, problems.Err())
	return config, located.Err()
}

func fileNames(files fs.FS) []string {
	var names []string
	if _, err := fs.Stat(files, mainFile); !errors.Is(err, fs.ErrNotExist) {
		names = append(names, mainFile)
	}
	entries, _ := fs.ReadDir(files, dropInDir) // the directory is optional
	for _, entry := range entries {
		if extension := strings.ToLower(path.Ext(entry.Name())); !entry.IsDir() && (extension == ".yaml" || extension == ".yml") {
			names = append(names, path.Join(dropInDir, entry.Name()))
		}
	}
	return names
}

// settingsOf takes a list or a single value. RKE2 joins them with commas for the kubelet, which
// splits them again, so a comma within one separates too.
func settingsOf(document *textfile.Document, key string, value any) []setting {
	items, isList := value.([]any)
	if !isList {
		items = []any{value}
	}
	var settings []setting
	for i, item := range items {
		blame := func(format string, args ...any) { document.Add(key+"."+strconv.Itoa(i), format, args...) }
		for text := range strings.FieldsFuncSeq(textOf(item), func(r rune) bool { return r == ',' }) {
			settings = append(settings, setting{text, blame})
		}
	}
	return settings
}

// textOf gives an item back as it was typed. A space after a colon makes YAML read it as a field.
func textOf(item any) string {
	switch item := item.(type) {
	case nil:
		return ""
	case map[string]any:
		var fields []string
		for _, name := range slices.Sorted(maps.Keys(item)) {
			fields = append(fields, name+": "+textOf(item[name]))
		}
		return strings.Join(fields, " ")
	default:
		return fmt.Sprint(item)
	}
}

func parseTaints(settings []setting) []corev1.Taint {
	effects := []corev1.TaintEffect{corev1.TaintEffectNoSchedule, corev1.TaintEffectPreferNoSchedule, corev1.TaintEffectNoExecute}
	var taints []corev1.Taint
	for _, s := range settings {
		pair, effect, _ := strings.Cut(s.value, ":")
		key, value, _ := strings.Cut(pair, "=")
		taint := corev1.Taint{Key: key, Value: value, Effect: corev1.TaintEffect(effect)}
		switch {
		case !isValidPair(key, value) || !slices.Contains(effects, taint.Effect):
			s.blame("%q is not a taint: write key=value:Effect with no spaces, where Effect is NoSchedule, PreferNoSchedule or NoExecute", s.value)
		case slices.ContainsFunc(taints, func(other corev1.Taint) bool { return other.MatchTaint(&taint) }):
			s.blame("%q repeats an earlier taint's key and effect, which the API server refuses: remove one", s.value)
		default:
			taints = append(taints, taint)
		}
	}
	return taints
}

func parseLabels(settings []setting) map[string]string {
	labels := map[string]string{}
	for _, s := range settings {
		// As for the kubelet's --node-labels, a key alone has the empty value, and spaces are dropped.
		key, value, _ := strings.Cut(s.value, "=")
		key, value = strings.TrimSpace(key), strings.TrimSpace(value)
		switch {
		case !isValidPair(key, value):
			s.blame("%q is not a label: write key=value", s.value)
		case isReserved(key) && !kubeletapis.IsKubeletLabel(key):
			s.blame("a kubelet may not give itself the label %s: remove it here, and add it with kubectl label", key)
		default:
			labels[key] = value
		}
	}
	return labels
}

func isValidPair(key, value string) bool {
	return len(validation.IsQualifiedName(key))+len(validation.IsValidLabelValue(value)) == 0
}

func isReserved(key string) bool {
	domain, _, hasDomain := strings.Cut(key, "/")
	return hasDomain && (strings.HasSuffix("."+domain, ".kubernetes.io") || strings.HasSuffix("."+domain, ".k8s.io"))
}
