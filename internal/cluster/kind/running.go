package kind

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"regexp"
	"strings"
	"sync"
	"time"

	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/tools/clientcmd/api"

	"github.com/ckalab/ckalab/internal/cluster"
)

const watchInterval = 5 * time.Second

// shellScript asks for a terminal only if there is one, as ssh does. Arguments go to bash.
const shellScript = `. "$1"; rm -f "$1"; engine=$2 container=$3; shift 3
if [ $# = 0 ] && [ -t 0 ]; then exec "$engine" exec -it -w /root -e TERM "$container" bash -l; fi
if [ "$1" = -t ]; then shift; [ -t 0 ] && exec "$engine" exec -it -w /root -e TERM "$container" bash "$@"; fi
exec "$engine" exec -i -w /root "$container" bash "$@"`

// engineSetting matches the variables that Docker and Podman read.
var engineSetting = regexp.MustCompile(`^(HOME|(XDG_|DOCKER_|CONTAINER)\w*)=`)

// running is a cluster that one lab has claimed.
type running struct {
	engine engine
	home   home
	spec   cluster.Spec
	image  string
	name   string
	kept   bool
	claim  *lock

	kubeconfig []byte
	config     *rest.Config
	client     kubernetes.Interface

	failed       chan error
	stopWatching func()
	closing      sync.Mutex
}

func (c *running) Kubeconfig() []byte    { return c.kubeconfig }
func (*running) HasRealContainers() bool { return true }

func (c *running) Failed() <-chan error { return c.failed }

func (c *running) StartNode(ctx context.Context, node cluster.Node) error {
	_, err := c.onNode(ctx, node.Name, "systemctl", "start", "kubelet")
	return err
}

func (c *running) StopNode(ctx context.Context, name string) error {
	_, err := c.onNode(ctx, name, "systemctl", "stop", "kubelet")
	return err
}

func (c *running) Press(context.Context, string, cluster.Pressure) error {
	return cluster.Require(Provider{}, cluster.NodePressure)
}

func (c *running) APIStopped(ctx context.Context) bool {
	listed, err := c.engine.run(ctx, "exec", c.name+"-control-plane", "crictl", "ps", "--quiet", "--name", "kube-apiserver")
	return err == nil && strings.TrimSpace(listed) == ""
}

// NodeShell carries our own settings for the engine, because the learner's shell has another home.
// They go in a private file, which the shell removes: some are passwords, and anybody can read a
// command line.
func (c *running) NodeShell(name string) ([]string, error) {
	if _, err := c.spec.Profile.Node(name); err != nil {
		return nil, err
	}
	var settings strings.Builder
	for _, variable := range os.Environ() {
		if engineSetting.MatchString(variable) {
			settings.WriteString("export '" + strings.ReplaceAll(variable, "'", `'\''`) + "'\n")
		}
	}
	file, err := os.CreateTemp(c.spec.Dir, "engine-settings-")
	if err != nil {
		return nil, err
	}
	_, err = file.WriteString(settings.String())
	command := []string{"sh", "-c", shellScript, "ssh", file.Name(), c.engine.path, containers(c.name, c.spec.Profile)[name]}
	return command, errors.Join(err, file.Close())
}

// Close leaves the cluster running, for the learner's next lab.
func (c *running) Close() error {
	c.closing.Lock()
	defer c.closing.Unlock()
	c.stopWatching()
	if c.claim != nil {
		_ = os.Chtimes(c.home.recordFile(c.name), time.Time{}, time.Now()) // orphanGrace counts from here
		c.claim.release()
		c.claim = nil
	}
	return nil
}

func (c *running) Destroy(ctx context.Context) (err error) {
	if c.kept {
		return c.Close()
	}
	c.closing.Lock()
	defer c.closing.Unlock()
	c.stopWatching()
	if c.claim == nil {
		if c.claim, err = c.home.awaitClaim(ctx, c.name, func(string) {}); err != nil {
			return err
		}
	}
	err = remove(c.engine, c.home, c.name)
	c.claim.release()
	c.claim = nil
	return err
}

