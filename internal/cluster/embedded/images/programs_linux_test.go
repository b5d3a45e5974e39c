package images

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/ckalab/ckalab/internal/cluster/embedded/images/imagetest"
	"github.com/ckalab/ckalab/internal/cluster/embedded/layout"
)

// runIn runs a script with an image as its root, in namespaces of its own and never as the host's root.
func runIn(t *testing.T, reference, script string) string {
	t.Helper()
	store := newStore(t)
	image, err := store.Pull(t.Context(), reference, Auth{})
	must(t, err)
	root := unpacked(t, store, image)
	uid, gid := os.Getuid(), os.Getgid()
	if uid == 0 {
		uid, gid = 65534, 65534
		for _, dir := range []string{filepath.Dir(root), filepath.Dir(filepath.Dir(root))} {
			must(t, os.Chmod(dir, 0o755))
		}
	}
	var output bytes.Buffer
	command := exec.CommandContext(t.Context(), "/bin/sh", "-c", script)
	command.Dir, command.Env = "/", image.Config.Env
	command.Stdin, command.Stdout, command.Stderr = strings.NewReader(""), &output, &output
	command.SysProcAttr = &syscall.SysProcAttr{
		Chroot: root, Cloneflags: syscall.CLONE_NEWUSER | syscall.CLONE_NEWNET | syscall.CLONE_NEWPID,
		UidMappings: []syscall.SysProcIDMap{{HostID: uid, Size: 1}}, GidMappings: []syscall.SysProcIDMap{{HostID: gid, Size: 1}},
		Credential: &syscall.Credential{NoSetGroups: true},
	}
	if err := command.Start(); err != nil && os.Getenv("CI") == "" {
		t.Skipf("this machine may refuse user namespaces: %v", err)
	} else {
		must(t, err)
	}
	_ = command.Wait() // the output says more
	return output.String()
}

func TestRealProgramsRunFromTheirImages(t *testing.T) {
	host := imagetest.Registry(t)
	for program, test := range map[string]struct {
		push         func(testing.TB, string) string
		script, want string
	}{
		"the host's": {func(t testing.TB, host string) string {
			return imagetest.FromHost(t, host, "own:1", layout.ImageConfig{}, map[string]string{"/bin/greet": "#!/bin/sh\ncat /note\n", "note": "hello"}, "sh", "cat")
		}, "greet", "hello"},
		"BusyBox": {imagetest.BusyBox, "id www-data | tr a-z A-Z", "UID=33(WWW-DATA)"},
		"nginx":   {imagetest.Nginx, "nginx -v", "nginx version"},
		"Redis":   {imagetest.Redis, "redis-cli --version && redis-server --version", "Redis server v="},
	} {
		t.Run(program, func(t *testing.T) {
			if got := runIn(t, test.push(t, host), test.script); !strings.Contains(got, test.want) {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}
