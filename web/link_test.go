package web

import (
	"context"
	"net/http"
	"net/url"
	"regexp"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/ckalab/ckalab/internal/classroom/oidc/oidctest"
	"github.com/ckalab/ckalab/internal/store"
	"github.com/ckalab/ckalab/web/ui"
	"github.com/ckalab/ckalab/web/visit"
)

var drawnFor = regexp.MustCompile(`name="ckalab-sign-in" content="(\w+)"`)

// acceptingLink presses the button of the page that a link opens.
func (s site) acceptingLink(token, replaces string, sets ...headers) reply {
	s.t.Helper()
	return s.send(http.MethodPost, linkRoute, url.Values{"link": {token}, "replaces": {replaces}}.Encode(), append(sets, asBrowser)...)
}

func (s site) cookie() headers { return headers{"Cookie": s.admitted()["Cookie"]} }

// connected opens a socket, and returns a function that fails unless the server ends it.
func (s site) connected() (awaitEnd func()) {
	s.t.Helper()
	ctx, cancel := context.WithTimeout(s.t.Context(), time.Minute)
	socket, _, err := websocket.Dial(ctx, "ws://"+s.host+"/class/notices?key="+s.who.Key, //nolint:bodyclose // Dial does
		&websocket.DialOptions{HTTPHeader: http.Header{"Cookie": {s.admitted()["Cookie"]}}})
	must(s.t, err)
	return func() {
		s.t.Helper()
		defer cancel()
		for err == nil {
			_, _, err = socket.Read(ctx)
		}
		must(s.t, ctx.Err())
	}
}

func (r reply) signsNobodyIn(t *testing.T) reply {
	t.Helper()
	if r.header.Get("Set-Cookie") != "" || handedKey.MatchString(r.body) {
		t.Errorf("the reply signs the browser in: %s", r.header.Get("Set-Cookie"))
	}
	return r
}

func TestFetchingALinkJoinsNobody(t *testing.T) {
	teacher := newClassroom(t)
	members, err := teacher.options.Store.Enrol(t.Context(), store.Member{Name: "Ada"})
	must(t, err)
	ada := teacher
	ada.who = store.SignIn{Learner: members[0].ID}
	for _, accept := range []string{"text/html", "*/*", ""} {
		teacher.send(http.MethodGet, "/?token="+ada.link(), "", headers{"Accept": accept}).signsNobodyIn(t).expect(t, http.StatusOK, "Ada", linkRoute)
		teacher.send(http.MethodHead, "/?token="+ada.link(), "", headers{"Accept": accept}).signsNobodyIn(t)
	}
	teacher.send(http.MethodGet, "/search?q=taint&token="+ada.link(), "").signsNobodyIn(t).expect(t, http.StatusOK, "/lessons/")
	teacher.ask(http.MethodGet, accessPath).expect(t, http.StatusOK, "Not yet joined")
	teacher.acceptingLink("", "").signsNobodyIn(t).expect(t, http.StatusUnauthorized)
	teacher.after(teacher.acceptingLink(ada.link(), "")).ask(http.MethodGet, "/").expect(t, http.StatusOK, "Ada")
}

func TestASignInIsReplacedOnlyAfterAskingAndThenEnds(t *testing.T) {
	teacher := newClassroom(t)
	ada, bob := teacher.signIn("Ada"), teacher.signIn("Bob")
	joining := func(name string) func(site, string) reply {
		return func(first site, agreed string) reply {
			form := url.Values{"code": {teacher.code()}, "name": {name}, "replaces": {agreed}}
			return first.send(http.MethodPost, joinRoute, form.Encode(), asBrowser, first.cookie())
		}
	}
	following := func(token string) func(site, string) reply {
		return func(first site, agreed string) reply { return first.acceptingLink(token, agreed, first.cookie()) }
	}
	for name, test := range map[string]struct {
		first  site
		page   string
		answer func(first site, agreed string) reply
	}{
		"a learner by a link":         {ada, "/?token=" + bob.link(), following(bob.link())},
		"a learner by the code":       {ada, joinRoute, joining("Grace")},
		"a learner by the teacher":    {ada, "/teacher?token=" + testToken, following(testToken)},
		"a learner by the first link": {ada, "/teacher?token=" + teacher.guard.ticket, following(teacher.guard.ticket)},
		"the teacher by a link":       {teacher, "/?token=" + bob.link(), following(bob.link())},
		"the teacher by the code":     {teacher, joinRoute, joining("Alan")},
	} {
		t.Run(name, func(t *testing.T) {
			first := test.first.anotherBrowser()
			first.t = t
			oldTab := drawnFor.FindStringSubmatch(first.ask(http.MethodGet, "/").body)[1]
			awaitSocketEnd, awaitStreamEnd := first.connected(), first.listening("/lab/events?lesson="+someLesson)

			first.ask(http.MethodGet, test.page).signsNobodyIn(t).expect(t, http.StatusOK, "already signed in as", first.who.Name, oldTab)
			test.answer(first, "").signsNobodyIn(t).expect(t, http.StatusConflict, "already signed in as", oldTab)
			first.send(http.MethodGet, "/about", "", first.admitted(), headers{signInHeader: oldTab}).expect(t, http.StatusOK)

			second := first.after(test.answer(first, oldTab))
			awaitSocketEnd()
			awaitStreamEnd()
			first.ask(http.MethodGet, "/about").expect(t, http.StatusUnauthorized)
			second.ask(http.MethodGet, "/about").expect(t, http.StatusOK)
			test.first.ask(http.MethodGet, "/about").expect(t, http.StatusOK)

			// The old tab now sends the second person's cookie and key.
			for _, route := range teacher.echo.Routes() {
				if path := routeParameter.ReplaceAllString(route.Path, "x"); mayUse(route.Path) != visit.RoleAnyone {
					second.send(route.Method, path, "", second.admitted(), headers{signInHeader: oldTab}).expect(t, http.StatusUnauthorized, "newer sign-in")
					second.send(route.Method, path+"?sign-in="+oldTab, "", second.admitted()).expect(t, http.StatusUnauthorized)
				}
			}
		})
	}
	teacher.acceptingLink(teacher.guard.ticket, "").expect(t, http.StatusUnauthorized)
}

