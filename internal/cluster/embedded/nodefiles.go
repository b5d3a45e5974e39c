package embedded

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/ckalab/ckalab/internal/cluster"
	"github.com/ckalab/ckalab/internal/cluster/embedded/layout"
)

func (c *running) describe(node cluster.Node) layout.Node {
	return layout.Node{Node: node, Address: layout.NodeAddress(c.spec.Profile, node.Name), Real: c.HasRealContainers()}
}

func (c *running) filesOf(node string) layout.NodeFiles {
	return c.describe(cluster.Node{Name: node}).Files()
}

// writeOnNode follows no link out of the node's files, which its root can change, and replaces whatever
// has the file's name. A kubelet that reads it meanwhile sees the old content or the new.
func (c *running) writeOnNode(node, name string, content []byte) error {
	root, err := os.OpenRoot(c.path(c.filesOf(node).Top))
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	draft := filepath.Join(filepath.Dir(name), ".new")
	if err := errors.Join(root.MkdirAll(filepath.Dir(name), 0o755), root.RemoveAll(draft)); err != nil {
		return err
	}
	file, err := root.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	if err = errors.Join(err, file.Close()); err != nil {
		return err
	}
	return root.Rename(draft, name)
}
