package rke2

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/ckalab/ckalab/internal/cluster"
)

type files map[string]string

// main is the text of config.yaml, and dropIns are the files of config.yaml.d/.
func folder(t *testing.T, main string, dropIns files) string {
	t.Helper()
	dir := t.TempDir()
	if err := Write(dir, main); err != nil {
		t.Fatal(err)
	}
	for name, text := range dropIns {
		path := filepath.Join(dir, dropInDir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func taintText(taints []corev1.Taint) string {
	var texts []string
	for _, taint := range taints {
		texts = append(texts, taint.ToString())
	}
	return strings.Join(texts, " ")
}

func TestFilesAreMergedByRKE2sRules(t *testing.T) {
	const a, b, c = "a=1:NoSchedule", "b=2:NoExecute", "c:PreferNoSchedule"
	set := func(taint string) string { return "node-taint:\n  - " + taint + "\n" }
	add := func(taint string) string { return "node-taint+:\n  - " + taint + "\n" }
	for _, test := range []struct {
		name, main     string
		dropIns        files
		taints, labels string
	}{
		{name: "an empty file asks for nothing"},
		{name: "nor does a file of comments", main: "# node-taint:\n#   - " + a + "\n"},
		{name: "a list keeps its order", main: "node-taint: [" + `"` + b + `", "` + a + `"]`, taints: b + " " + a},
		{name: "one value needs no list", main: "node-taint: " + a, taints: a},
		{name: "a comma separates values", main: set(a+","+c) + "node-label: x=1, y=2", taints: a + " " + c, labels: "x=1,y=2"},
		{name: "an empty item is no value", main: "node-taint:\n  -\n  - \"\"\n  - " + a, taints: a},
		{name: "other keys are passed over", main: "token: x\ntls-san: [one, two]\nnode-taints: [" + a + "]\nNode-Taint: " + b},
		{name: "one key may have two effects", main: set("a:NoSchedule,a:NoExecute"), taints: "a:NoSchedule a:NoExecute"},

		{name: "a drop-in replaces the list", main: set(a), dropIns: files{"x.yaml": set(b)}, taints: b},
		{name: "a plus sign appends", main: set(a), dropIns: files{"x.yaml": add(b)}, taints: a + " " + b},
		{name: "a plus sign may start the list", dropIns: files{"x.yaml": add(b)}, taints: b},
		{name: "a single value appends to a single value", main: "node-taint: " + a, dropIns: files{"x.yaml": "node-taint+: " + b}, taints: a + " " + b},
		{name: "an empty list clears", main: set(a), dropIns: files{"x.yaml": "node-taint: []"}},
		{name: "a key with no value clears", main: set(a), dropIns: files{"x.yaml": "node-taint:\n"}},
		{name: "a later file replaces what was appended", main: set(a), dropIns: files{"1.yaml": add(b), "2.yaml": set(c)}, taints: c},
		{name: "a later file appends to what replaced", main: set(a), dropIns: files{"1.yaml": set(b), "2.yaml": add(c)}, taints: b + " " + c},
		{name: "within a file, a key replaces the appending above it", main: add(a) + set(b), taints: b},
		{name: "within a file, a key is appended to below", main: set(a) + add(b), taints: a + " " + b},
		{name: "a replaced mistake is no mistake", main: set("oops"), dropIns: files{"x.yaml": set(a)}, taints: a},

		{name: "config.yaml comes first", main: set(a), dropIns: files{"00.yaml": set(b)}, taints: b},
		{name: "names sort as text, not as numbers", dropIns: files{"9.yaml": add(a), "10.yaml": add(b)}, taints: b + " " + a},
		{name: "capitals sort first", dropIns: files{"a.yaml": add(a), "Z.yaml": add(b)}, taints: b + " " + a},
		{name: "yml counts, in any case", dropIns: files{"1.yml": add(a), "2.YAML": add(b)}, taints: a + " " + b},
		{name: "other files and directories do not", main: set(a), taints: a,
			dropIns: files{"x.yaml.bak": set(b), "x.yaml~": set(b), "x.conf": set(b), "old.yaml/x.yaml": set(b)}},

		{name: "labels and taints are separate lists", main: set(a) + "node-label: [x=1]", dropIns: files{"x.yaml": "node-label: [y=2]"}, taints: a, labels: "y=2"},
		{name: "the last value of a label wins", main: "node-label: [x=1, y=2]", dropIns: files{"x.yaml": "node-label+: [x=3]"}, labels: "x=3,y=2"},
		{name: "a label's key alone has the empty value", main: "node-label: [x, y=]", labels: "x=,y="},
		{name: "a kubelet may set its zone", main: "node-label: [topology.kubernetes.io/zone=a, node.kubernetes.io/pool=b]",
			labels: "node.kubernetes.io/pool=b,topology.kubernetes.io/zone=a"},
	} {
		for saved, save := range map[string]func(string) string{
			"plain":        func(text string) string { return text },
			"CRLF and BOM": func(text string) string { return "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n") },
			"with ---":     func(text string) string { return "---\n" + text + "\n\n" },
		} {
			t.Run(test.name+"/"+saved, func(t *testing.T) {
				dropIns := files{}
				for name, text := range test.dropIns {
					dropIns[name] = save(text)
				}
				config, err := Read(folder(t, save(test.main), dropIns))
				if err != nil {
					t.Fatal(err)
				}
				if got := taintText(config.Taints); got != test.taints {
					t.Errorf("the taints are %q, want %q", got, test.taints)
				}
				if got := labels.Set(config.Labels).String(); got != test.labels {
					t.Errorf("the labels are %q, want %q", got, test.labels)
				}
			})
		}
	}
}

func TestEitherTheFileOrTheFolderMayBeMissing(t *testing.T) {
	for missing, want := range map[string]string{mainFile: "b:NoSchedule", dropInDir: "a:NoSchedule"} {
		dir := folder(t, "node-taint: a:NoSchedule", files{"x.yaml": "node-taint+: b:NoSchedule"})
		if err := os.RemoveAll(filepath.Join(dir, missing)); err != nil {
			t.Fatal(err)
		}
		if config, err := Read(dir); err != nil || taintText(config.Taints) != want {
			t.Errorf("without %s: got %v and error %v, want %s", missing, config.Taints, err, want)
		}
	}
}

func TestEveryMistakeIsReportedWithItsFileAndLine(t *testing.T) {
	for _, test := range []struct {
		name, main string
		dropIns    files
		want       []string
	}{
		{name: "no effect", main: "token: x\nnode-taint:\n  - a=1:NoSchedule\n  - b=2\n", want: []string{`config.yaml:4: "b=2" is not a taint`}},
		{name: "an effect in lower case", main: "\r\n\r\nnode-taint: a=1:noschedule\r\n", want: []string{`config.yaml:3: "a=1:noschedule" is not a taint`}},
		{name: "a space after the colon", main: "node-taint:\n  - a=1: NoSchedule\n", want: []string{`config.yaml:2: "a=1: NoSchedule" is not a taint: write key=value:Effect with no spaces`}},
		{name: "a taint written as in a manifest", main: "node-taint:\n  - key: a\n    effect: NoSchedule\n", want: []string{`config.yaml:2: "effect: NoSchedule key: a" is not a taint`}},
		{name: "kubectl's hyphen for removal", main: "node-taint+: [a=1:NoSchedule-]", want: []string{`config.yaml:1: "a=1:NoSchedule-" is not a taint`}},
		{name: "a taint appended twice", main: "node-taint: a=1:NoSchedule", dropIns: files{"x.yaml": "node-taint+:\n  - a=2:NoSchedule"},
			want: []string{`config.yaml.d/x.yaml:2: "a=2:NoSchedule" repeats`}},
		{name: "a label written as in a manifest", main: "node-label:\n  disk: ssd\n", want: []string{`config.yaml:1: "disk: ssd" is not a label`}},
		{name: "a role label", main: "node-label:\n  - node-role.kubernetes.io/worker=true", want: []string{"config.yaml:2: a kubelet may not give itself"}},
		{name: "a key given twice", main: "node-taint: a:NoSchedule\nnode-taint: b:NoSchedule", want: []string{"config.yaml:2: "}},
		{name: "an open quote", main: "token: x\nnode-taint: \"a:NoSchedule\n", want: []string{"config.yaml:2: "}},
		{name: "a list with no key", dropIns: files{"x.yaml": "- a:NoSchedule"}, want: []string{"config.yaml.d/x.yaml:1: the YAML must be fields"}},
		{name: "a huge file", main: strings.Repeat("# padding\n", 1<<15), want: []string{"config.yaml: the file has"}},
		{name: "several at once", main: "node-taint: [a]\nnode-label: [b=c d]", dropIns: files{"x.yaml": "node-taint+: e"},
			want: []string{`config.yaml:1: "a"`, `config.yaml:2: "b=c d"`, `config.yaml.d/x.yaml:1: "e"`}},
	} {
		t.Run(test.name, func(t *testing.T) {
			dir := folder(t, test.main, test.dropIns)
			_, err := Read(dir)
			if err == nil {
				t.Fatal("the files were accepted")
			}
			begins := func(line, want string) bool { return strings.HasPrefix(line, dir+"/"+want) }
			if !slices.EqualFunc(strings.Split(err.Error(), "\n"), test.want, begins) {
				t.Errorf("the error is\n%v\nwant lines that begin %q", err, test.want)
			}
		})
	}
}

func TestApplyAddsToANodeAndLeavesTheProfileAlone(t *testing.T) {
	node := cluster.Node{Labels: map[string]string{"role": "true"}}
	config := Config{Taints: []corev1.Taint{{Key: "a", Effect: corev1.TaintEffectNoSchedule}}, Labels: map[string]string{"x": "1"}}
	got := config.Apply(node)
	if taintText(got.Taints) != "a:NoSchedule" || !maps.Equal(got.Labels, map[string]string{"role": "true", "x": "1"}) {
		t.Errorf("the node would register as %+v", got)
	}
	if len(node.Labels) != 1 {
		t.Errorf("the profile's labels became %v", node.Labels)
	}
}

func TestEveryProfilesFilesAreValid(t *testing.T) {
	for _, name := range cluster.ProfileNames() {
		profile, err := cluster.LoadProfile(name)
		if err != nil {
			t.Fatal(err)
		}
		for _, node := range profile.Nodes {
			if _, err := Read(folder(t, node.Config, nil)); err != nil {
				t.Errorf("%s of %s: %v", node.Name, name, err)
			}
		}
	}
}
