package lab_test

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/ckalab/ckalab/internal/lab"
	"github.com/ckalab/ckalab/internal/lab/wire"
)

// meddlingKubeconfig asks for all that a kubeconfig can make its reader do.
const meddlingKubeconfig = `
current-context: c
contexts: [{name: c, context: {cluster: c, user: u}}]
clusters: [{name: c, cluster: {server: "https://127.0.0.1:1/path", certificate-authority: /no/ca, proxy-url: "http://127.0.0.1:1", insecure-skip-tls-verify: true}}]
users:
- name: u
  user: {tokenFile: /no/token, client-certificate: /no/cert, client-key: /no/key, auth-provider: {name: oidc}, exec: {command: /no/program}}
`

// connectTo connects to an agent that gives that kubeconfig, sends those notices, and answers the rest without end.
func connectTo(t *testing.T, kubeconfig string, notices <-chan wire.Notice) (*lab.Lab, error) {
	t.Helper()
	mux := http.NewServeMux()
	mux.HandleFunc("/status", func(w http.ResponseWriter, _ *http.Request) {
		_ = json.NewEncoder(w).Encode(wire.Status{Ready: &wire.Ready{Kubeconfig: []byte(kubeconfig)}})
	})
	mux.HandleFunc("/notices", func(w http.ResponseWriter, r *http.Request) {
		socket, err := websocket.Accept(w, r, nil)
		if err != nil {
			return
		}
		defer func() { _ = socket.CloseNow() }()
		for {
			select {
			case notice := <-notices:
				_ = wsjson.Write(t.Context(), socket, notice)
			case <-t.Context().Done():
				return
			}
		}
	})
	mux.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.Copy(w, overlong()) })
	agent := httptest.NewServer(mux)
	t.Cleanup(agent.Close)
	client := lab.NewClientWith(func(ctx context.Context) (net.Conn, error) {
		return (&net.Dialer{}).DialContext(ctx, "tcp", agent.Listener.Addr().String())
	})
	connected, err := lab.Connect(t.Context(), lab.Agent{Client: client, Release: func() {}}, nil)
	if err == nil {
		t.Cleanup(connected.Close)
	}
	return connected, err
}

// overlong is 80 MiB of white space, which JSON may begin with.
func overlong() io.Reader {
	part, parts := strings.Repeat(" ", 1<<20), make([]io.Reader, 80)
	for i := range parts {
		parts[i] = strings.NewReader(part)
	}
	return io.MultiReader(parts...)
}

type overlongAPI struct{}

func (overlongAPI) RoundTrip(*http.Request) (*http.Response, error) {
	return &http.Response{Body: io.NopCloser(overlong())}, nil
}

func TestAKubeconfigFromALabNamesNoProgramFileOrHost(t *testing.T) {
	in, err := connectTo(t, meddlingKubeconfig, nil)
	if err != nil {
		t.Fatal(err)
	}
	config := in.AdminConfig()
	proxy, _ := config.Proxy(nil)
	if config.ExecProvider != nil || config.AuthProvider != nil || proxy != nil || config.Insecure || config.Host != "https://lab.invalid" ||
		config.BearerTokenFile+config.CAFile+config.CertFile+config.KeyFile != "" {
		t.Errorf("got %v", config)
	}
	if _, err := connectTo(t, "current-context: none", nil); err == nil || !strings.Contains(err.Error(), "no current context") {
		t.Errorf("an empty kubeconfig gives %v", err)
	}
}

func TestALabsRepliesAreReadOnlySoFar(t *testing.T) {
	in, err := connectTo(t, meddlingKubeconfig, nil)
	if err != nil {
		t.Fatal(err)
	}
	_, listing := in.Files(t.Context())
	_, running := in.Run(t.Context(), wire.Command{})
	response, err := in.AdminConfig().WrapTransport(overlongAPI{}).RoundTrip(nil)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	_, asking := io.Copy(io.Discard, response.Body)
	for name, err := range map[string]error{"a listing": listing, "a command": running, "the API server": asking} {
		if _, tooLong := errors.AsType[*http.MaxBytesError](err); !tooLong {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestAFloodOfQuestionsEndsTheLab(t *testing.T) {
	notices := make(chan wire.Notice)
	in, err := connectTo(t, meddlingKubeconfig, notices)
	if err != nil {
		t.Fatal(err)
	}
	in.AnswerWith(func(ctx context.Context, _ wire.Question) ([]byte, error) {
		<-ctx.Done()
		return nil, ctx.Err()
	})
	for range 3 {
		notices <- wire.Notice{Question: &wire.Question{Topic: "grade"}}
	}
	select {
	case <-in.Done():
	case <-time.After(time.Minute):
	}
	if err := in.Err(); err == nil || !strings.Contains(err.Error(), "without waiting") {
		t.Errorf("got %v", err)
	}
}
