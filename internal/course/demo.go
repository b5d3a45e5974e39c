package course

import (
	"cmp"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/ckalab/ckalab/grader/check"
	"github.com/ckalab/ckalab/internal/course/markdown"
	"github.com/ckalab/ckalab/internal/textfile"
)

// A Demo is one file, demos/ID.yaml: steps that are played on one worker, $TARGET_NODE.
type Demo struct {
	ID      string `yaml:"-"`
	Title   string `yaml:"title"`
	Summary string `yaml:"summary"`
	// Namespace is made before the first step. It is removed after the last, with the Labels and
	// Taints that the steps put on the target.
	Namespace string            `yaml:"namespace"`
	Labels    map[string]string `yaml:"labels"`
	Taints    []check.Taint     `yaml:"taints"`
	Steps     []Step            `yaml:"steps"`
}

// A Step is a line of narration, the commands that follow it, and what must then hold.
type Step struct {
	Say    string          `yaml:"say"`
	Run    []string        `yaml:"run"`
	Assert []DemoAssertion `yaml:"assert"`
}

// LoadDemos reads every demos/ID.yaml of fsys, in order of id. The error lists every problem, by
// file and line.
func LoadDemos(fsys fs.FS) ([]*Demo, error) {
	l := &loader{fsys: fsys}
	var demos []*Demo
	folder, _ := l.problems.Folder(fsys, "demos")
	for id, file := range l.files(folder, textfile.YAML) {
		// A faulty demo is listed too, so that the lessons that show it are not blamed.
		demo := &Demo{ID: id}
		demos = append(demos, demo)
		if text, ok := l.problems.ReadText(fsys, file); ok {
			if doc := l.problems.DecodeYAML(file, 1, text, demo); doc != nil {
				demo.validate(doc)
			}
		}
	}
	slices.SortFunc(demos, func(a, b *Demo) int { return cmp.Compare(a.ID, b.ID) })
	return demos, l.problems.Err()
}

func (d *Demo) validate(doc *textfile.Document) {
	checkHeader(doc, d.Title, d.Summary, "", nil)
	if len(validation.IsDNS1123Label(d.Namespace)) > 0 || d.Namespace == "default" || strings.HasPrefix(d.Namespace, "kube-") {
		doc.Add("namespace", "namespace must name a new namespace, in lower-case letters, digits and hyphens")
	}
	if _, err := labels.ValidatedSelectorFromSet(d.Labels); err != nil {
		doc.Add("labels", "these are not labels: %v", err)
	}
	for i, taint := range d.Taints {
		if err := taint.Validate(); err != nil {
			doc.Add(fmt.Sprint("taints.", i), "%v", err)
		}
	}
	if !slices.ContainsFunc(d.Steps, func(step Step) bool { return len(step.Assert) > 0 }) {
		doc.Add("steps", "a demo needs steps, and at least one of them must assert something")
	}
	for i, step := range d.Steps {
		if strings.TrimSpace(step.Say) == "" {
			doc.Add(fmt.Sprint("steps.", i), "a step needs say, its line of narration")
		}
		for j, command := range step.Run {
			if _, problem := markdown.ScriptProblem(command); problem != "" {
				doc.Add(fmt.Sprint("steps.", i, ".run.", j), "%s", problem)
			}
		}
		for j, assertion := range step.Assert {
			if problem := assertion.problem(d); problem != "" {
				doc.Add(fmt.Sprint("steps.", i, ".assert.", j), "%s", problem)
			}
		}
	}
}
