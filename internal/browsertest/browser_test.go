package browsertest

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"strings"
	"testing"

	"github.com/coder/websocket"
)

// browse serves one handler over TLS.
func browse(t *testing.T, handler http.HandlerFunc) *Browser {
	server := httptest.NewTLSServer(handler)
	t.Cleanup(server.Close)
	return New(server.URL, server.Client().Transport)
}

func TestAWrongReplyIsAnErrorThatShowsThePage(t *testing.T) {
	signIn := func(ctx context.Context, b *Browser) error { return b.SignIn(ctx, "/") }
	check := func(ctx context.Context, b *Browser) error {
		_, err := b.Check(ctx, "any")
		return err
	}
	awaitLab := func(ctx context.Context, b *Browser) error {
		_, err := b.AwaitLab(ctx, "any", "ready", "Welcome")
		return err
	}
	const welcome = `data: {"phase":"ready","regions":{"lab-gate":"Welcome"}}` + "\n"
	for name, test := range map[string]struct {
		do         func(context.Context, *Browser) error
		status     int
		body, want string
	}{
		"a refusal":            {signIn, http.StatusForbidden, "<p>Not yours</p>", "403 Forbidden: Not yours"},
		"a page with no key":   {signIn, http.StatusOK, "<p>Hello</p>", "no key: Hello"},
		"a page with no grade": {check, http.StatusOK, "<p>Hello</p>", "no grade: Hello"},
		"a failed lab":         {awaitLab, http.StatusOK, `data: {"phase":"failed"}` + "\n" + welcome, "is failed"},
		"other words":          {awaitLab, http.StatusOK, strings.Replace(welcome, "Welcome", "Wait", 1), `is ready: "Wait"`},
	} {
		t.Run(name, func(t *testing.T) {
			b := browse(t, func(w http.ResponseWriter, _ *http.Request) {
				w.WriteHeader(test.status)
				_, _ = fmt.Fprint(w, test.body)
			})
			if err := test.do(t.Context(), b); err == nil || !strings.Contains(err.Error(), test.want) {
				t.Errorf("got %v, want %q", err, test.want)
			}
		})
	}
}

func TestACommandIsJudgedByItsOwnStatus(t *testing.T) {
	var screen []byte
	b := browse(t, func(w http.ResponseWriter, r *http.Request) {
		socket, err := websocket.Accept(w, r, nil)
		if err != nil {
			return
		}
		defer func() { _ = socket.CloseNow() }()
		for {
			kind, line, err := socket.Read(r.Context())
			if err != nil {
				return
			}
			if kind == websocket.MessageBinary {
				output, _ := exec.CommandContext(r.Context(), "sh", "-c", strings.TrimSpace(string(line))).Output()
				// All that went before comes again, as it does on a new socket.
				screen = append(append(screen, line...), output...)
				_ = socket.Write(r.Context(), websocket.MessageBinary, screen)
			}
		}
	})
	terminal, err := b.Terminal(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct {
		command string
		want    error
	}{{"true", nil}, {"false", ErrCommandFailed}, {"true", nil}} {
		if err := terminal.Run(t.Context(), test.command); !errors.Is(err, test.want) {
			t.Errorf("%s: got %v, want %v", test.command, err, test.want)
		}
	}
}
