package web

import (
	"errors"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/ckalab/ckalab/grader"
	"github.com/ckalab/ckalab/web/ui"
)

func TestATeacherMergesTwoLearners(t *testing.T) {
	teacher := newClassroom(t)
	from, into := teacher.signIn("Zoe Muller"), teacher.signIn("Zoë Müller")
	merge := func(id string) reply {
		return teacher.post(accessPath+"/learners/"+from.who.Learner+"/merge", url.Values{"into": {id}})
	}
	home := func(of site, name string) string {
		return filepath.Join(teacher.options.Pool.Home(of.who.Learner), name)
	}
	from.addAttempt(grader.Result{Outcome: grader.Passed, Score: 6, Max: 6})
	from.post(ui.LessonPath(someLesson)+"/finished", nil).expect(t, http.StatusOK)
	into.post("/exam", planForm("1", "600", "66")).expect(t, http.StatusNoContent)
	outside := t.TempDir()
	must(t, errors.Join(
		os.WriteFile(home(from, "pod.yaml"), []byte("only here"), 0o600),
		os.WriteFile(home(from, "notes"), []byte("first"), 0o600), os.WriteFile(home(into, "notes"), []byte("second"), 0o600),
		os.Mkdir(home(from, "work"), 0o700), os.WriteFile(home(from, "work/a"), []byte("deep"), 0o600), os.Symlink(outside, home(into, "work")),
	))
	teacher.ask(http.MethodGet, accessPath).expect(t, http.StatusOK, "May be the same person as")
	teacher.ask(http.MethodGet, "/teacher/gradebook.csv").expect(t, http.StatusOK, "Zoe Muller")

	merge(from.who.Learner).expect(t, http.StatusUnprocessableEntity, "two different")
	merge(ownerID).expect(t, http.StatusNotFound)
	merge(into.who.Learner).expect(t, http.StatusConflict, "taking an exam")
	into.post("/exam/hand-in", nil).expect(t, http.StatusNoContent)
	into.awaitResult()

	awaitEnd, oldLink := from.connected(), from.link()
	got := merge(into.who.Learner)
	got.expect(t, http.StatusOK, "now has all the work", "~/merged-")
	awaitEnd()
	aside := regexp.MustCompile(`merged-\w+`).FindString(got.body)
	for name, want := range map[string]string{"pod.yaml": "only here", "notes": "second", aside + "/notes": "first", aside + "/work/a": "deep"} {
		if text, err := os.ReadFile(home(into, name)); string(text) != want {
			t.Errorf("%s holds %q (%v), want %q", name, text, err, want)
		}
	}
	if _, err := os.Stat(home(from, "..")); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("the directory of the learner that went: %v", err)
	}
	row, err := teacher.books.RowOf(t.Context(), into.who.Learner)
	must(t, err)
	if total := row.Total(teacher.options.Course.Exercises); total.Passed != 1 {
		t.Errorf("the gradebook has %+v", total)
	}
	teacher.ask(http.MethodGet, "/teacher/gradebook.csv").expect(t, http.StatusOK, "Zoë Müller", "!Zoe Muller")
	from.ask(http.MethodGet, "/").expect(t, http.StatusOK, "Zoë Müller", "Continue: ")
	teacher.acceptingLink(oldLink, "").expect(t, http.StatusUnauthorized)
	merge(into.who.Learner).expect(t, http.StatusNotFound)
}
