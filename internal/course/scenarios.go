package course

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ckalab/ckalab/grader/check"
	"github.com/ckalab/ckalab/internal/course/scenario"
)

// findScenarios leaves an id to the directory's own exercise, if it has one of that name.
func findScenarios(dir string) scenario.Collection {
	files := os.DirFS(dir)
	candidates, _ := fs.Glob(files, "*/*") // the pattern is valid
	return scenario.Find(dir, slices.DeleteFunc(candidates, func(name string) bool {
		return !strings.EqualFold(path.Dir(name), "exercises") || !holdsExercise(files, name)
	}))
}

// withoutScenarios hides them from the loaders of lessons and exercises, which would take their files for mistakes.
type withoutScenarios struct {
	fs.FS
	// at is where FS is in the content directory, and dirs are where the scenarios are.
	at   string
	dirs []string
}

func (w withoutScenarios) Stat(name string) (fs.FileInfo, error) { return fs.Stat(w.FS, name) }

func (w withoutScenarios) ReadDir(dir string) ([]fs.DirEntry, error) {
	entries, err := fs.ReadDir(w.FS, dir)
	return slices.DeleteFunc(entries, func(entry fs.DirEntry) bool {
		name := path.Join(w.at, dir, entry.Name())
		return slices.ContainsFunc(w.dirs, func(hidden string) bool {
			return hidden == name || path.Dir(name) != "." && strings.HasPrefix(hidden, name+"/")
		})
	}), err
}

func (w withoutScenarios) below(top, name string) fs.FS {
	return withoutScenarios{FS: os.DirFS(filepath.Join(top, name)), at: name, dirs: w.dirs}
}

// exerciseOf has a check of one point for each step that is verified.
func exerciseOf(s *scenario.Scenario, order int) *Exercise {
	e := &Exercise{
		ID: s.ID, Title: s.Title, Order: order, Minutes: defaultMinutes, Difficulty: Medium, Profile: s.Profile, Namespace: "default",
		Task: s.Task(len(s.Steps)), Hints: s.Hints(len(s.Steps)), Scenario: s,
	}
	for _, step := range s.Steps {
		if step.IsVerified() {
			e.Checks = append(e.Checks, check.Check{ID: check.ID(fmt.Sprint("step-", step.Number)), Title: step.Heading(), Points: 1})
		}
	}
	return e
}

func (c *Course) addScenarios(found scenario.Collection) {
	var exercises []*Exercise
	for i, s := range found.Scenarios {
		if _, err := c.Exercise(s.ID); err == nil {
			found.Problems.Add(s.Dir, 0, "this replaces the built-in exercise %s: to have both, rename the directory", s.ID)
		}
		exercises = append(exercises, exerciseOf(s, i))
	}
	c.Exercises = merge(c, source{own: true}, c.Exercises, exercises, exerciseID)
	c.Warnings, c.brokenScenarios = found.Problems, found.Broken
}

// GroupOf is the heading under which an exercise is listed: its lesson's title, or its scenario's course.
func (c *Course) GroupOf(exercise *Exercise) string {
	if exercise.Scenario != nil {
		return exercise.Scenario.Group
	}
	if title := c.LessonOf(exercise).Title; title != "" {
		return title
	}
	return "More exercises"
}