func (c *running) connect() error {
	kubeconfig, err := c.engine.kind().KubeConfig(c.name, false)
	if err != nil {
		return explained(err)
	}
	if c.kubeconfig, err = withKubeadmsNames(kubeconfig); err != nil {
		return fmt.Errorf("reading the cluster's kubeconfig: %w", err)
	}
	if c.config, err = clientcmd.RESTConfigFromKubeConfig(c.kubeconfig); err != nil {
		return err
	}
	c.config.QPS, c.config.UserAgent = -1, "kubeadm"
	c.config.Proxy = func(*http.Request) (*url.URL, error) { return nil, nil }
	c.client, err = kubernetes.NewForConfig(c.config)
	return err
}

// withKubeadmsNames gives the context the name that it has on every back end, for lessons to use.
func withKubeadmsNames(kubeconfig string) ([]byte, error) {
	const clusterName, user, current = "kubernetes", "kubernetes-admin", "kubernetes-admin@kubernetes"
	kinds, err := clientcmd.Load([]byte(kubeconfig))
	if err != nil {
		return nil, err
	}
	return clientcmd.Write(api.Config{
		Clusters:       map[string]*api.Cluster{clusterName: kinds.Clusters[kinds.CurrentContext]},
		AuthInfos:      map[string]*api.AuthInfo{user: kinds.AuthInfos[kinds.CurrentContext]},
		Contexts:       map[string]*api.Context{current: {Cluster: clusterName, AuthInfo: user}},
		CurrentContext: current,
	})
}

func (c *running) nodeNames() []string {
	names := make([]string, len(c.spec.Profile.Nodes))
	for i, node := range c.spec.Profile.Nodes {
		names[i] = node.Name
	}
	return names
}

func (c *running) onNode(ctx context.Context, name string, command ...string) (string, error) {
	if _, err := c.spec.Profile.Node(name); err != nil {
		return "", err
	}
	output, err := c.engine.run(ctx, append([]string{"exec", containers(c.name, c.spec.Profile)[name]}, command...)...)
	if err != nil {
		return "", fmt.Errorf("on node %s: %w", name, err)
	}
	return output, nil
}

// watch reports the end of the control plane's container. An API server that is only silent is not
// a failure: the learner may be restarting it.
func (c *running) watch() {
	ctx, cancel := context.WithCancel(context.Background())
	var watcher sync.WaitGroup
	c.failed = make(chan error, 1)
	c.stopWatching = func() { cancel(); watcher.Wait() }
	watcher.Go(func() {
		for pause(ctx, watchInterval) == nil {
			c.finishReboots(ctx)
			if c.hasDied(ctx) && ctx.Err() == nil {
				c.failed <- errors.New("the kind cluster's control plane has been stopped or removed: check that " +
					c.engine.name + " is running, then open the lab again")
				return
			}
		}
	})
}

// finishReboots starts the nodes whose systemd has ended for a reboot, which the kernel reports as SIGHUP.
// By itself, Docker starts a kind node again only once, and Podman never.
func (c *running) finishReboots(ctx context.Context) {
	listed, _ := c.engine.run(ctx, "ps", "--all", "--quiet", "--filter", "label=io.x-k8s.kind.cluster="+c.name,
		"--filter", "status=exited", "--filter", "exited=129")
	if ended := strings.Fields(listed); len(ended) > 0 {
		_, _ = c.engine.run(ctx, append([]string{"start"}, ended...)...) // the next look tries again
	}
}

func (c *running) hasDied(ctx context.Context) bool {
	ping := c.client.Discovery().RESTClient().Get().AbsPath("/livez/ping").Timeout(watchInterval)
	if ping.Do(ctx).Error() == nil {
		return false
	}
	state, _ := c.engine.run(ctx, "container", "inspect", "--format", "{{.State.Running}}", c.name+"-control-plane")
	return strings.TrimSpace(state) != "true"
}
