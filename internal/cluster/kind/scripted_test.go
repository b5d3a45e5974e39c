package kind

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ckalab/ckalab/internal/cluster"
)

// scripted is testdata/scripted/docker. It shows what we ask of an engine, and is never a kind run.
type scripted struct {
	t        *testing.T
	dir, bin string
	home     home
	steps    []string
}

// useScripted leaves no real engine on PATH.
func useScripted(t *testing.T) *scripted {
	t.Helper()
	s := &scripted{t: t, dir: t.TempDir(), bin: t.TempDir()}
	script, err := filepath.Abs("testdata/scripted/docker")
	must(t, err)
	must(t, os.Symlink(script, filepath.Join(s.bin, docker)))
	for _, tool := range []string{"cat", "env", "grep", "rm", "sh", "sleep", "touch"} {
		path, err := exec.LookPath(tool)
		must(t, err)
		must(t, os.Symlink(path, filepath.Join(s.bin, tool)))
	}
	t.Setenv("PATH", s.bin)
	t.Setenv("SCRIPTED", s.dir)
	t.Setenv("HOME", t.TempDir())
	for _, name := range []string{"XDG_CACHE_HOME", "KUBECONFIG", ImageEnv, keepEnv, engineEnv, "HTTP_PROXY", "HTTPS_PROXY", "http_proxy", "https_proxy"} {
		t.Setenv(name, "")
	}
	must(t, os.Mkdir(filepath.Join(s.dir, "containers"), 0o700))
	s.write("version", "v1.37.0\n")
	s.write("info.json", `{"ServerVersion":"28.1.0","KernelVersion":"elsewhere","CgroupVersion":"2","MemTotal":8589934592}`)
	s.home, err = openHome()
	must(t, err)
	return s
}

func (s *scripted) write(name, text string) {
	s.t.Helper()
	must(s.t, os.WriteFile(filepath.Join(s.dir, name), []byte(text), 0o600))
}

func (s *scripted) read(name string) string {
	text, _ := os.ReadFile(filepath.Join(s.dir, name))
	return string(text)
}

func (s *scripted) addCluster(name string) {
	for _, container := range containers(name, loadProfile(s.t, cluster.DefaultProfile)) {
		s.write("containers/"+container, name+"\n")
	}
}

func (s *scripted) hasCluster(name string) bool {
	found, _ := filepath.Glob(filepath.Join(s.dir, "containers", name+"-[cw]o*"))
	return len(found) > 0
}

func (s *scripted) spec() cluster.Spec {
	return cluster.Spec{
		ID: "pat", Dir: s.t.TempDir(), Profile: loadProfile(s.t, cluster.DefaultProfile),
		Progress: func(step string) { s.steps = append(s.steps, step) },
	}
}

func (s *scripted) start(ctx context.Context) error {
	_, err := Provider{}.Start(ctx, s.spec())
	return err
}

func (s *scripted) count(command string) int {
	return strings.Count("\n"+s.read("calls"), "\n"+command+" ")
}
