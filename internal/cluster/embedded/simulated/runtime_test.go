package simulated

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	api "k8s.io/cri-api/pkg/apis/runtime/v1"
	utilexec "k8s.io/utils/exec"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A testNode is a runtime with volumes as a kubelet leaves them.
type testNode struct {
	*Runtime
	t *testing.T
}

func newTestNode(t *testing.T) testNode {
	node := Node{Dir: t.TempDir(), PodsDir: t.TempDir(), Address: "192.0.2.11"}
	node.PodRange = func(context.Context) (string, error) { return "10.244.1.0/24", nil }
	for name, text := range map[string]string{"config/mode": "fast\n", "config/run.sh": "echo $1; exit 4", "site/healthz": "ok"} {
		path := filepath.Join(node.PodsDir, name)
		must(t, errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)))
	}
	return reopen(t, node)
}

func reopen(t *testing.T, node Node) testNode {
	runtime, err := NewRuntime(node)
	must(t, err)
	t.Cleanup(func() {
		for id := range runtime.sandboxes {
			must(t, runtime.StopPodSandbox(context.Background(), id))
		}
	})
	return testNode{runtime, t}
}

func (n testNode) mount(volume, at string) *api.Mount {
	return &api.Mount{HostPath: filepath.Join(n.node.PodsDir, volume), ContainerPath: at}
}

// start runs a Pod of one container, and returns its address and the container's id.
func (n testNode) start(image string, config *api.ContainerConfig) (address, id string) {
	ctx, pod := n.t.Context(), &api.PodSandboxConfig{LogDirectory: n.t.TempDir()}
	sandboxID, err := n.RunPodSandbox(ctx, pod, "")
	must(n.t, err)
	config.Image, config.LogPath = &api.ImageSpec{UserSpecifiedImage: image}, "0.log"
	id, err = n.CreateContainer(ctx, sandboxID, config, pod)
	must(n.t, err)
	must(n.t, n.StartContainer(ctx, id))
	return n.sandboxes[sandboxID].Status.Network.Ip, id
}

// get returns the status of a request, or its error.
func (n testNode) get(url string) string {
	request, err := http.NewRequestWithContext(n.t.Context(), http.MethodGet, url, nil)
	must(n.t, err)
	response, err := n.RoundTrip(request)
	if err != nil {
		return err.Error()
	}
	defer response.Body.Close()
	return fmt.Sprint("status ", response.StatusCode)
}

func TestAProbeMeetsWhatTheImageServes(t *testing.T) {
	n := newTestNode(t)
	plain := func() *api.ContainerConfig { return &api.ContainerConfig{} }
	with := func(volume, at string) *api.ContainerConfig {
		return &api.ContainerConfig{Mounts: []*api.Mount{n.mount(volume, at)}}
	}
	const site = "/usr/share/nginx/html"
	for _, c := range []struct {
		image     string
		config    *api.ContainerConfig
		url, want string
	}{
		{"nginx", plain(), "http://IP:80/", "status 200"},
		{"nginx", plain(), "http://IP:80", "status 200"},
		{"nginx", plain(), "http://IP:80/absent", "status 404"},
		{"nginx", plain(), "http://IP:8484/", ":8484: connect: connection refused"},
		{"nginx", plain(), "https://IP:80/", "server gave HTTP response to HTTPS client"},
		{"nginx", plain(), "http://example.com:80/", "cannot be reached at example.com"},
		{"nginx", sh("sleep 3600"), "http://IP:80/", "connection refused"},
		{"nginx", sh("echo starting; nginx -g 'daemon off;'"), "http://IP:80/", "status 200"},
		{"nginx", sh("while true; do :; done"), "http://IP:80/", "connection refused"},
		{"nginx", with("config", "/etc/config"), "http://IP:80/", "status 200"},
		{"nginx", with("config", "/etc/nginx/conf.d"), "http://IP:80/", "cannot tell where this nginx listens"},
		{"nginx", with("site", site), "http://IP:80/healthz", "status 200"},
		{"nginx", with("site", site), "http://IP:80/50x.html", "status 404"},
		{"nginx", with("site", site), "http://IP:80/", "status 403"},
		{"nginx", with("../host", site), "http://IP:80/", "cannot serve / from this volume"},
		{"nginxinc/nginx-unprivileged", plain(), "http://IP:8080/", "status 200"},
		{"nginxinc/nginx-unprivileged", plain(), "http://IP:80/", "connection refused"},
		{"redis", plain(), "http://IP:6379/", "cannot tell how redis-server answers HTTP"},
		{"redis", &api.ContainerConfig{Args: []string{"--port", "1"}}, "http://IP:6379/", "cannot tell where this redis-server listens"},
		{"ckalab.test/ckalab:1", &api.ContainerConfig{Command: []string{"ckalab", "serve", "--addr=0.0.0.0:8252"}}, "http://IP:8252/healthz", "status 200"},
	} {
		address, _ := n.start(c.image, c.config)
		if got := n.get(strings.Replace(c.url, "IP", address, 1)); !strings.Contains(got, c.want) {
			t.Errorf("%s with %v, %s: got %s, want %s", c.image, c.config, c.url, got, c.want)
		}
	}
}

