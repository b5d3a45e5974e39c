package web

import (
	"archive/zip"
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/ckalab/ckalab/grader"
	"github.com/ckalab/ckalab/internal/store"
)

// graded records an attempt at taint-a-node in which the check "repels" has this outcome.
func (s site) graded(outcome grader.Outcome, ago time.Duration) {
	s.t.Helper()
	score := map[grader.Outcome]int{grader.Passed: 4, grader.NotPassed: 1}[outcome]
	result, err := json.Marshal(grader.Result{Outcome: outcome, Score: score, Max: 4, Checks: []grader.CheckResult{
		{ID: "repels", Title: "What was wanted", Detail: "What was <seen>", Outcome: outcome},
	}})
	must(s.t, err)
	must(s.t, s.learner().AddAttempt(s.t.Context(), store.Attempt{
		Exercise: "taint-a-node", Outcome: string(outcome), Score: score, Max: 4, Result: result, At: time.Now().Add(-ago),
		Evidence: []byte(`{"version":1,"objects":[{"name":"Node worker-2","facts":["taint <a>"]}]}`),
	}))
}

// awaitEvent reads a stream until an event holds some text.
func (s site) awaitEvent(path, text string, meanwhile func()) {
	s.t.Helper()
	request, err := http.NewRequestWithContext(s.t.Context(), http.MethodGet, "http://"+s.host+path, nil)
	must(s.t, err)
	request.Header.Set("Cookie", s.admitted()["Cookie"])
	response, err := (&http.Client{Timeout: time.Minute}).Do(request)
	must(s.t, err)
	defer func() { _ = response.Body.Close() }()
	meanwhile()
	for events := bufio.NewReader(response.Body); ; {
		line, err := events.ReadString('\n')
		must(s.t, err)
		if strings.Contains(line, text) {
			return
		}
	}
}

// A socketEnd is a browser's end of a socket.
type socketEnd struct {
	*websocket.Conn
	t *testing.T
}

func (s site) listen(path string) socketEnd {
	s.t.Helper()
	socket, _, err := websocket.Dial(s.t.Context(), "ws://"+s.host+path+"?key="+s.who.Key, //nolint:bodyclose // Dial closes it
		&websocket.DialOptions{HTTPHeader: http.Header{"Cookie": {s.admitted()["Cookie"]}}})
	must(s.t, err)
	s.t.Cleanup(func() { _ = socket.CloseNow() })
	return socketEnd{socket, s.t}
}

// await reads until a frame holds some text, or for "" until one is empty.
func (l socketEnd) await(text string) {
	l.t.Helper()
	ctx, cancel := context.WithTimeout(l.t.Context(), time.Minute)
	defer cancel()
	for {
		_, frame, err := l.Read(ctx)
		if err != nil {
			l.t.Fatalf("waiting for %q: %v", text, err)
		}
		if strings.Contains(string(frame), text) && (text != "" || len(frame) == 0) {
			return
		}
	}
}

