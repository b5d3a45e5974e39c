package course_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ckalab/ckalab/internal/course"
)

const sound = `format: 1
title: Label ((node))
lesson: node-labels
variants:
  - {node: worker-1, count: 2, value: true}
  - {node: control-plane, count: 3}
task: |
  Label it.
solution: "` + "```bash\\nkubectl label node ((node)) node-role.kubernetes.io/control-plane=$((i))\\n```" + `"
checks:
  - id: labelled
    title: It is labelled
    points: ((count))
    assert:
      - node: {name: ((node)), labels: {fast: ((value))}}
`

func loadExercise(text string) ([]*course.Exercise, error) {
	return course.LoadExercises(fstest.MapFS{"one/exercise.yaml": {Data: []byte(text)}, "README.md": {}})
}

func mustLoad(t *testing.T, text string) *course.Exercise {
	t.Helper()
	loaded, err := loadExercise(text)
	if err != nil {
		t.Fatal(err)
	}
	return loaded[0]
}

func TestEveryBuiltinExerciseIsComplete(t *testing.T) {
	for _, e := range builtin(t).Exercises {
		if e.Variants() < 3 || len(e.NearMisses) < 3 || len(e.Hints) == 0 {
			t.Errorf("%s has %d variants, %d near misses and %d hints", e.ID, e.Variants(), len(e.NearMisses), len(e.Hints))
		}
		for n := range e.Variants() {
			if _, err := e.Variant(n); err != nil {
				t.Error(err)
			}
		}
	}
}

func TestTheManualsExampleLoads(t *testing.T) {
	manual, err := os.ReadFile("../../docs/authoring.md")
	if err != nil {
		t.Fatal(err)
	}
	mustLoad(t, string(regexp.MustCompile("(?ms)^```yaml\n(.*?)^```").FindSubmatch(manual)[1]))
}

func TestVariantsFillTextNumbersAndScripts(t *testing.T) {
	first := mustLoad(t, sound)
	second, err := first.Variant(1)
	if err != nil {
		t.Fatal(err)
	}
	got := fmt.Sprint(first.Title, "|", second.Title, "|", second.Checks[0].Points, "|", second.Checks[0].Assert[0].Node.Labels)
	if want := "Label worker-1|Label control-plane|3|map[fast:true]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	moved, err := second.OnNodes(map[string]string{"control-plane": "kind-control-plane"})
	if err != nil {
		t.Fatal(err)
	}
	if got, want := moved.RightAnswers()[0].Run, "kubectl label node kind-control-plane node-role.kubernetes.io/control-plane=$((i))\n"; got != want {
		t.Errorf("on other nodes, the answer is %q, want %q", got, want)
	}
	for _, n := range []int{-1, 2} {
		if _, err := first.Variant(n); err == nil || !strings.Contains(err.Error(), "from 0 to 1") {
			t.Errorf("variant %d: %v", n, err)
		}
	}
}

