package simulated

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	api "k8s.io/cri-api/pkg/apis/runtime/v1"
)

const stillRunning = -1

// watch runs a container for an hour of fake time. It returns the exit status and the log's text.
func watch(t *testing.T, imageName string, config *api.ContainerConfig, age time.Duration) (status int, output string) {
	t.Helper()
	from, err := lookUp(imageName)
	if err != nil {
		t.Fatal(err)
	}
	logPath := filepath.Join(t.TempDir(), "0.log")
	if err := os.WriteFile(logPath, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	synctest.Test(t, func(*testing.T) {
		exited := make(chan int, 1)
		show := newProgram(from, config, "pod-1").perform(time.Now().Add(-age), age > 0, logPath, func(status int) { exited <- status })
		defer show.kill()
		select {
		case status = <-exited:
		case <-time.After(time.Hour):
			status = stillRunning
		}
	})
	log, _ := os.ReadFile(logPath)
	for line := range strings.Lines(string(log)) {
		output += strings.SplitN(line, " ", 4)[3]
	}
	return status, output
}

func sh(script string) *api.ContainerConfig {
	return &api.ContainerConfig{Command: []string{"/bin/sh", "-c"}, Args: []string{script}}
}

func TestCommandsAreActedOut(t *testing.T) {
	const ready = " is ready (simulated by ckalab: this container serves nothing)\n"
	for name, c := range map[string]struct {
		image  string
		config *api.ContainerConfig
		status int
		output string
	}{
		"a server runs on":                {"nginx:1.27", &api.ContainerConfig{}, stillRunning, "nginx" + ready},
		"flags go to the server":          {"redis", &api.ContainerConfig{Args: []string{"--port", "1"}}, stillRunning, "redis-server" + ready},
		"arguments replace the server":    {"nginx", &api.ContainerConfig{Args: []string{"/bin/echo", "a  b"}}, 0, "a  b\n"},
		"a system image runs any command": {"registry.k8s.io/pause:3.10", &api.ContainerConfig{Command: []string{"/pause"}}, stillRunning, "pause" + ready},
		"a bare shell exits":              {"busybox:1.36", &api.ContainerConfig{}, 0, ""},
		"a shell with input waits":        {"alpine", &api.ContainerConfig{Stdin: true}, stillRunning, ""},
		"exit gives its status":           {"busybox", sh("printf partial; exit 3"), 3, "partial\n"},
		"a short sleep ends":              {"busybox", sh("sleep 59m && echo $HOSTNAME"), 0, "pod-1\n"},
		"a long sleep does not":           {"busybox", sh("sleep 3601; echo late"), stillRunning, ""},
		"nor does infinity":               {"busybox", sh("sleep infinity"), stillRunning, ""},
		"nor tail -f":                     {"busybox", sh("tail -f /dev/null"), stillRunning, ""},
		"a loop keeps time":               {"busybox", sh("while true; do echo tick; sleep 1500; done"), stillRunning, "tick\ntick\ntick\n"},
		"a bad sleep fails":               {"busybox", sh("sleep soon"), 1, "sleep: invalid number 'soon'\n"},
		"an unknown command is not found": {"busybox", sh("slep 1"), 127, "sh: slep: not found\n"},
		"a real tool says it is skipped":  {"busybox", sh("wget web"), 0, "ckalab: wget is skipped in a simulated container\n"},
		"variables reach the script":      {"busybox", &api.ContainerConfig{Args: []string{"printenv", "A"}, Envs: []*api.KeyValue{{Key: "A", Value: []byte("b")}}}, 0, "b\n"},
	} {
		t.Run(name, func(t *testing.T) {
			if status, output := watch(t, c.image, c.config, 0); status != c.status || output != c.output {
				t.Errorf("got %d, %q; want %d, %q", status, output, c.status, c.output)
			}
		})
	}
}

func TestAScriptCannotReachTheHostsFiles(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(dir+"/secret", []byte("secret\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	_, output := watch(t, "busybox", sh("d="+dir+`; echo x > $d/made; read line < $d/secret; [ -f $d/secret ] && echo seen; echo "[$line]" $d/*`), 0)
	if entries, _ := os.ReadDir(dir); len(entries) != 1 || output != "[] "+dir+"/*\n" {
		t.Errorf("the folder holds %v, and the script printed %q", entries, output)
	}
}

func TestAResumedScriptGoesOnFromThePresent(t *testing.T) {
	status, output := watch(t, "busybox", sh("echo before; sleep 2h; echo after; exit 5"), 90*time.Minute)
	if status != 5 || output != "after\n" {
		t.Errorf("got %d, %q", status, output)
	}
}

func TestOnlyPlausibleImagesOfTheCatalogueArePulled(t *testing.T) {
	for name, want := range map[string]bool{
		"nginx": true, "docker.io/library/nginx:1.27.3-alpine": true, "rancher/klipper-helm:v0.9.4-build20250113": true,
		"ngnix": false, "nginx:1.999": false, "nginx:latst": false, "example.com/nginx": false, "Nginx": false,
	} {
		if _, err := lookUp(name); (err == nil) != want {
			t.Errorf("%s: %v", name, err)
		}
	}
}
