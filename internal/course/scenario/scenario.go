// Package scenario reads scenarios in Killercoda's format, and says what they need that a lab lacks.
// It runs nothing, and reads no file outside a scenario's own directory.
package scenario

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"strings"

	"github.com/ckalab/ckalab/internal/course/markdown"
	"github.com/ckalab/ckalab/internal/textfile"
	"github.com/ckalab/ckalab/plain"
)

const (
	indexFile = "index.json"
	mostSteps = 100

	// FirstHost has the terminal, and runs every script.
	FirstHost  = "controlplane"
	secondHost = "node01"

	oneNodeImage, twoNodeImage     = "kubernetes-kubeadm-1node", "kubernetes-kubeadm-2nodes"
	oneNodeProfile, twoNodeProfile = "killercoda-1node", "killercoda-2nodes"
)

// A Scenario is a directory with an index.json. Nothing changes it once Find has returned.
type Scenario struct {
	ID, Title, Description string
	// Dir is its path, and Group the title of the course that holds it.
	Dir, Group string
	Profile    string
	// Steps begin with the introduction and end with the finish, if it has those.
	Steps []Step
	// WhyNot, unless empty, says why no lab can run it.
	WhyNot string
	// Notes say which of its parts may not work in a lab.
	Notes []string
	// OtherImages are the images that it names and the catalogue lacks.
	OtherImages []string

	assets []asset
}

// A Step is one page of a scenario. Number is 0 for the introduction and the finish.
type Step struct {
	Number int
	Title  string
	Text   File
	// Background and Foreground run as the step opens. The step is done once Verify ends with status 0.
	Background, Foreground, Verify File
}

// A File has no Name if the step does not have it.
type File struct{ Name, Content string }

// HasSetUp reports whether opening the step runs anything.
func (s Step) HasSetUp() bool { return s.Background.Name != "" || s.Foreground.Name != "" }

// IsVerified reports whether the step has a check.
func (s Step) IsVerified() bool { return s.Verify.Name != "" }

// Heading is the step's title, with its number.
func (s Step) Heading() string {
	if s.Number == 0 {
		return s.Title
	}
	return strings.TrimSuffix(fmt.Sprintf("Step %d: %s", s.Number, s.Title), ": ")
}

// OpenAtFirst is how many steps a new lab opens: up to the first that has a number, and those that follow it.
func (s *Scenario) OpenAtFirst() int {
	if len(s.Steps) > 1 && s.Steps[0].Number == 0 {
		return s.OpenWith(1)
	}
	return s.OpenWith(0)
}

// OpenWith is how many steps are open once the one at that index is. The next ones open with it for as long
// as there is nothing to pass and nothing to run.
func (s *Scenario) OpenWith(index int) int {
	open := index + 1
	for open < len(s.Steps) && !s.Steps[open-1].IsVerified() && !s.Steps[open].HasSetUp() {
		open++
	}
	return open
}

// Digest changes when a script or the order of the steps does.
func (s *Scenario) Digest() string {
	sum := sha256.New()
	for _, step := range s.Steps {
		_, _ = fmt.Fprintf(sum, "%d %q %q %q\n", step.Number, step.Background.Content, step.Foreground.Content, step.Verify.Content)
	}
	return fmt.Sprintf("%s %x", s.Profile, sum.Sum(nil))
}

type index struct {
	Title, Description string
	Backend            struct{ ImageID string }
	Details            struct {
		Intro, Finish *indexStep
		Steps         []indexStep
		Assets        map[string][]indexAsset
	}
}

// CourseData and Code are older names of Background and Foreground.
type indexStep struct{ Title, Text, Background, CourseData, Foreground, Code, Verify string }

// load names files in its problems from the scenario's directory.
func load(dir string) (*Scenario, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	defer func() { _ = root.Close() }()
	r := reader{files: root.FS()}
	var listed index
	if !readJSON(r.files, indexFile, &listed, &r.problems) {
		return nil, r.problems
	}
	if listed.Backend.ImageID == "" {
		r.problems.Add(indexFile, 0, "it has no backend.imageid, such as %s", twoNodeImage)
	}
	if len(listed.Details.Steps) > mostSteps {
		r.problems.Add(indexFile, 0, "it has over %d steps: split it", mostSteps)
		return nil, r.problems
	}
	s := &Scenario{Dir: dir, Title: oneLine(listed.Title), Description: oneLine(listed.Description), Profile: oneNodeProfile, Steps: r.steps(listed)}
	switch image := listed.Backend.ImageID; {
	case strings.HasPrefix(image, twoNodeImage):
		s.Profile = twoNodeProfile
	case !strings.HasPrefix(image, oneNodeImage):
		s.WhyNot = fmt.Sprintf("it needs the image %q, and a lab stands in only for %s and %s", image, oneNodeImage, twoNodeImage)
	}
	s.findAssets(&r, listed.Details.Assets)
	if err := r.problems.Err(); err != nil {
		return nil, err
	}
	s.findNeeds(r.files)
	s.noteMisspellings(r.files)
	return s, nil
}

type reader struct {
	files    fs.FS
	problems textfile.Problems
}

func (r *reader) steps(listed index) (steps []Step) {
	add := func(number int, title string, from indexStep) {
		step := Step{
			Number: number, Title: cmp.Or(oneLine(from.Title), title), Text: r.file(from.Text),
			Background: r.file(cmp.Or(from.Background, from.CourseData)), Foreground: r.file(cmp.Or(from.Foreground, from.Code)),
		}
		if number > 0 {
			step.Verify = r.file(from.Verify)
		}
		steps = append(steps, step)
	}
	if intro := listed.Details.Intro; intro != nil {
		add(0, "Introduction", *intro)
	}
	for i, step := range listed.Details.Steps {
		add(i+1, "", step)
	}
	if finish := listed.Details.Finish; finish != nil {
		add(0, "Finish", *finish)
	}
	if len(steps) == 0 { // only a cluster to play with
		add(0, "Introduction", indexStep{})
	}
	return steps
}

func (r *reader) file(name string) File {
	if name == "" {
		return File{}
	}
	if !r.isInside(name) {
		return File{}
	}
	content, _ := r.problems.ReadText(r.files, path.Clean(name))
	return File{path.Clean(name), content}
}

// isInside looks at the name alone. The root refuses a link that leads out.
func (r *reader) isInside(name string) bool {
	inside := fs.ValidPath(path.Clean(name))
	if !inside {
		r.problems.Add(indexFile, 0, "%q is outside the scenario's directory: copy the file into it", name)
	}
	return inside
}

func readJSON(files fs.FS, name string, into any, problems *textfile.Problems) bool {
	text, ok := problems.ReadText(files, name)
	if !ok {
		return false
	}
	err := json.Unmarshal([]byte(text), into)
	if syntax, is := errors.AsType[*json.SyntaxError](err); is {
		problems.Add(name, 1+strings.Count(text[:syntax.Offset], "\n"), "this is not JSON: %v", syntax)
	} else if err != nil {
		problems.Add(name, 0, "%s", plain.Error(err))
	}
	return err == nil
}

func oneLine(text string) string {
	return markdown.WithoutControl(strings.Join(strings.Fields(text), " "))
}
