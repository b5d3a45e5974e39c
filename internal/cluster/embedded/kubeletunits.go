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
)

//go:embed nodefiles
var nodeFiles embed.FS

const unitsDir = "etc/systemd/system/"

// kubeletUnits get their files once, when a node joins. From then on the files are the learner's, to break and to mend.
type kubeletUnits struct {
	*running
	nodes     Nodes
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
		k.copyIn(node.Name, unitsDir+"containerd.service"), k.copyIn(node.Name, "etc/cni/net.d/10-lab.conflist"),
		k.nodes.Systemctl(node.Name, "enable", "containerd"),
	)
	if err != nil || node.Unjoined {
		return err
	}
	return k.join(node)
}

func (k *kubeletUnits) join(node cluster.Node) error {
	files := k.filesOf(node.Name)
	keys := [][2]string{
		{layout.Certificate(layout.CA), files.CA}, {layout.Certificate(node.Name), files.Certificate},
		{layout.Key(node.Name), files.Key}, {layout.Kubeconfig(node.Name), files.Kubeconfig},
	}
	err := errors.Join(
		k.copyIn(node.Name, unitsDir+"kubelet.service"), k.copyIn(node.Name, unitsDir+"kubelet.service.d/10-kubeadm.conf"),
		k.copyIn(node.Name, "var/lib/kubelet/config.yaml"), k.writeFlags(node),
		k.writeOnNode(node.Name, "etc/default/kubelet", []byte("KUBELET_EXTRA_ARGS=\n")),
		k.writeOnNode(node.Name, path.Join(files.StaticPods, ".kubelet-keep"), nil),
	)
	if node.ControlPlane {
		admin := layout.Kubeconfig(layout.Admin)
		keys = append(keys, [2]string{admin, "etc/kubernetes/admin.conf"}, [2]string{admin, "root/.kube/config"})
		err = errors.Join(err, k.copyIn(node.Name, "etc/motd"))
	}
	for _, key := range keys {
		content, readErr := os.ReadFile(k.path(key[0]))
		err = errors.Join(err, readErr, k.writeOnNode(node.Name, key[1], content))
	}
	if err != nil {
		return err
	}
	return errors.Join(k.nodes.Systemctl(node.Name, "enable", "kubelet"), os.WriteFile(k.joinedFile(node.Name), nil, 0o600))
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

func (k *kubeletUnits) joinedFile(name string) string {
	return k.path(filepath.Join(layout.NodeDir(name), "joined"))
}

func (k *kubeletUnits) hasJoined(name string) bool {
	_, err := os.Stat(k.joinedFile(name))
	return err == nil
}

func (k *kubeletUnits) start(node cluster.Node, registers bool) (err error) {
	if !k.hasJoined(node.Name) {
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
	if !k.hasJoined(name) {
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
