package web

import (
	"context"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ckalab/ckalab/internal/classroom/oidc"
	"github.com/ckalab/ckalab/internal/classroom/oidc/oidctest"
	"github.com/ckalab/ckalab/internal/classroom/roster"
	"github.com/ckalab/ckalab/internal/store"
	"github.com/ckalab/ckalab/web/ui"
)

func aLearnerIsTheirSubject(t *testing.T, provider *oidctest.Provider) {
	s := newSchool(t, provider, nil)
	ada := s.enter(claims("1", "Ada <i>Byron", "byron@example.org", verified+aStudent))
	ada.post(ui.LessonPath(someLesson)+"/finished", nil).expect(t, http.StatusOK)
	ada.ask(http.MethodGet, "/teacher").expect(t, http.StatusForbidden, "not marked", "Ada &lt;i&gt;Byron")

	again := s.enter(claims("1", "Ada Lovelace", "ada@example.org", verified+aStudent))
	again.ask(http.MethodGet, "/").expect(t, http.StatusOK, "Ada Lovelace", "Continue: ")
	if got := s.member(ada); again.who.Learner != got.ID || got.Email != "ada@example.org" || got.SignIns != 2 {
		t.Errorf("after a change of name and email she is %+v", got)
	}
	if twin := s.member(s.enter(claims("2", "Ada Lovelace", "ada@example.org", verified+aStudent))); twin.ID == ada.who.Learner || twin.Email != "" {
		t.Errorf("another account with her name and email is %+v", twin)
	}

	s.post(accessOf(s.member(ada), "name"), url.Values{"name": {"Ada King"}}).expect(t, http.StatusNoContent)
	s.enter(claims("1", "Anything", "", aStudent)).ask(http.MethodGet, "/about").expect(t, http.StatusOK, "Ada King")

	s.post(accessOf(s.member(ada), "unlink"), nil).expect(t, http.StatusNoContent)
	ada.ask(http.MethodGet, "/about").expect(t, http.StatusUnauthorized)
	if s.enter(claims("3", "Ada", "ada@example.org", verified)).who.Learner != ada.who.Learner {
		t.Error("her new account did not get her work")
	}

	s.ask(http.MethodDelete, learnerPath(ada.who.Learner)).expect(t, http.StatusNoContent)
	s.try(claims("3", "Ada", "ada@example.org", verified)).expect(t, http.StatusForbidden)
	s.enter(claims("3", "Ada", "ada@example.org", verified+aStudent)).ask(http.MethodGet, "/").expect(t, http.StatusOK, "!Continue: ")
}

func onlyAVerifiedEmailTakesARow(t *testing.T, provider *oidctest.Provider) {
	s := newSchool(t, provider, nil)
	early := s.enter(claims("1", "Grace Hopper", "grace@example.org", aStudent))
	s.enter(claims("2", "Alan", "alan@example.org", verified+aTeacher))
	s.importing("name,email,id\nAda Lovelace,Ada@Example.org,1815\nGrace Hopper,grace@example.org,1906\nAlan Turing,alan@example.org,\n").
		expect(t, http.StatusOK, "2 added, 1 updated")
	s.ask(http.MethodGet, accessPath).expect(t, http.StatusOK, "No account yet")

	s.try(claims("3", "Ada Lovelace", "ada@example.org", `,"email_verified":false`)).expect(t, http.StatusForbidden, "ask your teacher to add you", "anew=true")
	for _, got := range []store.Member{s.member(early), s.member(s.enter(claims("3", "Ada Lovelace", "ada@example.org", aStudent)))} {
		if got.Number+got.Email != "" {
			t.Errorf("a name or an unverified email got %+v", got)
		}
	}
	if ada := s.member(s.enter(claims("4", "ada42", "ada@example.org", verified))); ada.Number != "1815" || ada.Name != "Ada Lovelace" {
		t.Errorf("a verified email got %+v", ada)
	}
	s.try(claims("5", "Ada Lovelace", "ada@example.org", verified)).expect(t, http.StatusForbidden)
}

// listening opens a stream, and returns a function that fails unless it is ended.
func (s site) listening(path string) (awaitEnd func()) {
	s.t.Helper()
	ctx, cancel := context.WithTimeout(s.t.Context(), time.Minute)
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+s.host+path, nil)
	must(s.t, err)
	request.Header.Set("Cookie", s.admitted()["Cookie"])
	stream, err := http.DefaultClient.Do(request) //nolint:bodyclose // awaitEnd does
	must(s.t, err)
	return func() {
		s.t.Helper()
		defer cancel()
		defer func() { _ = stream.Body.Close() }()
		_, _ = io.Copy(io.Discard, stream.Body)
		must(s.t, ctx.Err())
	}
}