func TestTeaching(t *testing.T) {
	school := newClassroom(t)
	const name, escaped = `<b>Ada</b> & "Co"`, `&lt;b&gt;Ada&lt;/b&gt; &amp; &#34;Co&#34;`
	adaIn, bobIn := school.signIn(name), school.signIn("Bob")
	adas := learnerPath(adaIn.who.Learner)
	step := func(what string, run func(t *testing.T, teacher, ada, bob site)) {
		t.Run(what, func(t *testing.T) {
			teacher, ada, bob := school, adaIn, bobIn
			teacher.t, ada.t, bob.t = t, t, t
			run(t, teacher, ada, bob)
		})
	}

	step("the page says who is stuck, and a fault is nobody's failure", func(t *testing.T, teacher, ada, bob site) {
		ada.graded(grader.NotPassed, 25*time.Hour)
		ada.graded(grader.NotPassed, time.Minute)
		bob.graded(grader.CouldNotGrade, time.Minute)
		bob.post("/exercises/taint-a-node/open", nil).expect(t, http.StatusNoContent)
		teacher.awaitEvent("/teacher/events", "stuck-"+ada.who.Learner, func() {
			ada.post("/exercises/taint-a-node/open", nil).expect(t, http.StatusNoContent)
		})
		teacher.ask(http.MethodGet, "/teacher?domain=workloads").expect(t, http.StatusOK,
			"What was wanted", "1 day", "2 attempts", "1 of 1", "!stuck-"+bob.who.Learner, "Bob, Taint a node: the lab could not grade it")
	})

	step("names and evidence stay text", func(t *testing.T, teacher, _, _ site) {
		for _, path := range []string{"/teacher", adas, adas + "/watch", adas + "/exercises/taint-a-node"} {
			teacher.ask(http.MethodGet, path).expect(t, http.StatusOK, escaped, "!<b>")
		}
		teacher.ask(http.MethodGet, adas+"/exercises/taint-a-node").expect(t, http.StatusOK, "What was &lt;seen&gt;", "taint &lt;a&gt;")
		for _, path := range []string{learnerPath("nobody"), learnerPath(ownerID), adas + "/exercises/none", assignmentsPath + "/7", assignmentsPath + "/x"} {
			teacher.ask(http.MethodGet, path).expect(t, http.StatusNotFound)
		}
	})

	step("assignments", func(t *testing.T, teacher, ada, bob site) {
		form := func(field, value string) url.Values {
			values := url.Values{"title": {"Week <1>"}, "due": {"2020-07-01T17:00"}, "zone": {"Europe/London"}, "exercise": {"taint-a-node"}}
			values.Set(field, value)
			return values
		}
		for field, want := range map[string]string{"title": "a title", "due": "cannot be read", "zone": "no time zone", "exercise": "exercise"} {
			teacher.post(assignmentsPath, form(field, " ")).expect(t, http.StatusBadRequest, want)
		}
		teacher.post(assignmentsPath+"/1", form("", "")).expect(t, http.StatusNotFound)
		teacher.post(assignmentsPath, form("", "")).expect(t, http.StatusNoContent)
		bob.graded(grader.Passed, 0)
		ada.ask(http.MethodGet, "/").expect(t, http.StatusOK, "Week &lt;1&gt;", `Due <time datetime="2020-07-01T17:00:00+01:00"`, "Overdue")
		bob.ask(http.MethodGet, "/").expect(t, http.StatusOK, "Passed late", "!Overdue")
		teacher.ask(http.MethodGet, "/teacher/gradebook.csv").expect(t, http.StatusOK, "\r\nBob,,,1,", ",late,0,")
		teacher.ask(http.MethodGet, "/teacher/gradebook.json").expect(t, http.StatusOK, `"status": "late"`)

		teacher.post(assignmentsPath+"/1", form("due", "2099-01-01T09:00")).expect(t, http.StatusNoContent)
		teacher.ask(http.MethodGet, assignmentsPath+"/1").expect(t, http.StatusOK, `value="2099-01-01T09:00"`, ">Done<", ">To do<", "!>Late<")
		teacher.ask(http.MethodDelete, assignmentsPath+"/1").expect(t, http.StatusNoContent)
		ada.ask(http.MethodGet, "/").expect(t, http.StatusOK, "!Week &lt;1&gt;")
	})

	step("a reset takes only the lab that was shown, and the learner is told", func(t *testing.T, teacher, ada, _ site) {
		shown := url.Values{"lab": {ada.workspace().State().Lab}}
		teacher.post(adas+"/reset", shown).expect(t, http.StatusNoContent)
		next := ada.workspace().State().Lab
		teacher.post(adas+"/reset", shown).expect(t, http.StatusConflict, "nothing was reset")
		if next == shown.Get("lab") || ada.workspace().State().Lab != next {
			t.Errorf("the labs were %s, %s and %s", shown.Get("lab"), next, ada.workspace().State().Lab)
		}
		notices := ada.listen("/class/notices")
		notices.await("has reset your lab")
		ada.ask(http.MethodDelete, "/class/reset").expect(t, http.StatusNoContent)
		notices.await("")
	})

	step("only the learner can agree to be watched, and the teacher can send nothing", func(t *testing.T, teacher, ada, bob site) {
		screen := teacher.listen(adas + "/screen")
		screen.await(`"type":"a`) // asked, or away
		notices := ada.listen("/class/notices")
		notices.await("May your teacher watch")
		yes := url.Values{"request": {teacher.watches.Status(ada.who.Learner).Request}, "allow": {"true"}}
		for _, other := range []site{teacher, bob} {
			other.post("/class/watch", yes).expect(t, http.StatusNoContent)
		}
		if teacher.watches.Status(ada.who.Learner).Watched {
			t.Error("somebody else agreed for the learner")
		}
		ada.post("/class/watch", yes).expect(t, http.StatusNoContent)
		notices.await("is watching")
		screen.await("no-lab")
		must(t, screen.Write(t.Context(), websocket.MessageBinary, []byte("ls\r")))
		screen.CloseRead(t.Context())
		notices.await("")
	})

	step("export, then erase", func(t *testing.T, teacher, ada, bob site) {
		home := teacher.options.Pool.Home(ada.who.Learner)
		must(t, os.WriteFile(filepath.Join(home, "pod.yaml"), []byte("kind: Pod"), 0o600))
		body := teacher.ask(http.MethodGet, adas+"/export").body
		files, err := zip.NewReader(strings.NewReader(body), int64(len(body)))
		must(t, err)
		for file, want := range map[string]string{"home/pod.yaml": "kind: Pod", "learner.json": "<b>Ada</b>"} {
			if content, err := fs.ReadFile(files, file); !strings.Contains(string(content), want) {
				t.Errorf("%s lacks %s (%v)", file, want, err)
			}
		}

		teacher.ask(http.MethodDelete, adas).expect(t, http.StatusNoContent)
		ada.ask(http.MethodGet, "/").expect(t, http.StatusUnauthorized)
		teacher.ask(http.MethodGet, adas).expect(t, http.StatusNotFound)
		teacher.ask(http.MethodGet, "/teacher?domain=workloads").expect(t, http.StatusOK, "!"+escaped, "Bob, Taint a node: passed")
		bob.ask(http.MethodGet, "/").expect(t, http.StatusOK)
		if _, err := os.Stat(filepath.Dir(home)); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("their directory is still there (%v)", err)
		}
		if _, has := teacher.options.Pool.Peek(ada.who.Learner); has {
			t.Error("they still have a lab")
		}
	})
}
