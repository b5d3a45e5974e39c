package web

import (
	"bytes"
	"context"
	"io"
	"log/slog"
	"net/http"
	"net/netip"
	"net/url"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/ckalab/ckalab/internal/classroom/classcode"
	"github.com/ckalab/ckalab/internal/classroom/roster"
	"github.com/ckalab/ckalab/internal/pool"
	"github.com/ckalab/ckalab/internal/store"
	"github.com/ckalab/ckalab/web/ui"
)

var (
	handedKey = regexp.MustCompile(`name="ckalab-key" content="(\w+)"`)
	asBrowser = headers{"Content-Type": "application/x-www-form-urlencoded", "Accept": "text/html"}
)

// link is the token of the learner's personal link.
func (s site) link() string {
	s.t.Helper()
	links, err := s.options.Store.Links(s.t.Context())
	must(s.t, err)
	return links[s.who.Learner]
}

func (s site) anotherBrowser() site {
	s.t.Helper()
	if s.who.Learner == ownerID {
		s.who = s.guard.newOwnerSignIn()
		return s
	}
	var err error
	s.who, err = s.options.Store.SignIn(s.t.Context(), store.Member{ID: s.who.Learner, Name: s.who.Name}, time.Now())
	must(s.t, err)
	return s
}

func (s site) code() string {
	s.t.Helper()
	code, err := s.OpenClass(s.t.Context())
	must(s.t, err)
	return code.Code
}

func (s site) tryJoining(code, name, form string, sets ...headers) reply {
	s.t.Helper()
	return s.send(http.MethodPost, joinRoute, url.Values{"code": {code}, "name": {name}, "form": {form}}.Encode(), append(sets, asBrowser)...)
}

// after is the site as the browser that got this reply sees it.
func (s site) after(got reply) site {
	s.t.Helper()
	cookie, err := http.ParseSetCookie(got.header.Get("Set-Cookie"))
	key := handedKey.FindStringSubmatch(got.body)
	if got.status != http.StatusOK || err != nil || key == nil {
		s.t.Fatalf("the browser was not signed in: status %d, %v", got.status, err)
	}
	s.who, err = s.guard.byCookie(&http.Request{Header: http.Header{"Cookie": {cookie.Name + "=" + cookie.Value}}})
	must(s.t, err)
	s.who.Key = key[1]
	return s
}

