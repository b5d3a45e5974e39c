package web

import (
	"encoding/json"
	"io/fs"
	"net/http"
	"net/url"
	"path"
	"strings"
	"testing"
	"time"

	"github.com/a-h/templ"

	"github.com/ckalab/ckalab/grader"
	"github.com/ckalab/ckalab/internal/store"
	"github.com/ckalab/ckalab/static"
	"github.com/ckalab/ckalab/web/ui"
)

const (
	someExercise = "tolerate-a-taint"
	someLesson   = "taints-and-tolerations"
	markup       = `<img src=x onerror="alert(1)">`
)

func TestEveryLessonAndExerciseHasAPageThatTheCourseLinks(t *testing.T) {
	s := newSite(t)
	loaded, front := s.options.Course, s.ask(http.MethodGet, "/")
	var stops []ui.Stop
	for _, lesson := range loaded.Lessons {
		stops = append(stops, ui.Stop{Title: lesson.Title, Path: ui.LessonPath(lesson.ID)})
		for _, exercise := range loaded.ExercisesOf(lesson.ID) {
			stops = append(stops, ui.Stop{Title: exercise.Title, Path: ui.ExercisePath(exercise.ID)})
		}
	}
	if want := len(loaded.Lessons) + len(loaded.Exercises); len(stops) != want {
		t.Fatalf("the way through the course has %d stops, want %d", len(stops), want)
	}
	for i, here := range stops {
		front.expect(t, http.StatusOK, `href="`+here.Path+`"`)
		previous, next := `!rel="prev"`, `!rel="next"`
		if i > 0 {
			previous = `rel="prev" href="` + stops[i-1].Path + `"`
		}
		if i < len(stops)-1 {
			next = `rel="next" href="` + stops[i+1].Path + `"`
		}
		s.ask(http.MethodGet, here.Path).expect(t, http.StatusOK, templ.EscapeString(here.Title), previous, next)
	}
}

func TestLookingAtAPageLeavesTheLabAlone(t *testing.T) {
	s := newSite(t)
	before := s.workspace().State().Lab
	s.ask(http.MethodGet, ui.ExercisePath(someExercise)).expect(t, http.StatusOK)
	if s.workspace().State().Lab != before {
		t.Error("a GET replaced the lab")
	}

	s.ask(http.MethodPost, ui.ExercisePath(someExercise)+"/open?variant=1").expect(t, http.StatusNoContent)
	s.ask(http.MethodPost, ui.LessonPath(someLesson)+"/open?arriving=true").expect(t, http.StatusNoContent)
	s.ask(http.MethodGet, ui.ExercisePath(someExercise)).expect(t, http.StatusOK, `data-variant="1"`)
	s.ask(http.MethodPost, ui.LessonPath(someLesson)+"/open").expect(t, http.StatusNoContent)
	if work := s.workspace().State().Work; work.Exercise != "" {
		t.Errorf("the lab is still for %+v", work)
	}
}

func TestBadRequestsNameTheCause(t *testing.T) {
	s := newSite(t)
	for _, test := range []struct {
		method, path string
		status       int
		want         string
	}{
		{http.MethodGet, "/exercises/tolerate-a-tain", http.StatusNotFound, `href="/exercises/tolerate-a-taint"`},
		{http.MethodGet, "/lessons/tolerate-a-taint", http.StatusNotFound, `href="/exercises/tolerate-a-taint"`},
		{http.MethodGet, "/nowhere", http.StatusNotFound, "no page at this address"},
		{http.MethodGet, "/static/js", http.StatusNotFound, "no page at this address"},
		{http.MethodGet, "/static/../go.mod", http.StatusNotFound, "no page at this address"},
		{http.MethodPost, ui.ExercisePath(someExercise) + "/open?variant=99", http.StatusNotFound, "no variant 99"},
		{http.MethodPost, ui.ExercisePath(someExercise) + "/open?variant=one", http.StatusBadRequest, "must be a number"},
		{http.MethodPost, ui.ExercisePath(someExercise) + "/check", http.StatusConflict, "start the exercise first"},
		{http.MethodGet, "/lab/files", http.StatusServiceUnavailable, "not running"},
		{http.MethodGet, "/lab/file?path=a%0Ab", http.StatusBadRequest, "control characters"},
	} {
		t.Run(test.path, func(t *testing.T) { s.ask(test.method, test.path).expect(t, test.status, test.want) })
	}
	s.send(http.MethodPut, "/lab/file", `{"text":"`+strings.Repeat("x", maxBodySize)+`"}`, s.admitted(), headers{"Content-Type": "application/json"}).
		expect(t, http.StatusRequestEntityTooLarge, "4 MiB")
}