func TestOnlyNodesAreRenamed(t *testing.T) {
	for text, want := range map[string]string{
		"Drain `control-plane`, then the worker-1 node.":             "Drain `boss`, then the hand node.",
		"kubectl taint node control-plane node-role.kubernetes.io/a": "kubectl taint node boss node-role.kubernetes.io/a",
		"node/control-plane -l kubernetes.io/hostname=control-plane": "node/boss -l kubernetes.io/hostname=boss",
		"Any control-plane node, or all control-plane nodes.":        "",
		"example.com/control-plane control-plane.example.com/leader": "",
		"-l tier=control-plane,control-plane=yes":                    "",
		"new-control-plane and worker-10":                            "",
	} {
		moved, err := mustLoad(t, strings.Replace(sound, "Label it.", text, 1)).OnNodes(map[string]string{"control-plane": "boss", "worker-1": "hand"})
		if err != nil {
			t.Fatal(err)
		}
		if got, want := strings.TrimSpace(moved.Task), cmp.Or(want, text); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAFileLoadsTheSameHoweverItWasSaved(t *testing.T) {
	want, _ := json.Marshal(mustLoad(t, sound))
	for name, text := range map[string]string{
		"CRLF":    strings.ReplaceAll(sound, "\n", "\r\n"),
		"BOM":     "\ufeff" + sound,
		"markers": "---\n" + sound + "\n\n---\n",
	} {
		if got, _ := json.Marshal(mustLoad(t, text)); string(got) != string(want) {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}

func TestEveryProblemIsReportedWithItsLine(t *testing.T) {
	bomb := "      - &a0 {exists: pod/a}\n"
	for i := 1; i < 12; i++ {
		bomb += fmt.Sprintf("      - &a%d {anyOf: [%s]}\n", i, strings.Repeat(fmt.Sprintf("*a%d, ", i-1), 9))
	}
	for name, c := range map[string]struct {
		text string
		want []string
	}{
		"several at once": {
			strings.NewReplacer("title: It", "titel: It", "Label it.", "Label\n  ((it)).", "format: 1", "format: 2").Replace(sound) + "profile: none\n",
			[]string{":1: this ckalab reads format 1", ":9: ((it)) has no value", `:13: an item of checks has no field "titel"`, ":12: an item of checks needs title", `:17: there is no profile "none"`},
		},
		"only in a later variant": {strings.Replace(sound, "count: 3", "count: many", 1), []string{`:13: points must be a whole number, not "many"`}},
		"a variant's typo":        {strings.Replace(sound, "count: 3", "cuont: 3", 1), []string{":6: variant 1 sets cuont"}},
		"two kinds in one":        {sound + "        exists: pod/a\n", []string{":15: node and exists are in one assertion"}},
		"a bad reference":         {sound + "      - running: {of: pod api}\n", []string{`:16: "pod api" does not name objects`}},
		"not Pods":                {sound + "      - running: {of: service/api}\n", []string{":16:", "must be Pods"}},
		"an unknown add-on":       {sound + "addons: [mesh]\n", []string{`:16: there is no add-on "mesh": choose from gateway, ingress, loadbalancer`}},
		"exec on a node":          {sound + "      - exec: {node: a, of: pod/b, command: [id]}\n", []string{":16: exec takes either of or node"}},
		"a file on a node":        {sound + "      - file: {node: a, path: ~/b, lines: [c]}\n", []string{"is not a path on a node"}},
		"connect from a node":     {sound + "      - connect: {from: node/a, to: web, port: 80, expect: answers}\n", []string{":16: this must name Pods"}},
		"connect to a URL":        {sound + "      - connect: {from: pod/a, to: 'http://web/', port: 80, expect: answers}\n", []string{":16:", "put the port in port"}},
		"connect from nowhere":    {sound + "      - connect: {to: web, port: 80, expect: answers}\n", []string{":16: connect needs either from or suppose"}},
		"blocked from outside":    {sound + "      - connect: {from: pod/a, to: ingress/a, port: 80, expect: blocked}\n", []string{":16:", "to must be Pods or a Service"}},
		"a supposed Pod's page":   {sound + "      - connect: {suppose: {}, to: web, port: 80, expect: answers, path: /}\n", []string{":16: suppose sends no packets"}},
		"a bad taint":             {sound + "      - tolerates: {of: pod/a, taints: [a=b]}\n", []string{":16: the effect of a=b"}},
		"any grant, allowed":      {sound + "      - can: {as: a, verbs: [get], of: nodes, expect: allowed, anyGrant: true}\n", []string{":16: anyGrant goes only with"}},
		"a cordon in a file":      {sound + "      - node: {name: a, when: rebuilt, cordoned: true}\n", []string{":16: a node's files give it only"}},
		"bad CEL":                 {sound + "      - cel: {expr: nobody.spec, message: x}\n", []string{":16: the CEL expression has a fault", "nobody"}},
		"outside the home":        {sound + "      - file: {path: ../x, lines: [a]}\n", []string{":16:", "is not a file in the home directory"}},
		"an unknown check":        {sound + "nearMisses:\n  - {name: a, run: b, fails: other}\n", []string{":17: there is no check other"}},
		"only guards":             {sound + "    guard: true\n", []string{"nothing to solve"}},
		"a field twice":           {sound + "title: again\n", []string{":16: title is given twice"}},
		"not YAML":                {sound + "hints: [a\n", []string{":16: this is not valid YAML"}},
		"two documents":           {sound + "---\na: b\n", []string{":16:", "a second document"}},
		"empty":                   {"", []string{":1: the file is empty"}},
		"huge":                    {sound + strings.Repeat("#\n", 200_000), []string{"the limit is 256 KiB"}},
		"an alias bomb":           {sound + bomb, []string{"the file grows past"}},
		"an alias of itself":      {sound + "      - &a {anyOf: [*a]}\n", []string{"the file grows past"}},
		"a placeholder bomb": {
			strings.NewReplacer("value: true", "value: "+strings.Repeat("x", 100_000), "Label it.", strings.Repeat("((value))", 15_000)).Replace(sound),
			[]string{"the file grows past"},
		},
	} {
		loaded, err := loadExercise(c.text)
		for _, want := range append(c.want, "one/exercise.yaml:") {
			if err == nil || len(loaded) > 0 || !strings.Contains(err.Error(), want) {
				t.Errorf("%s: got %.500v\nwant %q", name, err, want)
			}
		}
	}
}