func TestTheTeachersSignOutEndsThatBrowserAlone(t *testing.T) {
	teacher := newClassroom(t)
	browser := teacher.after(teacher.send(http.MethodGet, "/teacher?token="+testToken, "", asBrowser))
	awaitEnd := browser.listening("/teacher/events")
	browser.post("/sign-out", nil).expect(t, http.StatusNoContent)
	awaitEnd()
	browser.ask(http.MethodGet, "/teacher").expect(t, http.StatusUnauthorized)
	teacher.ask(http.MethodGet, "/teacher").expect(t, http.StatusOK)

	restarted := newClassroom(t, storeOf(teacher))
	for who, want := range map[store.SignIn]int{browser.who: http.StatusUnauthorized, teacher.who: http.StatusOK} {
		restarted.who = who
		restarted.ask(http.MethodGet, "/teacher").expect(t, want)
	}
}

func TestAScriptWithTheTokenNeedsNoSignIn(t *testing.T) {
	teacher := newClassroom(t)
	for _, path := range []string{"/", "/about", "/search?q=taint&", metricsRoute, ui.LessonPath(someLesson), ui.ExercisePath(someExercise), "/teacher/gradebook.csv"} {
		address, err := url.Parse(path)
		must(t, err)
		address.RawQuery += "token=" + testToken
		for _, accept := range []string{"", "text/html"} {
			teacher.send(http.MethodGet, address.String(), "", headers{"Accept": accept}).expect(t, http.StatusOK, "!"+linkRoute)
		}
	}
	teacher.send(http.MethodGet, "/teacher?token="+testToken, "", teacher.signIn("Ada").cookie()).signsNobodyIn(t).expect(t, http.StatusOK, "Gradebook")
}

func TestTheOldestOfTooManySignInsLosesItsSockets(t *testing.T) {
	oldest := newClassroom(t).signIn("Ada")
	awaitEnd := oldest.connected()
	for range store.MaxSignIns {
		oldest.after(oldest.acceptingLink(oldest.link(), ""))
	}
	awaitEnd()
}

func TestASchoolAccountReplacesASignInOnlyAfterAsking(t *testing.T) {
	provider := oidctest.Start(t)
	provider.Register(t, "http://"+schoolHost)
	s := newSchool(t, provider, nil)
	for _, first := range []site{s.enter(claims("1", "Ada", "", aStudent)), s.anotherBrowser()} {
		awaitEnd, id := first.connected(), visit.SignInID(first.who)
		arrive := func(query string) reply {
			begun, cookies := s.open(signInRoute+query, ""), first.admitted()["Cookie"]
			for _, cookie := range (&http.Response{Header: begun.header}).Cookies() {
				cookies += "; " + cookie.Name + "=" + cookie.Value
			}
			return s.open(provider.LogIn(t, begun.header.Get("Location"), claims("2", "Bob", "", aStudent)), cookies)
		}
		arrive("").signsNobodyIn(t).expect(t, http.StatusConflict, "already signed in as", "replaces="+id)
		first.ask(http.MethodGet, "/about").expect(t, http.StatusOK)
		s.after(arrive("?replaces=" + id))
		awaitEnd()
		first.ask(http.MethodGet, "/about").expect(t, http.StatusUnauthorized)
	}
}

func TestANameLikeOneInTheClassIsNotAddedUnasked(t *testing.T) {
	teacher := newClassroom(t)
	teacher.importing("name,email\nZoë Müller,zoe@example.org\n").expect(t, http.StatusOK)
	join := func(name, different string) reply {
		return teacher.send(http.MethodPost, joinRoute, url.Values{"code": {teacher.code()}, "name": {name}, "different": {different}}.Encode(), asBrowser)
	}
	teacher.tryJoining("wrong", "Zoe Muller", "").expect(t, http.StatusForbidden, "!very like")
	join("Zoe Muller", "").signsNobodyIn(t).expect(t, http.StatusConflict, "very like yours", "personal link", `name="different"`, "!Zoë")
	join("Zoe@example.org", "").signsNobodyIn(t).expect(t, http.StatusConflict, "very like yours")
	join("Zoe Mueller", "Zoe Muller").signsNobodyIn(t).expect(t, http.StatusConflict)
	join("Zoë Müller", "Zoë Müller").signsNobodyIn(t).expect(t, http.StatusConflict, "of that name")
	teacher.ask(http.MethodGet, accessPath).expect(t, http.StatusOK, "!Zoe M")
	teacher.after(join("Zoe Muller", "Zoe Muller"))
}