func TestGettingIn(t *testing.T) {
	var logged lockedBuffer
	teacher := newClassroom(t, func(options *Options, _ *pool.Options) {
		options.Log = slog.New(slog.NewJSONHandler(&logged, &slog.HandlerOptions{Level: slog.LevelDebug}))
	})
	code := teacher.code()
	teacher.send(http.MethodGet, "/", "", asBrowser).expect(t, http.StatusUnauthorized, "Join the class", "!"+code)
	teacher.ask(http.MethodGet, accessPath).expect(t, http.StatusOK, code, teacher.JoinURL())

	ada := teacher.after(teacher.tryJoining(" "+strings.ToLower(strings.ReplaceAll(code, "-", " ")), " Ada  <i>Lovelace", "first"))
	ada.ask(http.MethodGet, "/").expect(t, http.StatusOK, "Ada &lt;i&gt;Lovelace", "!<i>", "!"+ada.who.Key)
	ada.post(ui.LessonPath(someLesson)+"/finished", nil).expect(t, http.StatusOK)
	secrets := []string{code, testToken, ada.who.Cookie, ada.who.Key, ada.link(), "Lovelace"}

	t.Run("a double click adds one learner", func(t *testing.T) {
		if again := teacher.after(teacher.tryJoining(code, "Ada <i>Lovelace", "first")); again.who.Learner != ada.who.Learner {
			t.Error("it took another")
		}
	})
	t.Run("typing a name signs in as nobody else", func(t *testing.T) {
		for _, name := range []string{"Ada <i>Lovelace", "ADA <i>LOVELACE", "Ada\u200b <i>Love lace", "Ａda <i>Lovelace"} {
			teacher.tryJoining(code, name, "second").expect(t, http.StatusConflict, "personal link", "!ckalab-key")
			teacher.tryJoining(code, name, "").expect(t, http.StatusConflict)
		}
	})
	t.Run("a bad form names the cause and keeps what was typed", func(t *testing.T) {
		teacher.tryJoining("wrong", "Ada <i>Lovelace", "").expect(t, http.StatusForbidden, "not the class code", `value="Ada &lt;i&gt;Lovelace"`)
		teacher.tryJoining(code, " ", "").expect(t, http.StatusUnprocessableEntity, "no letters")
		teacher.tryJoining(code, strings.Repeat("a", 101), "").expect(t, http.StatusUnprocessableEntity, "100 characters")
		teacher.tryJoining(code, strings.Repeat("a", maxJoinSize), "").expect(t, http.StatusBadRequest, "8 KiB")
	})
	t.Run("the code can be closed and replaced", func(t *testing.T) {
		teacher.post(accessPath+"/code?action=close", nil).expect(t, http.StatusOK, "!"+code)
		teacher.tryJoining(code, "Late", "").expect(t, http.StatusForbidden, "closed")
		teacher.post(accessPath+"/code?action=open", nil).expect(t, http.StatusOK, code)
		teacher.post(accessPath+"/code?action=replace", nil).expect(t, http.StatusOK, "!"+code)
		teacher.tryJoining(code, "Late", "").expect(t, http.StatusForbidden, "not the class code")
		ada.ask(http.MethodGet, "/about").expect(t, http.StatusOK)
	})
	t.Run("a personal link leads back to the same learner", func(t *testing.T) {
		teacher.ask(http.MethodGet, accessPath).expect(t, http.StatusOK, "Lovelace", "!"+ada.link())
		for _, path := range []string{accessPath + "/links.csv", accessPath + "/learners/" + ada.who.Learner + "/link"} {
			teacher.ask(http.MethodGet, path).expect(t, http.StatusOK, "http://"+teacher.host+"/?token="+ada.link())
			teacher.send(http.MethodGet, path, "", teacher.admitted(), headers{keyHeader: ""}).expect(t, http.StatusUnauthorized)
		}
		home := teacher.after(teacher.acceptingLink(ada.link(), ""))
		if home.who.Learner != ada.who.Learner {
			t.Error("it is another learner")
		}
		home.post("/sign-out", nil).expect(t, http.StatusNoContent)
		home.ask(http.MethodGet, "/about").expect(t, http.StatusUnauthorized)
		ada.ask(http.MethodGet, "/about").expect(t, http.StatusOK)
	})
	t.Run("revoking ends streams and sockets", func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+ada.host+"/lab/events?lesson="+someLesson, nil)
		must(t, err)
		request.Header.Set("Cookie", ada.admitted()["Cookie"])
		stream, err := http.DefaultClient.Do(request)
		must(t, err)
		defer func() { _ = stream.Body.Close() }()
		socket, _, err := websocket.Dial(ctx, "ws://"+ada.host+"/class/notices?key="+ada.who.Key, &websocket.DialOptions{HTTPHeader: request.Header}) //nolint:bodyclose // Dial does
		must(t, err)
		bystander, old := teacher.signIn("Bystander"), ada.link()

		teacher.post(accessPath+"/learners/"+ada.who.Learner+"/revoke", nil).expect(t, http.StatusNoContent)
		for _, err = io.Copy(io.Discard, stream.Body); err == nil; {
			_, _, err = socket.Read(ctx)
		}
		must(t, ctx.Err())
		teacher.send(http.MethodGet, "/?token="+old, "", asBrowser).expect(t, http.StatusUnauthorized, "has been replaced")
		teacher.tryJoining(teacher.code(), "Ada <i>Lovelace", "first").expect(t, http.StatusConflict)
		teacher.after(teacher.acceptingLink(ada.link(), "")).ask(http.MethodGet, "/").expect(t, http.StatusOK, "Continue: ")
		bystander.ask(http.MethodGet, "/about").expect(t, http.StatusOK)
	})
	t.Run("a guesser is slowed, and the class still gets in", func(t *testing.T) {
		guesses := 0
		for ; teacher.tryJoining("guess", "Eve", "").status != http.StatusTooManyRequests; guesses++ {
			if guesses > 100*classcode.Burst {
				t.Fatal("no guess was held")
			}
		}
		teacher.after(teacher.tryJoining(teacher.code(), "Grace", ""))
	})
	t.Run("metrics and logs hold no name and no secret", func(t *testing.T) {
		got := teacher.send(http.MethodGet, metricsRoute, "", headers{"Authorization": "Bearer " + teacher.MetricsToken()})
		got.expect(t, http.StatusOK, "ckalab_learners 3\n", `ckalab_labs{phase="queued"} 0`, `ckalab_joins_total{result="joined"} 3`,
			`ckalab_http_requests_total{route="POST /teacher/access/learners/:id/revoke",status="204"} 1`, "!"+ada.who.Learner)
		log := logged.String()
		if !strings.Contains(log, `"msg":"a learner joined by code","learner":"`+ada.who.Learner+`","client":"127.0.0.1"`) {
			t.Errorf("the log is %.500s", log)
		}
		for _, secret := range append(secrets, ada.link(), teacher.MetricsToken()) {
			if strings.Contains(got.body+log, secret) {
				t.Errorf("%q is there", secret)
			}
		}
	})
}