func (s site) addAttempt(result grader.Result) {
	s.t.Helper()
	encoded, err := json.Marshal(result)
	must(s.t, err)
	must(s.t, s.learner().AddAttempt(s.t.Context(), store.Attempt{
		Exercise: someExercise, Outcome: string(result.Outcome), Score: result.Score, Max: result.Max, Result: encoded, At: time.Now(),
	}))
}

func TestOnlyAGradedAttemptCountsAndOpensTheSolution(t *testing.T) {
	s := newSite(t)
	s.addAttempt(grader.Result{Outcome: grader.CouldNotGrade, Max: 6, Reason: "the cluster died"})
	s.ask(http.MethodGet, ui.ExercisePath(someExercise)).expect(t, http.StatusOK, "Could not grade", "The cluster died.", "!0 / 6", `!id="solution"`)
	s.ask(http.MethodGet, "/").expect(t, http.StatusOK, "!Best ", "Start: ")

	s.addAttempt(grader.Result{Outcome: grader.NotPassed, Score: 2, Max: 6})
	s.ask(http.MethodGet, ui.ExercisePath(someExercise)).expect(t, http.StatusOK, "Not passed", `id="solution"`)
	s.ask(http.MethodGet, "/").expect(t, http.StatusOK, "Best 2 / 6", `id="continue" class="button primary large" href="`+ui.ExercisePath(someExercise))
}

func TestHintsOpenOneAtATime(t *testing.T) {
	s := newSite(t)
	s.ask(http.MethodGet, ui.ExercisePath(someExercise)).expect(t, http.StatusOK, "!Hint 1")
	for _, seen := range []string{"0", "0", "2"} {
		s.ask(http.MethodPost, ui.ExercisePath(someExercise)+"/hints?seen="+seen).expect(t, http.StatusOK, "Hint 1", "!Hint 2")
	}
	s.ask(http.MethodPost, ui.ExercisePath(someExercise)+"/hints?seen=1").expect(t, http.StatusOK, "Hint 2", "!Hint 3")
}

func TestTextStaysText(t *testing.T) {
	s := newSite(t)
	s.addAttempt(grader.Result{Outcome: grader.NotPassed, Checks: []grader.CheckResult{
		{ID: markup, Title: markup, Detail: markup, Look: markup, Outcome: grader.NotPassed},
	}})
	for _, path := range []string{ui.ExercisePath(someExercise), "/search?q=" + url.QueryEscape(markup), "/lessons/" + url.PathEscape(markup)} {
		if got := s.ask(http.MethodGet, path); strings.Contains(got.body, "<img src=x") || !strings.Contains(got.body, "onerror") {
			t.Errorf("%s does not show the text as text", path)
		}
	}
}

func TestEveryLibraryIsServedWithItsLicence(t *testing.T) {
	s := newSite(t)
	var libraries struct{ Imports map[string]string }
	must(t, json.Unmarshal([]byte(ui.ImportMap), &libraries))
	for name, address := range libraries.Imports {
		got := s.ask(http.MethodGet, address)
		if !strings.HasPrefix(got.header.Get("Content-Type"), "text/javascript") {
			t.Errorf("%s is served as %q", name, got.header.Get("Content-Type"))
		}
		s.send(http.MethodGet, address, "", s.admitted(), headers{"If-None-Match": got.header.Get("ETag")}).expect(t, http.StatusNotModified)
	}
	folders, err := fs.Glob(static.Files, "lib/*/*")
	must(t, err)
	for _, file := range folders {
		s.ask(http.MethodGet, "/static/"+path.Dir(file)+"/LICENSE").expect(t, http.StatusOK)
	}
}