func TestARunningServerOutlastsTheKubeletAndAStoppedOneRefuses(t *testing.T) {
	first := newTestNode(t)
	address, id := first.start("redis", sh("sleep 0.01; redis-server"))
	for first.Connect(address, 6379) != nil {
		time.Sleep(time.Millisecond)
	}
	n := reopen(t, first.node)
	must(t, n.Connect(address, 6379))
	if err := n.Speak("gRPC", address, 6379); !errors.Is(err, limitError("answer gRPC")) {
		t.Errorf("got %v", err)
	}
	must(t, n.StopContainer(t.Context(), id, 3600))
	if err := n.Connect(address, 6379); !errors.Is(err, errRefused) {
		t.Errorf("got %v", err)
	}
}

func TestAnExecProbeIsActedOutAmongTheContainersVolumes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		n, host := newTestNode(t), t.TempDir()
		must(t, os.WriteFile(host+"/secret", []byte("secret"), 0o600))
		_, id := n.start("nginx", &api.ContainerConfig{Mounts: []*api.Mount{
			n.mount("config", "/etc/config"), n.mount("config/mode", "/mode"), n.mount("config/unmade", "/cache"), {HostPath: host, ContainerPath: "/host"},
		}})
		for _, c := range []struct {
			script string
			status int
			output string
		}{
			{"true", 0, ""},
			{"false", 1, ""},
			{"[ -f /etc/config/mode ] && [ -r /mode ] && [ -d /etc/config ]", 0, ""},
			{"[ -f /etc/config/absent ]", 1, ""},
			{"cat /etc/config/mode /mode", 0, "fast\nfast\n"},
			{"cd /etc/config; read m < mode; sh -c 'cat mode'; echo $m", 0, "fast\nfast\n"},
			{"echo /etc/config/*", 0, "/etc/config/mode /etc/config/run.sh\n"},
			{"sh /etc/config/run.sh hello", 4, "hello\n"},
			{"cat /etc/config/absent", 1, "can't open '/etc/config/absent': no such file or directory\n"},
			{"[ -d /cache ]", 126, "cannot read /cache"},
			{"cat /host/secret", 126, "cannot read /host/secret"},
			{"cat " + host + "/secret", 126, "cannot read " + host},
			{"cat /etc/config/../site/healthz", 126, "cannot read"},
			{"echo x > " + host + "/made", 126, "cannot write to"},
			{"nginx -s quit", 126, `cannot run "nginx -s quit"`},
			{"sleep 2", 137, "timed out after 1s"},
		} {
			output, _, err := n.ExecSync(t.Context(), id, []string{"sh", "-c", c.script}, time.Second)
			exit, _ := errors.AsType[utilexec.CodeExitError](err)
			if (err == nil) != (c.status == 0) || exit.Code != c.status || !strings.Contains(string(output), c.output) {
				t.Errorf("%s: got %v, %q; want %d, %q", c.script, err, output, c.status, c.output)
			}
		}
		if entries, _ := os.ReadDir(host); len(entries) != 1 || n.playing(id).life.Err() != nil {
			t.Errorf("the host's directory holds %v, and the container has ended: %v", entries, n.playing(id).life.Err())
		}
	})
}

func TestAStoppedContainerHasTheStatusOfItsAnswerToTheSignal(t *testing.T) {
	for script, want := range map[string]int32{
		"nginx -g 'daemon off;'":                0,
		"sleep 3600":                            137,
		"trap '' TERM; sleep 3600 & wait":       137,
		"trap 'exit 3' TERM; sleep 3600 & wait": 3,
	} {
		synctest.Test(t, func(t *testing.T) {
			n := newTestNode(t)
			_, id := n.start("nginx", sh(script))
			must(t, n.StopContainer(t.Context(), id, 30))
			if got, err := n.ContainerStatus(t.Context(), id, false); err != nil || got.Status.ExitCode != want {
				t.Errorf("%s: got %v, %v", script, got, err)
			}
		})
	}
}