type lockedBuffer struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (b *lockedBuffer) Write(data []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(data)
}

func (b *lockedBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.String()
}

func TestImportingARoster(t *testing.T) {
	teacher := newClassroom(t)
	upload := func(text string) reply {
		return teacher.send(http.MethodPost, accessPath+"/roster", text, teacher.admitted(), headers{"Content-Type": "application/x-www-form-urlencoded"})
	}
	const class = "Name,Email,ID\nAda Lovelace,ada@example.org,007\n=SUM(A1),sum@example.org,8\n"
	ada := teacher.signIn("ada lovelace")
	upload(class+"Bad,no address,9\n").expect(t, http.StatusUnprocessableEntity, "Nobody was imported", "Line 4")
	upload(class+strings.Repeat("\n", roster.MaxSize)).expect(t, http.StatusRequestEntityTooLarge, "1 MiB")
	upload(class).expect(t, http.StatusOK, "1 added, 1 updated, 0 already here", "matched by name")
	upload(class).expect(t, http.StatusOK, "0 added, 0 updated, 2 already here")
	ada.ask(http.MethodGet, "/about").expect(t, http.StatusOK, "Ada Lovelace")

	links := teacher.ask(http.MethodGet, accessPath+"/links.csv")
	links.expect(t, http.StatusOK, "\n'=SUM(A1),", "Ada Lovelace,ada@example.org,'007,http")
	upload(links.body).expect(t, http.StatusOK, "2 already here")

	teacher.post(accessPath+"/learners/"+ada.who.Learner+"/name", url.Values{"name": {"Ada King"}}).expect(t, http.StatusNoContent)
	teacher.ask(http.MethodGet, accessPath+"/learners").expect(t, http.StatusOK, "Ada King", "ada@example.org", "Not yet joined")
}

func TestBehindAProxy(t *testing.T) {
	teacher := newClassroom(t, func(options *Options, _ *pool.Options) {
		options.Classroom.URL = &url.URL{Scheme: "https", Host: "lab.example.org"}
	})
	proxied := headers{"Host": "lab.example.org", "Origin": "https://lab.example.org"}
	got := teacher.tryJoining(teacher.code(), "Ada", "", proxied)
	if cookie, err := http.ParseSetCookie(got.header.Get("Set-Cookie")); err != nil || !cookie.Secure || !cookie.HttpOnly {
		t.Errorf("the cookie is %v (%v)", cookie, err)
	}
	teacher.tryJoining(teacher.code(), "Eve", "", proxied, headers{"Origin": "http://lab.example.org"}).expect(t, http.StatusForbidden, "another site")
	teacher.tryJoining(teacher.code(), "Eve", "", proxied, headers{"Host": ""}).expect(t, http.StatusForbidden, "replaced the Host header")
	teacher.send(http.MethodGet, healthRoute, "", headers{"Host": "elsewhere.test", "X-Forwarded-Host": "lab.example.org"}).expect(t, http.StatusForbidden)
}

func TestAForwardedAddressIsBelievedOnlyFromANamedProxy(t *testing.T) {
	named := addresses{proxies: []netip.Prefix{netip.MustParsePrefix("10.0.0.0/24")}}
	for _, test := range []struct {
		of                    addresses
		peer, forwarded, want string
	}{
		{addresses{}, "127.0.0.1", "192.0.2.7", "127.0.0.1"},
		{named, "10.0.1.1", "192.0.2.7", "10.0.1.1"},
		{named, "10.0.0.1", "192.0.2.7", "192.0.2.7"},
		{named, "10.0.0.1", "192.0.2.9, 192.168.0.7", "192.168.0.7"},
		{named, "10.0.0.1", "nonsense", "10.0.0.1"},
	} {
		request := &http.Request{RemoteAddr: test.peer + ":1", Header: http.Header{"X-Forwarded-For": {test.forwarded}}}
		if got := test.of.clientFinder()(request); got != test.want {
			t.Errorf("%+v: got %s", test, got)
		}
	}
}
