// Package course joins the built-in lessons, demos and exercises with a teacher's own, in order,
// and finds things in them. It knows nothing of labs, learners or pages.
package course

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/ckalab/ckalab/exercises"
	"github.com/ckalab/ckalab/internal/content"
	"github.com/ckalab/ckalab/lessons"
)

// A Course is everything that can be read, watched or solved, in order. Nothing changes it once it
// is loaded, so it is safe for concurrent use.
type Course struct {
	Parts     []Part
	Lessons   []*lessons.Lesson
	Demos     []*lessons.Demo
	Exercises []*exercises.Exercise

	// own holds the lessons, demos and exercises that came from the content folder.
	own        map[any]bool
	contentDir string
}

// A Part is a run of lessons with a title.
type Part struct {
	Title   string
	Lessons []*lessons.Lesson
}

// Load returns the built-in course together with contentDir/lessons and contentDir/exercises, where
// the same id replaces what is built in. contentDir may be empty. The error lists every problem.
func Load(contentDir string) (*Course, error) {
	sources := []source{{lessons: lessons.Builtin(), exercises: exercises.Builtin()}}
	if contentDir != "" {
		own, err := openFolder(contentDir)
		if err != nil {
			return nil, err
		}
		sources = append(sources, own)
	}
	c := &Course{own: map[any]bool{}, contentDir: contentDir}
	var problems content.Problems
	for _, s := range sources {
		demos, err := lessons.LoadDemos(s.lessons)
		problems.Include(filepath.Join(s.dir, "lessons"), err)
		c.Demos = merge(c, s, c.Demos, demos, demoID)
	}
	for _, s := range sources {
		loaded, err := lessons.Load(s.lessons, c.Demos)
		problems.Include(filepath.Join(s.dir, "lessons"), err)
		c.Lessons = merge(c, s, c.Lessons, loaded, lessonID)
		if s.exercises != nil {
			loaded, err := exercises.Load(s.exercises)
			problems.Include(filepath.Join(s.dir, "exercises"), err)
			c.Exercises = merge(c, s, c.Exercises, loaded, exerciseID)
		}
	}
	c.arrange()
	if len(problems) == 0 { // what failed to load would show up again as a broken link
		problems = c.brokenLinks(func(item any) bool { return c.own[item] })
	}
	if err := problems.Err(); err != nil {
		return nil, fmt.Errorf("the course cannot be loaded:\n%w", err)
	}
	return c, nil
}

type source struct {
	dir                string
	lessons, exercises fs.FS
}

func openFolder(dir string) (source, error) {
	if _, err := os.ReadDir(dir); err != nil {
		return source{}, fmt.Errorf("reading the content folder: %w", err)
	}
	has := func(name string) bool {
		_, err := os.Stat(filepath.Join(dir, name))
		return !errors.Is(err, fs.ErrNotExist)
	}
	if !has("lessons") && !has("exercises") {
		return source{}, fmt.Errorf("%s has no folder called lessons or exercises: name the folder that holds them", dir)
	}
	own := source{dir: dir, lessons: os.DirFS(filepath.Join(dir, "lessons"))}
	if has("exercises") {
		own.exercises = os.DirFS(filepath.Join(dir, "exercises"))
	}
	return own, nil
}

func merge[T any](c *Course, from source, earlier, later []*T, id func(*T) string) []*T {
	byID := map[string]*T{}
	for _, item := range slices.Concat(earlier, later) {
		byID[id(item)] = item
	}
	for _, item := range later {
		c.own[item] = from.dir != ""
	}
	return slices.SortedFunc(maps.Values(byID), func(a, b *T) int { return cmp.Compare(id(a), id(b)) })
}

// arrange orders what merge left in order of id.
func (c *Course) arrange() {
	slices.SortStableFunc(c.Lessons, func(a, b *lessons.Lesson) int { return cmp.Compare(a.Order, b.Order) })
	for _, lesson := range c.Lessons {
		at := slices.IndexFunc(c.Parts, func(part Part) bool { return part.Title == lesson.Part })
		if at < 0 {
			at, c.Parts = len(c.Parts), append(c.Parts, Part{Title: lesson.Part})
		}
		c.Parts[at].Lessons = append(c.Parts[at].Lessons, lesson)
	}
	c.Lessons = nil
	for _, part := range c.Parts {
		c.Lessons = append(c.Lessons, part.Lessons...)
	}
	place := func(id string) int {
		if at := slices.IndexFunc(c.Lessons, func(lesson *lessons.Lesson) bool { return lesson.ID == id }); at >= 0 {
			return at
		}
		return len(c.Lessons)
	}
	slices.SortStableFunc(c.Exercises, func(a, b *exercises.Exercise) int {
		return cmp.Or(cmp.Compare(place(a.Lesson), place(b.Lesson)), cmp.Compare(a.Order, b.Order))
	})
}

// Lesson returns the lesson with that id. The error names the nearest ids.
func (c *Course) Lesson(id string) (*lessons.Lesson, error) {
	return find("lesson", id, c.Lessons, lessonID)
}

// Demo returns the demo with that id. The error names the nearest ids.
func (c *Course) Demo(id string) (*lessons.Demo, error) { return find("demo", id, c.Demos, demoID) }

// Exercise returns variant 0 of the exercise with that id. The error names the nearest ids.
func (c *Course) Exercise(id string) (*exercises.Exercise, error) {
	return find("exercise", id, c.Exercises, exerciseID)
}

// ExercisesOf returns the exercises of the lesson with that id, in order.
func (c *Course) ExercisesOf(lesson string) []*exercises.Exercise {
	return slices.DeleteFunc(slices.Clone(c.Exercises), func(e *exercises.Exercise) bool { return e.Lesson != lesson })
}

// Own reports whether a lesson, demo or exercise came from the content folder.
func (c *Course) Own(item any) bool { return c.own[item] }

// ContentDir is the content folder as it was given to Load.
func (c *Course) ContentDir() string { return c.contentDir }

func lessonID(lesson *lessons.Lesson) string         { return lesson.ID }
func demoID(demo *lessons.Demo) string               { return demo.ID }
func exerciseID(exercise *exercises.Exercise) string { return exercise.ID }
