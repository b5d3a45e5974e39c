package sandbox

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/ckalab/ckalab/internal/cluster"
	"github.com/ckalab/ckalab/internal/lab"
	"github.com/ckalab/ckalab/internal/lab/agent"
	"github.com/ckalab/ckalab/internal/lab/wire"
)

const (
	serverCommand = "test-server"
	patience      = 2 * time.Minute
)

// TestMain lets this binary stand in for ckalab: as the real agent without a cluster, which most
// of these tests do not need, and as a server to kill.
func TestMain(m *testing.M) {
	var spec wire.Spec
	if len(os.Args) != 3 || json.Unmarshal([]byte(os.Args[2]), &spec) != nil {
		m.Run()
		return
	}
	run := map[string]func(wire.Spec) error{wire.AgentCommand: runAgent, serverCommand: runServer}[os.Args[1]]
	if err := run(spec); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func runAgent(spec wire.Spec) error {
	inherited := os.NewFile(3, "socket")
	listener, err := net.FileListener(inherited)
	if err != nil {
		return err
	}
	_ = inherited.Close()
	return agent.Run(context.Background(), spec, noProvider{}, listener)
}

// runServer starts a lab, runs the script on its input there, and waits to be killed.
func runServer(spec wire.Spec) error {
	script, err := io.ReadAll(os.Stdin)
	if err != nil {
		return err
	}
	started, err := (&Runner{Executable: os.Args[0]}).Start(context.Background(), spec, nil)
	if err != nil {
		return err
	}
	_, err = started.Run(context.Background(), wire.Command{Script: string(script)})
	return err
}

type noProvider struct{ cluster.Provider }

func (noProvider) Capabilities() []cluster.Capability { return nil }

func (noProvider) Start(context.Context, cluster.Spec) (cluster.Cluster, error) {
	return noCluster{}, nil
}

type noCluster struct{ cluster.Cluster }

func (noCluster) HasRealContainers() bool { return false }

func (noCluster) Failed() <-chan error { return nil }

func (c noCluster) SuperAdminKubeconfig(context.Context) ([]byte, error) { return c.Kubeconfig(), nil }

func (noCluster) Kubeconfig() []byte {
	return []byte(`{"apiVersion": "v1", "kind": "Config", "current-context": "c",
		"contexts": [{"name": "c", "context": {"cluster": "c", "user": "u"}}],
		"clusters": [{"name": "c", "cluster": {"server": "https://127.0.0.1:6443"}}], "users": [{"name": "u", "user": {}}]}`)
}

func needBubblewrap(t testing.TB) {
	t.Helper()
	if _, err := exec.LookPath("bwrap"); err != nil && os.Getenv("CI") == "" {
		t.Skip("bwrap is not on PATH")
	}
}

// bareRunner starts labs that have a sandbox, an agent and shells, but no cluster.
func bareRunner(t testing.TB, limits Limits) *Runner {
	t.Helper()
	needBubblewrap(t)
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	return &Runner{Executable: self, Limits: limits}
}

// specIn lays a learner's directories out under a data directory.
func specIn(t testing.TB, data, learner string) wire.Spec {
	t.Helper()
	spec := wire.Spec{ID: learner, Provider: "embedded", StateDir: filepath.Join(data, learner, "lab"), Home: filepath.Join(data, learner, "home")}
	if err := os.MkdirAll(spec.StateDir, 0o700); err != nil {
		t.Fatal(err)
	}
	return spec
}

func start(t testing.TB, runner *Runner, spec wire.Spec) *lab.Lab {
	t.Helper()
	started, err := runner.Start(t.Context(), spec, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(started.Close)
	return started
}

func write(t testing.TB, path, content string) string {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for began := time.Now(); !holds(); time.Sleep(50 * time.Millisecond) {
		if time.Since(began) > patience {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}
