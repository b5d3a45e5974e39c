package web

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/ckalab/ckalab/internal/pool/workspace"
	"github.com/ckalab/ckalab/internal/store"
	"github.com/ckalab/ckalab/web/visit"
)

func planForm(tasks, minutes, mark string) url.Values {
	return url.Values{"tasks": {tasks}, "minutes": {minutes}, "mark": {mark}}
}

func (s site) awaitResult() {
	for _, changed, running := s.exams.Watch(s.who.Learner); running; _, changed, running = s.exams.Watch(s.who.Learner) {
		<-changed
	}
}

func TestAnExamClosesWhateverWouldHelp(t *testing.T) {
	s := newSite(t)
	own := store.Lab{ID: "lab-AAAAAAAAAA", Provider: "plain", Work: store.Work{Profile: "kubeadm", Exercise: "taint-a-node"}, Use: store.InProgress}
	must(t, s.learner().SaveLab(t.Context(), own))
	s.ask(http.MethodGet, "/exam").expect(t, http.StatusOK, "Your lab holds work in progress", `value="120"`, `value="66"`, "!other labs run on")
	for cause, form := range map[string]url.Values{
		"must be a whole number": planForm("two", "10", "66"),
		"choose from 1 to":       planForm("999", "10", "66"),
		"from 1 to 600 minutes":  planForm("2", "0", "66"),
		"from 1 to 100 per cent": planForm("2", "10", "101"),
	} {
		s.post("/exam", form).expect(t, http.StatusBadRequest, cause)
	}
	s.post("/exam", planForm(" 2 ", "10", "66")).expect(t, http.StatusNoContent)
	s.post("/exam", planForm("2", "10", "66")).expect(t, http.StatusConflict, "You are in an exam")

	for route, needs := range s.guard.roles {
		method, path, _ := strings.Cut(route, " ")
		aid := path == "/" || strings.HasPrefix(path, "/exam/reports")
		for _, start := range []string{"/search", "/lessons", "/exercises", "/lab/map", "/lab/nodes", "/lab/re", "/lab/events"} {
			aid = aid || strings.HasPrefix(path, start)
		}
		if aid && needs == visit.RoleLearner {
			s.send(method, strings.ReplaceAll(path, ":id", "taint-a-node"), "", s.admitted()).expect(t, http.StatusConflict, "You are in an exam")
		}
	}
	if to := s.ask(http.MethodGet, "/exercises/taint-a-node").header.Get("Location"); to != "/exam" {
		t.Errorf("an exercise's page leads to %q", to)
	}
	s.ask(http.MethodGet, "/static/NoExecute").expect(t, http.StatusNotFound, "!You may be looking for")
	s.post("/exam/tasks/3/open", nil).expect(t, http.StatusBadRequest, "choose from 1 to 2")
	s.post("/exam/tasks/2/open", nil).expect(t, http.StatusNoContent)
	s.ask(http.MethodGet, "/exam").expect(t, http.StatusOK, "Task 2 of 2", "!Cluster map", "!Check my work", "!Show hint")

	s.post("/exam/hand-in", nil).expect(t, http.StatusNoContent)
	s.awaitResult()
	s.ask(http.MethodGet, "/exam/reports/1").expect(t, http.StatusOK, "Not passed", "By topic", "Lessons to revisit", "You did not work on this task")
	s.post("/exam/tasks/1/open", nil).expect(t, http.StatusConflict, "has ended")
	if state := s.workspace().State(); state.Lab != own.ID || state.Use != store.InProgress || state.Phase != workspace.Asleep {
		t.Errorf("the learner's own lab came back as %+v", state)
	}
}

func TestTheTeacherSetsAnExam(t *testing.T) {
	teacher := newClassroom(t)
	ada, ben := teacher.signIn("Ada"), teacher.signIn("Ben")
	form := planForm("3", "30", "50")
	form.Set("title", "<b>Week 3</b>")
	teacher.post("/teacher/exams", form).expect(t, http.StatusNoContent)
	adas := "/teacher/exams/1/learners/" + ada.who.Learner
	teacher.post(adas+"/extra", url.Values{"minutes": {"-5"}}).expect(t, http.StatusBadRequest, "from 0 to 600")
	teacher.post("/teacher/exams/1/learners/nobody/extra", url.Values{"minutes": {"5"}}).expect(t, http.StatusNotFound)
	teacher.post(adas+"/extra", url.Values{"minutes": {"15"}}).expect(t, http.StatusNoContent)
	ada.ask(http.MethodGet, "/exam").expect(t, http.StatusOK, "&lt;b&gt;Week 3", "15 min extra")
	ben.ask(http.MethodGet, "/exam").expect(t, http.StatusOK, "3 tasks · 30 min", "!min extra")

	ada.post("/exam/class/1", nil).expect(t, http.StatusNoContent)
	teacher.ask(http.MethodGet, "/teacher/exams/1").expect(t, http.StatusOK, "45 min left", "Clock stopped", "Not started")
	teacher.ask(http.MethodGet, "/teacher/exams/reports/1").expect(t, http.StatusNotFound)
	teacher.ask(http.MethodDelete, "/teacher/exams/1").expect(t, http.StatusConflict, "close it instead")
	ben.ask(http.MethodGet, "/").expect(t, http.StatusOK)
	teacher.post(adas+"/end", nil).expect(t, http.StatusNoContent)
	ada.awaitResult()
	teacher.ask(http.MethodGet, "/teacher/exams").expect(t, http.StatusOK, "1 of 2")
	teacher.ask(http.MethodGet, "/teacher/exams/reports/1").expect(t, http.StatusOK, "Ada", "Ended by the teacher")
	ben.ask(http.MethodGet, "/exam/reports/1").expect(t, http.StatusNotFound)

	// Erasing a learner ends their exam too.
	ben.post("/exam/class/1", nil).expect(t, http.StatusNoContent)
	teacher.ask(http.MethodDelete, "/teacher/learners/"+ben.who.Learner).expect(t, http.StatusNoContent)
	ben.awaitResult()
	if results, err := teacher.options.Store.ExamResults(t.Context()); err != nil || len(results) != 1 {
		t.Errorf("there are %d results (%v)", len(results), err)
	}
}
