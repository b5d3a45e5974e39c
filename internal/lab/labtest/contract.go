package labtest

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"

	"github.com/ckalab/ckalab/internal/lab"
	"github.com/ckalab/ckalab/internal/lab/wire"
)

// Contract tests a runner with the embedded provider.
func Contract(t *testing.T, runner lab.Runner, spec wire.Spec) {
	in := start(t, runner, spec)
	for name, test := range map[string]func(*testing.T, *lab.Lab){
		"the tunnel and kubectl reach one cluster": tunnelReachesTheCluster,
		"a command has its input and status":       commandRuns,
		"a shell outlives its connection":          shellSurvives,
		"a long paste arrives whole":               pasteArrives,
		"Tab completes after k":                    tabCompletes,
		"files are written only as last read":      filesKeepVersions,
		"no path or link leads out of the home":    filesStayInTheHome,
	} {
		t.Run(name, func(t *testing.T) { test(t, in) })
	}

	t.Run("a resumed lab has its files and objects", func(t *testing.T) {
		Run(t, in, "echo kept > notes.txt; kubectl create configmap kept")
		in.Close()
		if !errors.Is(in.Err(), lab.ErrClosed) {
			t.Errorf("a closed lab's Err is %v", in.Err())
		}
		spec.Resume = true
		if got := Run(t, start(t, runner, spec), "cat notes.txt; kubectl get configmap kept -o name"); got != "kept\nconfigmap/kept\n" {
			t.Errorf("got %q", got)
		}
	})
	t.Run("a failed start names its cause", func(t *testing.T) {
		_, err := runner.Start(t.Context(), Spec(t, "no-such-profile"), nil)
		if err == nil || !strings.Contains(err.Error(), `no profile "no-such-profile"`) {
			t.Errorf("got %v", err)
		}
	})
}

func tunnelReachesTheCluster(t *testing.T, in *lab.Lab) {
	uid := Run(t, in, "k create namespace shared -o 'jsonpath={.metadata.uid}'")
	namespace, err := kubernetes.NewForConfigOrDie(in.AdminConfig()).CoreV1().Namespaces().Get(t.Context(), "shared", metav1.GetOptions{})
	if err != nil || string(namespace.UID) != uid {
		t.Errorf("kubectl made %s, and the tunnel found %s, %v", uid, namespace.UID, err)
	}
}

func commandRuns(t *testing.T, in *lab.Lab) {
	got, err := in.Run(t.Context(), wire.Command{Script: `cat; [ "$PWD" = ~ ] && echo home >&2; exit 7`, Stdin: []byte("in")})
	if want := (wire.Output{Stdout: "in", Stderr: "home\n", Status: 7}); err != nil || got != want {
		t.Errorf("got %+v, %v", got, err)
	}
}

func filesKeepVersions(t *testing.T, in *lab.Lab) {
	ctx := t.Context()
	if _, err := in.ReadFile(ctx, "work/pod.yaml"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("reading a missing file: %v", err)
	}
	version, err := in.WriteFile(ctx, wire.File{Path: "work/pod.yaml", Content: []byte("one\n")})
	if err != nil {
		t.Fatal(err)
	}
	Run(t, in, "echo two >> work/pod.yaml")
	for _, stale := range []string{"", version} {
		if _, err := in.WriteFile(ctx, wire.File{Path: "work/pod.yaml", Version: stale}); !errors.Is(err, lab.ErrChanged) {
			t.Errorf("writing over version %q: %v", stale, err)
		}
	}
	file, err := in.ReadFile(ctx, "work/pod.yaml")
	if err != nil || string(file.Content) != "one\ntwo\n" {
		t.Fatalf("got %q, %v", file.Content, err)
	}
	if _, err := in.WriteFile(ctx, file); err != nil {
		t.Errorf("writing over the current version: %v", err)
	}
	if listed, err := in.Files(ctx); !strings.Contains(fmt.Sprint(listed), "work/pod.yaml") {
		t.Errorf("listed %v, %v", listed, err)
	}
}

func filesStayInTheHome(t *testing.T, in *lab.Lab) {
	outside := strings.TrimSpace(Run(t, in, `echo secret > "$TMPDIR/outside"; ln -s "$TMPDIR/outside" link; mkfifo pipe; echo "$TMPDIR/outside"`))
	for _, path := range []string{outside, "../outside", "link", "pipe"} {
		if file, err := in.ReadFile(t.Context(), path); err == nil {
			t.Errorf("read %q from %s", file.Content, path)
		}
		if _, err := in.WriteFile(t.Context(), wire.File{Path: path, Version: wire.AnyVersion}); err == nil {
			t.Errorf("wrote %s", path)
		}
	}
}

func shellSurvives(t *testing.T, in *lab.Lab) {
	first := attach(t, in, "survivor")
	if err := wsjson.Write(first.ctx, first.socket, wire.Control{Type: "resize", Cols: 123, Rows: 45}); err != nil {
		t.Fatal(err)
	}
	first.send("kept=$((6*7)); sh -c 'stty size; exec sleep 1000'\r")
	first.expect("45 123")
	_ = first.socket.CloseNow()

	second := attach(t, in, "survivor")
	second.expect("45 123")
	second.send("\x03")
	second.expect("^C")
	second.expect("ckalab")
	second.send("echo value:$kept; exit\r")
	second.expect("value:42")
	second.expect(`{"type":"exit"}`)
}

func pasteArrives(t *testing.T, in *lab.Lab) {
	text := strings.Repeat(strings.Repeat("é", 49)+".\n", 1000)
	s := attach(t, in, "paster")
	s.send("stty -echo; echo waiting-$((1+1)); sha256sum\r")
	s.expect("waiting-2")
	s.send(text + "\x04")
	s.expect(fmt.Sprintf("%x", sha256.Sum256([]byte(text))))
}

func tabCompletes(t *testing.T, in *lab.Lab) {
	s := attach(t, in, "completer")
	s.send("k describe node contr\t")
	s.expect("control-plane")
}

// A screen is what a test has seen of a shell, and not yet expected.
type screen struct {
	t      *testing.T
	ctx    context.Context
	socket *websocket.Conn
	unread []byte
}

func attach(t *testing.T, in *lab.Lab, name string) *screen {
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	t.Cleanup(cancel)
	socket, err := in.Shell(ctx, name)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = socket.CloseNow() })
	s := &screen{t: t, ctx: ctx, socket: socket}
	s.expect("ckalab")
	return s
}

func (s *screen) send(keys string) {
	s.t.Helper()
	if err := s.socket.Write(s.ctx, websocket.MessageBinary, []byte(keys)); err != nil {
		s.t.Fatal(err)
	}
}

func (s *screen) expect(text string) {
	s.t.Helper()
	for {
		if _, rest, found := bytes.Cut(s.unread, []byte(text)); found {
			s.unread = rest
			return
		}
		_, frame, err := s.socket.Read(s.ctx)
		if err != nil {
			s.t.Fatalf("waiting for %q: %v, after %q", text, err, s.unread)
		}
		s.unread = append(s.unread, frame...)
	}
}
