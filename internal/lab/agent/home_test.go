package agent

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/ckalab/ckalab/internal/cluster"
	"github.com/ckalab/ckalab/internal/lab/wire"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (a *agent) save(t *testing.T, name, text string) error {
	_, err := a.writeFile(t.Context(), wire.File{Path: name, Content: []byte(text), Version: wire.AnyVersion})
	return err
}

func (a *agent) wantFile(t *testing.T, name, want string) {
	t.Helper()
	if got, err := os.ReadFile(filepath.Join(a.spec.Home, name)); err != nil || string(got) != want {
		t.Errorf("%s holds %.40q (%v), want %q", name, got, err, want)
	}
}

func TestASaveThatFailsLeavesTheOldFile(t *testing.T) {
	// The limit is a whole process's, so the test runs itself in a child.
	const inChild = "CKALAB_TEST_FILE_LIMIT"
	if os.Getenv(inChild) == "" {
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), inChild+"=1")
		if output, err := child.CombinedOutput(); err != nil {
			t.Errorf("%v\n%s", err, output)
		}
		return
	}
	a := &agent{spec: wire.Spec{Home: t.TempDir()}}
	must(t, a.save(t, "pod.yaml", "old"))
	var limit syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 16, Max: limit.Max}))
	err := a.save(t, "pod.yaml", strings.Repeat("new", 100))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit))
	if err == nil || !strings.Contains(err.Error(), "the file is as it was") {
		t.Errorf("got %v", err)
	}
	a.wantFile(t, "pod.yaml", "old")
	if left, _ := os.ReadDir(a.spec.Home); len(left) != 1 {
		t.Errorf("the home holds %v", left)
	}
}

func TestASaveKeepsModesAndLinksAndStaysInTheHome(t *testing.T) {
	a := &agent{spec: wire.Spec{Home: t.TempDir()}}
	in := func(name string) string { return filepath.Join(a.spec.Home, name) }
	must(t, a.save(t, "bin/run.sh", "old"))
	must(t, os.Chmod(in("bin/run.sh"), 0o750))
	must(t, os.Symlink("../bin/run.sh", in("bin/first")))
	must(t, os.Symlink("bin/first", in("second")))
	must(t, a.save(t, "second", "new"))
	a.wantFile(t, "bin/run.sh", "new")
	if info, err := os.Stat(in("bin/run.sh")); err != nil || info.Mode().Perm() != 0o750 {
		t.Errorf("the file is now %v (%v)", info, err)
	}

	outside := filepath.Join(t.TempDir(), "outside")
	relative, err := filepath.Rel(a.spec.Home, outside)
	must(t, err)
	must(t, os.Symlink(outside, in("absolute")))
	must(t, os.Symlink(relative, in("relative")))
	for _, name := range []string{"absolute", "relative", relative} {
		if err := a.save(t, name, "x"); err == nil {
			t.Errorf("%s was saved", name)
		}
	}
	if _, err := os.Stat(outside); err == nil {
		t.Error("a file was made outside the home")
	}
}

func TestNewLabsKeepWhatTheLearnerPutInTheConfigFolder(t *testing.T) {
	profile, err := cluster.LoadProfile("rke2-default")
	must(t, err)
	bash, err := exec.LookPath("bash")
	must(t, err)
	a := &agent{spec: wire.Spec{Home: t.TempDir()}, profile: profile, shell: shellSetup{bash: []string{bash}}}
	config := "/" + profile.Nodes[0].Name + "/config.yaml"
	newLab := func() {
		t.Helper()
		_, err := a.configuredProfile()
		must(t, err)
		a.wantFile(t, "rke2"+config, profile.Nodes[0].Config)
	}

	newLab()
	must(t, a.save(t, "rke2/notes.txt", "my notes"))
	newLab()
	must(t, a.save(t, "rke2"+config, "my edit"))
	newLab()
	// Neither of these labs has anything of the learner's.
	newLab()
	_, err = a.run(t.Context(), wire.Command{Script: "echo '# set up' >> rke2" + config, SetUp: true})
	must(t, err)
	newLab()

	a.wantFile(t, "rke2.previous/notes.txt", "my notes")
	a.wantFile(t, "rke2.previous2"+config, "my edit")
	a.wantFile(t, wire.SetAsideFile, "rke2\trke2.previous\nrke2\trke2.previous2\n")
	if folders, _ := filepath.Glob(filepath.Join(a.spec.Home, "rke2*")); slices.Contains(folders, filepath.Join(a.spec.Home, "rke2.previous3")) {
		t.Errorf("the lab's own files were set aside: %v", folders)
	}
}

func TestTheAgentWritesThroughNoLinkOutOfTheHome(t *testing.T) {
	home, outside := t.TempDir(), t.TempDir()
	if err := errors.Join(os.Symlink(outside, filepath.Join(home, configFolder)), os.Symlink(outside+"/list", filepath.Join(home, wire.SetAsideFile))); err != nil {
		t.Fatal(err)
	}
	noted, cleared := noteGiven(home), clearConfigFolder(home)
	if written, _ := os.ReadDir(outside); len(written) > 0 || noted == nil || cleared == nil {
		t.Errorf("it wrote %v, with the errors %v and %v", written, noted, cleared)
	}
}
