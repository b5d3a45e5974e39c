package web

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/ckalab/ckalab/grader"
	"github.com/ckalab/ckalab/web/ui"
	"github.com/ckalab/ckalab/web/visit"
)

// mayUse is the rule that routes.go is held to, by a route's path alone.
func mayUse(path string) visit.Role {
	switch {
	case slices.Contains([]string{healthRoute, joinRoute, linkRoute, "/static/*", signInRoute, callbackRoute, signedOutRoute}, path):
		return visit.RoleAnyone
	case path == metricsRoute, strings.HasPrefix(path, "/teacher"):
		return visit.RoleTeacher
	}
	return visit.RoleLearner
}

func (r reply) refused() bool {
	return r.status == http.StatusUnauthorized || r.status == http.StatusForbidden
}

func TestWhoMayUseEachRouteOfAClassroom(t *testing.T) {
	teacher := newClassroom(t)
	ada, other, revoked := teacher.signIn("Ada"), teacher.signIn("Other"), teacher.signIn("Revoked")
	oldLink := revoked.link()
	teacher.post(accessPath+"/learners/"+revoked.who.Learner+"/revoke", nil).expect(t, http.StatusNoContent)
	nobody := headers{"Cookie": "", keyHeader: ""}
	socket := headers{"Connection": "Upgrade", "Upgrade": "websocket", "Sec-WebSocket-Version": "13", "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA=="}

	routes := teacher.echo.Routes()
	if len(routes) < 50 {
		t.Fatalf("only %d routes were found", len(routes))
	}
	for _, route := range routes {
		needs := teacher.guard.roles[route.Method+" "+route.Path]
		if want := mayUse(route.Path); needs != want {
			t.Errorf("%s %s has the role %s, want %s", route.Method, route.Path, needs, want)
			continue
		}
		// A learner's real ID stands wherever one may, so that only the role can be why it is refused.
		path := routeParameter.ReplaceAllString(route.Path, other.who.Learner)
		expect := func(who string, want int, query string, sets ...headers) {
			t.Helper()
			for _, kind := range []headers{{}, socket} {
				if got := teacher.send(route.Method, path+query, "", append(sets, kind)...); got.status != want || got.header.Get("Set-Cookie") != "" && query == "" {
					t.Errorf("%s %s as %s: got status %d, want %d", route.Method, route.Path, who, got.status, want)
				}
			}
		}
		expect("another site", http.StatusForbidden, "", teacher.admitted(), headers{"Origin": "http://elsewhere.test"})
		expect("another Host", http.StatusForbidden, "", teacher.admitted(), headers{"Host": "elsewhere.test", "Origin": ""})
		if needs == visit.RoleAnyone {
			continue
		}
		expect("a stranger", http.StatusUnauthorized, "", nobody)
		expect("a revoked browser", http.StatusUnauthorized, "", revoked.admitted())
		expect("a revoked link", http.StatusUnauthorized, "?token="+oldLink, ada.admitted())
		expect("a key alone", http.StatusUnauthorized, "", teacher.admitted(), headers{"Cookie": ""})
		if route.Path != metricsRoute {
			expect("a scraper", http.StatusUnauthorized, "?token="+teacher.MetricsToken(), headers{"Authorization": "Bearer " + teacher.MetricsToken()})
		}
		if route.Method != http.MethodGet {
			expect("a cookie with another's key", http.StatusUnauthorized, "", teacher.admitted(), headers{keyHeader: ada.who.Key})
		}
		allowed := []site{teacher.anotherBrowser()}
		if needs == visit.RoleTeacher {
			expect("a learner", http.StatusForbidden, "", ada.admitted())
			expect("the learner that it names", http.StatusForbidden, "", other.admitted())
			expect("a learner's link", http.StatusForbidden, "?token="+ada.link(), ada.admitted())
		} else {
			allowed = append(allowed, ada.anotherBrowser()) // one route signs it out
		}
		for _, s := range allowed {
			if got := s.send(route.Method, routeParameter.ReplaceAllString(route.Path, "x"), "", s.admitted()); got.refused() {
				t.Errorf("%s %s refuses %s: %s", route.Method, route.Path, s.who.Name, got.body)
			}
			if route.Path == "/sign-out" {
				s.ask(http.MethodGet, "/about").expect(t, http.StatusUnauthorized)
			}
		}
		ada = ada.anotherBrowser() // or hers would become the oldest of too many
	}
}

func TestSelfStudyHasNoRouteOfAClass(t *testing.T) {
	s := newSite(t)
	for _, route := range s.echo.Routes() {
		needs := s.guard.roles[route.Method+" "+route.Path]
		if route.Path != healthRoute && needs != visit.RoleLearner || route.Path == joinRoute || strings.HasPrefix(route.Path, "/teacher") {
			t.Errorf("%s %s is there, with the role %s", route.Method, route.Path, needs)
		}
	}
	// The directory may have served a class before.
	s.signIn("Ada").ask(http.MethodGet, "/").expect(t, http.StatusUnauthorized)
}

func TestALearnerReachesNothingOfAnother(t *testing.T) {
	teacher := newClassroom(t)
	ada, eve := teacher.signIn("Ada Lovelace"), teacher.signIn("Eve")
	ada.addAttempt(grader.Result{Outcome: grader.CouldNotGrade, Max: 6, Reason: "a mark of Ada's"})
	ada.post(ui.ExercisePath(someExercise)+"/open?variant=1", nil).expect(t, http.StatusNoContent)
	ada.ask(http.MethodGet, ui.ExercisePath(someExercise)).expect(t, http.StatusOK, "mark of Ada", "Ada Lovelace")
	hers := ada.workspace().State()

	id := ada.who.Learner
	naming := "?learner=" + id + "&id=" + id + "&lab=" + hers.Lab + "&discard=" + hers.Lab + "&exercise=" + someExercise + "&finished=true"
	for _, route := range teacher.echo.Routes() {
		for _, parameter := range []string{someExercise, someLesson, id} {
			if route.Path == "/sign-out" || parameter != id && !strings.Contains(route.Path, ":") {
				continue
			}
			got := eve.send(route.Method, routeParameter.ReplaceAllString(route.Path, parameter)+naming, "", eve.admitted())
			for _, secret := range []string{"mark of Ada", "Lovelace", hers.Lab, ada.who.Key, ada.link()} {
				if strings.Contains(got.body, secret) {
					t.Errorf("%s %s shows Eve %q", route.Method, route.Path, secret)
				}
			}
		}
	}

	if now := ada.workspace().State(); now.Lab != hers.Lab || now.Work != hers.Work {
		t.Errorf("Ada's lab was %+v, and is %+v", hers, now)
	}
	for s, want := range map[*site]int{&ada: 0, &eve: 1} {
		help, err := s.learner().Help(t.Context(), someExercise)
		hints := help.Opened
		must(t, err)
		lessons, err := s.learner().Lessons(t.Context())
		must(t, err)
		if hints != want || len(lessons) != want {
			t.Errorf("%s has %d hints and %d lessons open, want %d", s.who.Name, hints, len(lessons), want)
		}
	}
}