func theRulesAreAppliedEachTime(t *testing.T, provider *oidctest.Provider) {
	s := newSchool(t, provider, func(config *oidc.Config) { config.Allow = allowing(t, "groups=students") })
	asLearner := s.enter(claims("1", "Grace Hopper", "", aStudent))
	asTeacher := s.enter(claims("1", "Grace Hopper", "", aTeacher))
	asLearner.ask(http.MethodGet, "/teacher").expect(t, http.StatusUnauthorized)
	asTeacher.ask(http.MethodGet, "/teacher/gradebook.csv").expect(t, http.StatusOK, "!Grace")
	asTeacher.ask(http.MethodGet, accessPath).expect(t, http.StatusOK, "teachers-title", learnerPath(asTeacher.who.Learner))
	for _, page := range []string{"", "/export"} {
		s.ask(http.MethodGet, learnerPath(asTeacher.who.Learner)+page).expect(t, http.StatusOK)
	}
	if other := s.enter(claims("2", "Alan", "", aTeacher)); other.workspace() == asTeacher.workspace() || other.workspace() == s.workspace() {
		t.Error("teachers share a lab")
	}

	awaitEnd := asTeacher.listening("/teacher/events")
	asLearner = s.enter(claims("1", "Grace Hopper", "", aStudent))
	awaitEnd()
	asTeacher.ask(http.MethodGet, "/teacher").expect(t, http.StatusUnauthorized)
	asLearner.ask(http.MethodGet, "/teacher").expect(t, http.StatusForbidden)

	s.try(claims("1", "Grace Hopper", "", "")).expect(t, http.StatusForbidden, "not one that this class lets in", "!ckalab-key")
	asLearner.ask(http.MethodGet, "/about").expect(t, http.StatusUnauthorized)
	s.ask(http.MethodGet, "/teacher/gradebook.csv").expect(t, http.StatusOK, "Grace")
}

func aSignInRunsOut(t *testing.T, provider *oidctest.Provider) {
	s := newSchool(t, provider, nil)
	inExam := s.enter(claims("1", "Ada", "", aStudent))
	inExam.post("/exam", planForm("1", "600", "66")).expect(t, http.StatusNoContent)
	teacher := s.enter(claims("2", "Grace", "", aTeacher))
	s.pass(teacher.who.Expires.Sub(s.guard.school.Now()) - time.Second)
	teacher.listening("/teacher/events")()
	s.pass(time.Second)
	teacher.ask(http.MethodGet, accessPath).expect(t, http.StatusUnauthorized, "/sign-in?next=%2Fteacher%2Faccess")
	teacher.post("/lab/wake", nil).expect(t, http.StatusUnauthorized, "school account", "!class code")

	inExam.post("/exam/hand-in", nil).expect(t, http.StatusNoContent)
	inExam.awaitResult()
	inExam.ask(http.MethodGet, "/about").expect(t, http.StatusUnauthorized)
}

func theProviderIsTheOneWayIn(t *testing.T, provider *oidctest.Provider) {
	before := newClassroom(t)
	ada, code := before.signIn("Ada Lovelace"), before.code()
	ada.post(ui.LessonPath(someLesson)+"/finished", nil).expect(t, http.StatusOK)
	before.importing("name,email\nAda Lovelace,ada@example.org\n").expect(t, http.StatusOK, "1 updated")

	s := newSchool(t, provider, nil, storeOf(before))
	for route, needs := range s.guard.roles {
		if _, path, _ := strings.Cut(route, " "); needs != mayUse(path) {
			t.Errorf("%s has the role %s", route, needs)
		}
	}
	s.open("/", s.guard.cookieName+"="+ada.who.Cookie).expect(t, http.StatusUnauthorized, "school account", "!Class code")
	s.open("/?token="+ada.link(), "").expect(t, http.StatusUnauthorized, "does not sign you in", "!"+ada.link())
	s.tryJoining(code, "Eve", "").expect(t, http.StatusConflict, "no class code")
	s.ask(http.MethodGet, accessPath+"/links.csv").expect(t, http.StatusConflict)
	s.open(accessPath+"?token="+testToken, "").expect(t, http.StatusOK, "School accounts", "!"+code, "!links.csv")
	s.enter(claims("1", "Ada", "ada@example.org", verified)).ask(http.MethodGet, "/").expect(t, http.StatusOK, "Continue: ")

	teacher := s.enter(claims("2", "Grace", "", aTeacher))
	before.send(http.MethodGet, "/teacher", "", headers{"Cookie": before.guard.cookieName + "=" + teacher.who.Cookie}).expect(t, http.StatusUnauthorized)
	before.send(http.MethodGet, "/teacher?token="+teacher.link(), "").expect(t, http.StatusForbidden)
}

func aFullClassStillTakesATeacher(t *testing.T, provider *oidctest.Provider) {
	s := newSchool(t, provider, nil)
	_, err := s.options.Store.Enrol(t.Context(), slices.Repeat([]store.Member{{Name: "Somebody"}}, roster.MaxLearners)...)
	must(t, err)
	s.try(claims("1", "Ada", "", aStudent)).expect(t, http.StatusConflict, "class is full")
	s.enter(claims("2", "Grace", "", aTeacher))
}
