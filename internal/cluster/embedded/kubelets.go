package embedded

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/ckalab/ckalab/internal/cluster"
	"github.com/ckalab/ckalab/internal/cluster/embedded/layout"
)

// kubelets are a cluster's: plain processes if containers are simulated, and otherwise units of its nodes.
type kubelets interface {
	// launch starts those of a new cluster, or those that ran when a resumed one stopped.
	launch() error
	// start does nothing to one that runs. registers says that its Node does not exist.
	start(node cluster.Node, registers bool) error
	stop(name string) error
	// tell passes on a line of layout's to those that launch has started.
	tell(line string)
	report() cluster.Kubelets
	close()
}

// kubeletProcesses fail the cluster if they end, since no learner can reach them. running.mu guards them.
type kubeletProcesses struct {
	*running
	children map[string]*child
}

func (k kubeletProcesses) launch() error {
	for _, node := range k.spec.Profile.Nodes {
		var err error
		if k.spec.Resume {
			err = k.resume(node.Name)
		} else if !node.Unjoined {
			err = k.startWaiting(node)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (k kubeletProcesses) resume(name string) error {
	description, err := os.ReadFile(k.startedFile(name))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	var started layout.Node
	if err == nil {
		err = json.Unmarshal(description, &started)
	}
	if err != nil {
		return fmt.Errorf("reading how %s was started: %w", name, err)
	}
	started.Resumed = true
	description, _ = json.Marshal(started) // plain data
	return k.run(name, description)
}

func (k kubeletProcesses) start(node cluster.Node, _ bool) error {
	if err := k.startWaiting(node); err != nil {
		return err
	}
	// A kubelet that was already running ignores both.
	k.tell(layout.APIIsReady)
	k.tell(layout.StartIsOver)
	return nil
}

func (k kubeletProcesses) startWaiting(node cluster.Node) error {
	description, err := json.Marshal(k.describe(node))
	if err != nil {
		return err
	}
	if err := os.MkdirAll(k.path(layout.NodeDir(node.Name)), 0o700); err != nil {
		return err
	}
	if err := os.WriteFile(k.startedFile(node.Name), description, 0o600); err != nil {
		return err
	}
	return k.run(node.Name, description)
}

func (k kubeletProcesses) run(name string, description []byte) error {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.children[name] != nil {
		return nil
	}
	kubelet, err := k.launchChild("the kubelet of "+name, name, Program{Args: []string{layout.NodeCommand, string(description)}, Env: kubeletDiet.environment()}, k.fail)
	if err == nil {
		k.children[name] = kubelet
	}
	return err
}

func (k kubeletProcesses) stop(name string) error {
	k.mu.Lock()
	defer k.mu.Unlock()
	kubelet := k.children[name]
	if kubelet == nil {
		return nil
	}
	kubelet.stop()
	delete(k.children, name)
	return os.Remove(k.startedFile(name))
}

func (k kubeletProcesses) tell(line string) {
	k.mu.Lock()
	defer k.mu.Unlock()
	for _, kubelet := range k.children {
		kubelet.tell(line)
	}
}

func (k kubeletProcesses) report() cluster.Kubelets {
	k.mu.Lock()
	defer k.mu.Unlock()
	all := cluster.Kubelets{}
	for name := range k.children {
		all[name] = cluster.Kubelet{Runs: true}
	}
	return all
}

func (k kubeletProcesses) close() {
	k.mu.Lock()
	defer k.mu.Unlock()
	for _, kubelet := range k.children {
		kubelet.stop()
	}
}

// startedFile exists while a node's kubelet should run, so that a resumed cluster has the same
// nodes up as before.
func (k kubeletProcesses) startedFile(name string) string {
	return k.path(filepath.Join(layout.NodeDir(name), "started.json"))
}
