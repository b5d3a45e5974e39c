package sandbox

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/ckalab/ckalab/internal/lab"
	"github.com/ckalab/ckalab/internal/lab/labtest"
	"github.com/ckalab/ckalab/internal/lab/wire"
)

// refused runs a script that must fail.
func refused(t *testing.T, in *lab.Lab, script string) {
	t.Helper()
	if output, err := in.Run(t.Context(), wire.Command{Script: script}); err != nil || output.Status == 0 || output.Status == 127 {
		t.Errorf("%s\nwas not refused: %+v, %v", script, output, err)
	}
}

func TestALabSeesOnlyItsOwn(t *testing.T) {
	// The teacher keeps everything in a directory that labs see, as they see /usr/share.
	shared := systemFolder(t)
	data, content := filepath.Join(shared, "data"), filepath.Join(shared, "closed", "content")
	write(t, filepath.Join(shared, "public"), "for everybody")
	secrets := map[string]string{
		"the store":          write(t, filepath.Join(data, "ckalab.db"), "secret"),
		"the content":        write(t, filepath.Join(content, "exercise.yaml"), "secret"),
		"a key":              write(t, filepath.Join(shared, "tls.key"), "secret"),
		"a file of the host": write(t, filepath.Join(t.TempDir(), "notes"), "secret"),
		"the server's home":  write(t, filepath.Join(shared, "teacher", ".netrc"), "secret"),
	}
	if err := os.Chmod(filepath.Dir(content), 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv("HOME", filepath.Join(shared, "teacher"))
	t.Setenv("SERVER_SETTING", "secret")
	runner := bareRunner(t, Limits{})
	runner.Private = []string{data, content, secrets["a key"]}
	ours, theirs := specIn(t, data, "ada"), specIn(t, data, "bo")
	secrets["its own journal"] = write(t, filepath.Join(ours.StateDir, "journal.jsonl"), "secret")
	in, other := start(t, runner, ours), start(t, runner, theirs)
	labtest.Run(t, other, "echo secret | tee answer /tmp/answer; (exec -a neighbour sleep 1000) &>/dev/null &")
	secrets["another home"] = filepath.Join(theirs.Home, "answer")

	t.Run("files", func(t *testing.T) {
		if got := labtest.Run(t, in, "cat "+shared+"/public"); got != "for everybody" {
			t.Fatalf("the shared directory is not shown: %q", got)
		}
		for name, path := range secrets {
			t.Run(name, func(t *testing.T) { refused(t, in, "grep -q secret "+path) })
		}
		if got := labtest.Run(t, in, "grep -rls secret /home /var /tmp || true; ls /home /var/lib/ckalab"); got != "/home:\nlearner\n\n/var/lib/ckalab:\ncluster\n" {
			t.Errorf("it sees %q", got)
		}
	})
	t.Run("it has the host's tools", func(t *testing.T) {
		labtest.Run(t, in, "echo one | awk '{print}' >tools; getent hosts localhost; tput -T xterm-256color colors")
		if _, err := os.Stat("/usr/bin/vi"); err == nil {
			labtest.Run(t, in, "vi -es -c s/one/two/ -c wq tools; grep two tools")
		}
	})
	t.Run("the server's environment and other processes", func(t *testing.T) {
		labtest.Run(t, other, "grep -qs 'neighbou[r]' /proc/[0-9]*/cmdline")
		refused(t, in, "grep -qs 'neighbou[r]' /proc/[0-9]*/cmdline")
		labtest.Run(t, in, "grep -qs 'KUBECONFI[G]=' /proc/[0-9]*/environ")
		refused(t, in, "grep -qs 'SERVER_SETTIN[G]' /proc/[0-9]*/environ")
		refused(t, in, "test -e /proc/1/mem")
	})
	t.Run("the server's port", func(t *testing.T) {
		listener, err := (&net.ListenConfig{}).Listen(t.Context(), "tcp", "127.0.0.1:0")
		if err != nil {
			t.Fatal(err)
		}
		defer func() { _ = listener.Close() }()
		connect := fmt.Sprintf(": <>/dev/tcp/127.0.0.1/%d", listener.Addr().(*net.TCPAddr).Port)
		if err := exec.CommandContext(t.Context(), "bash", "-c", connect).Run(); err != nil {
			t.Fatalf("even the host cannot connect: %v", err)
		}
		refused(t, in, connect)
	})
	t.Run("each namespace is its own", func(t *testing.T) {
		for _, kind := range []string{"user", "net", "pid", "ipc", "mnt", "uts"} {
			script := "readlink /proc/self/ns/" + kind
			host, err := os.Readlink("/proc/self/ns/" + kind)
			if got := labtest.Run(t, in, script); err != nil || got == host+"\n" || got == labtest.Run(t, other, script) {
				t.Errorf("%s is shared: %v", got, err)
			}
		}
	})
	t.Run("it has no rights", func(t *testing.T) {
		if got := labtest.Run(t, in, "whoami; grep -cE '^(Cap...:\t0+|NoNewPrivs:\t1|Seccomp:\t2)$' /proc/self/status"); got != "learner\n7\n" {
			t.Errorf("got %q", got)
		}
		for _, path := range []string{"/", "/etc/passwd", "/usr/bin", "/dev", "/dev/shm", executableInside, "/proc/sys/kernel/core_pattern"} {
			refused(t, in, "test -w "+path)
		}
		refused(t, in, "unshare --user true")
		refused(t, in, "fallocate -l 4096 reserved")
		labtest.Run(t, in, "touch mine")
		if info, err := os.Stat(filepath.Join(ours.Home, "mine")); err != nil || info.Sys().(*syscall.Stat_t).Uid == 0 {
			t.Errorf("its files are root's: %v", err)
		}
	})
	t.Run("the editor follows no link out of the home", func(t *testing.T) {
		labtest.Run(t, in, fmt.Sprintf("ln -s %s store; ln -s ../../bo/home neighbour; ln -s /etc/passwd users; ln -s /tmp scratch", secrets["the store"]))
		for _, path := range []string{"store", "neighbour/answer", "users", "scratch/new", "../lab/journal.jsonl"} {
			if file, err := in.ReadFile(t.Context(), path); err == nil {
				t.Errorf("read %q from %s", file.Content, path)
			}
			if _, err := in.WriteFile(t.Context(), wire.File{Path: path, Version: wire.AnyVersion}); err == nil {
				t.Errorf("wrote %s", path)
			}
		}
	})
	t.Run("its links and locks mislead no later start", func(t *testing.T) {
		labtest.Run(t, in, fmt.Sprintf("ln -s %s %s/cluster/data; mkdir -p locked/deep; touch locked/deep/file; chmod 0 locked/deep locked", data, stateInside))
		in.Close()
		restored := write(t, filepath.Join(ours.Home, "restored", "notes"), "from a backup")
		labtest.Run(t, start(t, runner, ours), "echo more >> restored/notes; rm -r locked")
		for _, path := range []string{data, secrets["the store"], secrets["its own journal"]} {
			if info, err := os.Stat(path); err != nil || int(info.Sys().(*syscall.Stat_t).Uid) != os.Geteuid() {
				t.Errorf("%s has changed hands, as only %s should: %v", path, restored, err)
			}
		}
	})
}

// systemFolder makes a directory, and adds it to those that labs see.
func systemFolder(t *testing.T) string {
	t.Helper()
	folder, err := os.MkdirTemp("/var/tmp", "ckalab-") // a lab has a /tmp of its own
	if err == nil {
		err = os.Chmod(folder, 0o755)
	}
	if err != nil {
		t.Fatal(err)
	}
	before := system
	system = append(slices.Clone(system), folder)
	t.Cleanup(func() {
		system = before
		_ = os.RemoveAll(folder)
	})
	return folder
}

func TestAFolderThatLabsNeedCannotBePrivate(t *testing.T) {
	runner := bareRunner(t, Limits{})
	runner.Private = []string{"/usr"}
	if _, err := runner.Check(t.Context()); err == nil || !strings.Contains(err.Error(), "labs must not see /usr") {
		t.Errorf("got %v", err)
	}
}

func TestALabDiesWithAKilledServer(t *testing.T) {
	t.Parallel()
	runner, tmp, mark := bareRunner(t, Limits{}), labtest.ShortTempDir(t), "stray-"+rand.Text()
	spec, _ := json.Marshal(specIn(t, t.TempDir(), "ada"))
	server := exec.CommandContext(t.Context(), runner.Executable, serverCommand, string(spec))
	server.Env, server.Stderr = append(os.Environ(), "TMPDIR="+tmp), t.Output()
	// The stray has left its session and its environment, and the agent is in no state to tidy up.
	server.Stdin = strings.NewReader(fmt.Sprintf(`kill -STOP $PPID; m=%s; setsid env -i bash -c "exec -a ${m}%s sleep 1000"`, mark[:6], mark[6:]+"$((1+1))"))
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	eventually(t, "the stray runs", func() bool { return len(labtest.ProcessesUnder(mark+"2")) > 0 })
	_ = server.Process.Kill()
	_ = server.Wait()
	eventually(t, "the lab has gone", func() bool { return len(labtest.ProcessesUnder(mark[6:])) == 0 })
	if left, _ := filepath.Glob(filepath.Join(tmp, "*")); len(left) > 0 {
		t.Errorf("left the files %v", left)
	}
}
