package course_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ckalab/ckalab/exercises"
	"github.com/ckalab/ckalab/internal/course"
)

func folder(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		name = filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func load(t *testing.T, dir string) *course.Course {
	t.Helper()
	loaded, err := course.Load(dir)
	if err != nil {
		t.Fatal(err)
	}
	return loaded
}

func exerciseFor(t *testing.T, lesson string) string {
	t.Helper()
	data, err := fs.ReadFile(exercises.Files, "workloads/tolerate-a-taint/exercise.yaml")
	if err != nil {
		t.Fatal(err)
	}
	return strings.Replace(string(data), "lesson: taints-and-tolerations", "lesson: "+lesson, 1)
}

func TestATeachersContentJoinsAndReplaces(t *testing.T) {
	builtin := load(t, "")
	c := load(t, folder(t, map[string]string{
		"lessons/extra.md":                      "---\ntitle: Extra\nsummary: S\n---\n[back](/lessons/taint-effects#section-ours)\n\n::: demo noexecute-timer\n",
		"lessons/taint-effects.md":              "---\ntitle: Our effects\nsummary: S\npart: Taints and tolerations\norder: 1\n---\n## Ours\n",
		"lessons/README.md":                     "Not a lesson.",
		"lessons/demos/blocked-vs-allowed.yaml": "title: Our demo\nsummary: S\nnamespace: ours\nsteps: [{say: Hello, assert: [{pending: p}]}]",
		"exercises/more/exercise.yaml":          exerciseFor(t, "extra"),
	}))
	first, last := c.Lessons[0], c.Lessons[len(c.Lessons)-1]
	if len(c.Lessons) != len(builtin.Lessons)+1 || first.Title != "Our effects" || last.ID != "extra" {
		t.Errorf("%d lessons, from %q to %q", len(c.Lessons), first.Title, last.Title)
	}
	if part := c.Parts[len(c.Parts)-1]; part.Title != "More lessons" || len(part.Lessons) != 1 {
		t.Errorf("the last part is %+v", part)
	}
	if own := c.ExercisesOf("extra"); len(own) != 1 || own[0] != c.Exercises[len(c.Exercises)-1] || !c.Own(own[0]) || c.Own(c.Exercises[0]) {
		t.Errorf("the new lesson's exercises are %v", own)
	}
	if lesson, _ := c.Lesson("taints-and-tolerations"); !strings.Contains(lesson.HTML, "<h3>Our demo</h3>") {
		t.Error("a built-in lesson does not show the demo that replaced its own")
	}
}

func TestBadContentIsNamed(t *testing.T) {
	links := folder(t, map[string]string{
		"lessons/a.md":              "---\ntitle: T\nsummary: S\n---\n[1](/lessons/taint-efects)\n\n[2](/exercises/none)\n\n[3](#nowhere)\n",
		"exercises/b/exercise.yaml": exerciseFor(t, "missing"),
	})
	both := folder(t, map[string]string{"lessons/a.md": "text", "exercises/b/exercise.yaml": "titel: x"})
	for dir, wants := range map[string][]string{
		links: {
			filepath.Join(links, "lessons/a.md") + `:5: there is no lesson "taint-efects": the nearest are taint-effects`,
			`a.md:7: there is no exercise "none"`, `a.md:9: there is no heading "nowhere"`, `there is no lesson "missing"`,
		},
		both:                          {"lessons/a.md:1:", "exercises/b/exercise.yaml:1:"},
		t.TempDir():                   {"has no directory called lessons or exercises"},
		filepath.Join(both, "absent"): {"no such file or directory"},
	} {
		_, err := course.Load(dir)
		for _, want := range wants {
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want %q", err, want)
			}
		}
	}
}

func TestSearchFindsEveryLessonTermAndExercise(t *testing.T) {
	c := load(t, "")
	rank := func(query, id string) int {
		return slices.IndexFunc(c.Search(query), func(hit course.Hit) bool { return hit.ID == id })
	}
	within := func(places int, id string, queries ...string) {
		for _, query := range queries {
			if at := rank(query, id); at < 0 || at >= places {
				t.Errorf("%q finds %s in place %d, want one of the first %d", query, id, at+1, places)
			}
		}
	}
	for _, lesson := range c.Lessons {
		within(1, lesson.ID, lesson.ID, strings.ToUpper(lesson.Title))
		within(3, lesson.ID, lesson.Terms...)
	}
	for _, exercise := range c.Exercises {
		within(2, exercise.ID, exercise.ID, exercise.Title)
	}
	within(1, "taint-effects", "evicted bare pods")
}

func TestSearchLeadsToTheSectionAndGivesNothingAway(t *testing.T) {
	c := load(t, folder(t, map[string]string{
		"lessons/a.md":              "---\ntitle: T\nsummary: S\n---\nIntro.\n\n## Far & away\n\nA `<zebra>` *grazes*.\n\n```sh run\ntrue\n```\n```expect\nomits: [giraffe]\n```\n",
		"exercises/b/exercise.yaml": strings.Replace(exerciseFor(t, "a"), "hints:\n", "hints:\n  - okapi\n", 1),
	}))
	hits := c.Search("Zebras")
	if len(hits) != 1 || hits[0].URL != "/lessons/a#section-far--away" || hits[0].Section != "Far & away" || hits[0].Snippet != "A <zebra> grazes. true" {
		t.Errorf("got %+v", hits)
	}
	for _, query := range []string{"okapi", "giraffe", "zebra unicorn", "", " (*["} {
		if hits := c.Search(query); len(hits) > 0 {
			t.Errorf("%q finds %+v", query, hits)
		}
	}
}

func builtin(t *testing.T) *course.Course {
	t.Helper()
	loaded := load(t, "")
	if len(loaded.Lessons) == 0 || len(loaded.Exercises) == 0 {
		t.Fatal("the built-in course is empty")
	}
	return loaded
}

func TestEveryBuiltinFileIsLoaded(t *testing.T) {
	loaded := builtin(t)
	for pattern, count := range map[string]int{"lessons/*/*.md": len(loaded.Lessons), "lessons/*/demos/*": len(loaded.Demos), "exercises/*/*": len(loaded.Exercises)} {
		if files, _ := filepath.Glob("../../" + pattern); len(files) != count {
			t.Errorf("%s has %d files, and %d are loaded: is one misplaced, or is an id used twice?", pattern, len(files), count)
		}
	}
}
