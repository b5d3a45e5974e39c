package embedded

import (
	"embed"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/ckalab/ckalab/internal/cluster"
	"github.com/ckalab/ckalab/internal/cluster/embedded/layout"
	"github.com/ckalab/ckalab/internal/cluster/embedded/programs/packages"
)

//go:embed nodefiles
var nodeFiles embed.FS

const unitsDir = "etc/systemd/system/"

// kubeletUnits get their files once, when a node joins. From then on the files are the learner's, to break and to mend.
type kubeletUnits struct {
	*running
	lifelines []*os.File
}

func (k *kubeletUnits) launch() error {
	for _, node := range k.spec.Profile.Nodes {
		if !k.spec.Resume {
			if err := k.install(node); err != nil {
				return fmt.Errorf("writing the files of %s: %w", node.Name, err)
			}
		}
		input, lifeline, err := os.Pipe()
		if err != nil {
			return err
		}
		k.lifelines = append(k.lifelines, lifeline)
		if err := errors.Join(k.nodes.Boot(node.Name, input), input.Close()); err != nil {
			return err
		}
	}
	return nil
}

func (k *kubeletUnits) install(node cluster.Node) error {
	err := errors.Join(
		k.copyIn(node.Name, unitsDir+"containerd.service"), k.nodes.Systemctl(node.Name, "enable", "containerd"),
		packages.Preinstall(layout.VersionOf(k.spec.Profile), func(name string, content []byte) error { return k.writeOnNode(node.Name, name, content) }),
	)
	if k.spec.Profile.Bare {
		return errors.Join(err, k.installKubelet(node.Name), k.copyIn(node.Name, "etc/motd"))
	}
	if err = errors.Join(err, k.copyIn(node.Name, "etc/cni/net.d/10-lab.conflist")); err != nil || node.Unjoined {
		return err
	}
	return k.join(node)
}

// installKubelet does what its package would. Until the node joins, it fails every ten seconds, as a real one does.
func (k *kubeletUnits) installKubelet(node string) error {
	return errors.Join(
		k.copyIn(node, unitsDir+"kubelet.service"), k.copyIn(node, unitsDir+"kubelet.service.d/10-kubeadm.conf"),
		k.writeOnNode(node, "etc/default/kubelet", []byte("KUBELET_EXTRA_ARGS=\n")),
		k.writeOnNode(node, path.Join(k.filesOf(node).StaticPods, ".kubelet-keep"), nil),
		k.nodes.Systemctl(node, "enable", "kubelet"), os.WriteFile(k.installedFile(node), nil, 0o600),
	)
}

func (k *kubeletUnits) join(node cluster.Node) error {
	files, config := k.filesOf(node.Name), KubeletConfig()
	keys := [][2]string{
		{layout.Certificate(layout.CA), files.CA}, {layout.Certificate(node.Name), files.Certificate},
		{layout.Key(node.Name), files.Key}, {layout.Kubeconfig(node.Name), files.Kubeconfig},
	}
	if node.ControlPlane {
		keys = append(keys, [2]string{layout.Kubeconfig(layout.Admin), "root/.kube/config"})
		config = append(config, "crashLoopBackOff:\n  maxContainerRestartPeriod: 5s\n"...)
	}
	err := errors.Join(
		k.writeOnNode(node.Name, "var/lib/kubelet/config.yaml", config), k.copyIn(node.Name, "var/lib/kubelet/instance-config.yaml"), k.writeFlags(node),
	)
	for _, key := range keys {
		content, readErr := os.ReadFile(k.path(key[0]))
		err = errors.Join(err, readErr, k.writeOnNode(node.Name, key[1], content))
	}
	if err != nil {
		return err
	}
	return k.installKubelet(node.Name)
}

// KubeletConfig is the config.yaml with which a node joins.
func KubeletConfig() []byte {
	config, _ := nodeFiles.ReadFile("nodefiles/config.yaml") // embedded, so it is there
	return config
}

func (k *kubeletUnits) copyIn(node, target string) error {
	content, err := nodeFiles.ReadFile(path.Join("nodefiles", path.Base(target)))
	return errors.Join(err, k.writeOnNode(node, target, content))
}

func (k *kubeletUnits) writeFlags(node cluster.Node) error {
	flags := "--node-ip=" + layout.NodeAddress(k.spec.Profile, node.Name)
	var taints []string
	for _, taint := range node.Taints {
		taints = append(taints, taint.ToString())
	}
	if len(taints) > 0 {
		flags += " --register-with-taints=" + strings.Join(taints, ",")
	}
	return k.writeOnNode(node.Name, "var/lib/kubelet/kubeadm-flags.env", []byte(`KUBELET_KUBEADM_ARGS="`+flags+"\"\n"))
}

func (k *kubeletUnits) installedFile(name string) string {
	return k.path(filepath.Join(layout.NodeDir(name), "has-kubelet"))
}

func (k *kubeletUnits) hasKubelet(name string) bool {
	_, err := os.Stat(k.installedFile(name))
	return err == nil
}

func (k *kubeletUnits) start(node cluster.Node, registers bool) (err error) {
	if !k.hasKubelet(node.Name) {
		err = k.join(node)
	} else if registers {
		err = k.writeFlags(node)
	}
	if err != nil {
		return fmt.Errorf("writing the files of %s: %w", node.Name, err)
	}
	return k.nodes.Systemctl(node.Name, "start", "kubelet")
}

func (k *kubeletUnits) stop(name string) error {
	if !k.hasKubelet(name) {
		return nil
	}
	return k.nodes.Systemctl(name, "stop", "kubelet")
}

func (k *kubeletUnits) tell(line string) {
	for _, lifeline := range k.lifelines {
		_, _ = io.WriteString(lifeline, line+"\n") // its kubelet may not run
	}
}

func (k *kubeletUnits) report() cluster.Kubelets { return k.nodes.Kubelets() }

// close leaves the kubelets to end with their supervisor.
func (k *kubeletUnits) close() {
	for _, lifeline := range k.lifelines {
		_ = lifeline.Close()
	}
}
