package podexec_test

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	protocol "k8s.io/apimachinery/pkg/util/remotecommand"
	"k8s.io/client-go/rest"
	"k8s.io/streaming/pkg/httpstream"
	"k8s.io/streaming/pkg/httpstream/spdy"

	"github.com/ckalab/ckalab/grader/podexec"
)

const (
	succeeded = `{"status": "Success"}`
	failed    = `{"status": "Failure", "reason": "NonZeroExitCode", "details": {"causes": [{"reason": "ExitCode", "message": "3"}]}}`
)

// streams serves a command that prints a text, and then ends with a status.
func streams(stdout, status string) http.HandlerFunc {
	return func(w http.ResponseWriter, request *http.Request) {
		if _, err := httpstream.Handshake(request, w, []string{protocol.StreamProtocolV4Name}); err != nil {
			return
		}
		texts := map[string]string{corev1.StreamTypeStdout: stdout, corev1.StreamTypeError: status}
		conn := spdy.NewResponseUpgrader().UpgradeResponse(w, request, func(stream httpstream.Stream, replied <-chan struct{}) error {
			go func() {
				<-replied
				if text := texts[stream.Headers().Get(corev1.StreamType)]; text != "" {
					_, _ = io.WriteString(stream, text)
				}
				_ = stream.Close()
			}()
			return nil
		})
		<-conn.CloseChan()
	}
}

// run reaches a server only through the config's Dial.
func run(ctx context.Context, handler http.HandlerFunc) (podexec.Output, error) {
	server := httptest.NewServer(handler)
	defer server.Close()
	config := &rest.Config{Host: "http://lab.invalid", Dial: func(ctx context.Context, network, _ string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, network, server.Listener.Addr().String())
	}}
	return podexec.Run(ctx, config, podexec.Command{Namespace: "shop", Pod: "web", Args: []string{"id"}})
}

func TestHowACommandEnds(t *testing.T) {
	for name, c := range map[string]struct {
		handler http.HandlerFunc
		want    string
	}{
		"well":           {streams("yes", succeeded), "status 0, 3 bytes, cut false, error <nil>"},
		"badly":          {streams("no", failed), "status 3, 2 bytes, cut false, error <nil>"},
		"with no status": {streams("yes", ""), "the connection ended before the command did"},
		"after too much": {streams(strings.Repeat("x", podexec.MaxOutput+1), succeeded), "1048576 bytes, cut true, error <nil>"},
		"before it starts": {
			func(w http.ResponseWriter, _ *http.Request) {
				http.Error(w, `{"message": "no such container"}`, http.StatusBadRequest)
			},
			"400 Bad Request: no such container",
		},
	} {
		output, err := run(t.Context(), c.handler)
		if got := fmt.Sprintf("status %d, %d bytes, cut %t, error %v", output.Status, len(output.Stdout), output.Cut, err); !strings.Contains(got, c.want) {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestAServerThatNeverRepliesIsLeftWithTheContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := run(ctx, func(_ http.ResponseWriter, request *http.Request) {
		cancel()
		<-request.Context().Done()
	})
	if err == nil {
		t.Error("the command counts as run")
	}
}
