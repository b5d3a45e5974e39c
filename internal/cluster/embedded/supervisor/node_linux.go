package supervisor

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/netip"
	"os"
	"path"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"github.com/ckalab/ckalab/internal/cluster/embedded"
	"github.com/ckalab/ckalab/internal/cluster/embedded/addons/storage"
	"github.com/ckalab/ckalab/internal/cluster/embedded/containers"
	"github.com/ckalab/ckalab/internal/cluster/embedded/isolate"
	"github.com/ckalab/ckalab/internal/cluster/embedded/layout"
	"github.com/ckalab/ckalab/internal/cluster/embedded/network"
	"github.com/ckalab/ckalab/internal/cluster/embedded/network/proxy"
	"github.com/ckalab/ckalab/internal/cluster/embedded/programs/early"
	"github.com/ckalab/ckalab/internal/cluster/embedded/session"
	"github.com/ckalab/ckalab/internal/cluster/embedded/units"
)

// nodeLayer has the files that every node begins with.
const nodeLayer = layersDir + "/node"

const resolver = "nameserver " + layout.RouterAddress + "\n"

// A node is a machine: a network, a host name, a process namespace and a root of its own.
type node struct {
	name, address string
	// root and tree are its files with all that is mounted in them. files is the same without the mounts.
	root       string
	tree       isolate.Tree
	files      *os.Root
	network    *network.Node
	namespaces isolate.Namespaces
	runtime    *containers.Runtime
	proxy      *proxy.Proxy
	units      *units.Manager
	// connected is closed once the runtime may serve.
	connected <-chan struct{}
	// boot is for the kubelet that starts with the lab.
	boot    atomic.Pointer[boot]
	touched atomic.Pointer[time.Time]
	// podRange is the last that it was known to have.
	podRange atomic.Pointer[string]

	// rebooting guards uptime, which ends when the node goes down.
	rebooting sync.RWMutex
	uptime    context.Context
	goDown    context.CancelFunc
}

type boot struct {
	lifeline *os.File
	kind     string
}

func (m *machines) newNode(ctx context.Context, name string) (n *node, err error) {
	address := layout.NodeAddress(m.profile, name)
	n = &node{name: name, address: address, root: path.Join(nodesDir, name), connected: m.connected}
	n.uptime, n.goDown = context.WithCancel(ctx)
	n.touched.Store(&time.Time{})
	if err := n.makeRoot(address); err != nil {
		return nil, fmt.Errorf("making its files: %w", err)
	}
	unitSocket, err := n.makeSockets()
	if err != nil {
		return nil, fmt.Errorf("opening its sockets: %w", err)
	}
	if n.network, err = m.router.AddNode(name, netip.MustParseAddr(address)); err != nil {
		return nil, err
	}
	if n.namespaces, err = isolate.NewNamespaces(n.network.Namespace(), name, nil); err != nil {
		return nil, err
	}
	memory := path.Join(memoryDir, name)
	if n.namespaces.Processes, err = containers.StartPause(ctx, m.images, "init", n.namespaces, path.Join(memory, "init"), 0); err != nil {
		return nil, err
	}
	n.runtime, err = containers.NewRuntime(containers.Node{
		Name: name, Root: n.root, VolumesDir: storage.VolumesDir, Dir: path.Join(clusterDir, layout.NodeDir(name), "runtime"), Memory: memory, ChangesInMemory: !m.diskHoldsOverlays,
		Network: n.network, Namespaces: n.namespaces, Images: m.images, Monitor: m.monitor,
		PodRange:  func(ctx context.Context) (string, error) { return m.podRange(ctx, n) },
		ProxyRuns: func(runs bool) { n.proxy.SetRunning(runs || m.profile.OwnSystem) },
		ControlPlane: containers.ControlPlane{
			Env: embedded.ControlPlaneEnvironment(), Adopt: m.shared.Adopt, Ended: m.shared.Ended, SharedEnv: early.SharedVariable + "=1",
		},
	})
	n.units = units.NewManager(units.Machine{
		Name: name, Files: unitFiles{n.tree, n.files}, Start: n.startService, Record: path.Join(clusterDir, layout.NodeDir(name), "units.json"),
	})
	background("the unit manager of "+name, func() error { return session.Serve(unitSocket, n.answerUnits) })
	return n, err
}

// makeRoot keeps the node's files as plain directories, which outlive a sleep. It puts back whatever
// a shell cannot start without, since the node's root can delete anything.
func (n *node) makeRoot(address string) (err error) {
	dir := path.Join(clusterDir, layout.NodeRoot(n.name))
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	if n.files, err = os.OpenRoot(dir); err != nil {
		return err
	}
	if err := copyMissing(n.files, nodeLayer); err != nil {
		return err
	}
	for name, content := range map[string]string{
		"etc/hostname":    n.name + "\n",
		"etc/hosts":       "127.0.0.1 localhost\n" + address + " " + n.name + "\n",
		"etc/resolv.conf": resolver,
	} {
		if info, err := n.files.Lstat(name); err != nil || info.Size() == 0 {
			_ = n.files.Remove(name)
			_ = n.files.WriteFile(name, []byte(content), 0o644) // the learner may have put anything in its way
		}
	}
	top, err := isolate.OpenTree("/")
	if err != nil {
		return err
	}
	defer top.Close()
	if err := top.Bind(isolate.Mount{Source: dir, Target: n.root}); err != nil {
		return err
	}
	if n.tree, err = isolate.OpenTree(n.root); err != nil {
		return err
	}
	return errors.Join(
		n.tree.Bind(isolate.Mount{Source: layout.HostDir, Target: layout.HostDir, ReadOnly: true}),
		n.tree.Bind(isolate.Mount{Source: nodeLayer + "/usr", Target: "/usr", ReadOnly: true}),
		n.tree.MountDevices(),
		// kubeadm looks here before it checks for the cgroups that it needs, which in a lab are none.
		n.tree.MountNew("tmpfs", cgroupsDir, "mode", "755", "size", "16k", "nr_inodes", "8"), n.touchFile(cgroupsDir+"/cgroup.controllers"),
	)
}

const cgroupsDir = "/sys/fs/cgroup"

func (n *node) touchFile(name string) error {
	file, err := n.tree.OpenFile(name, os.O_WRONLY|os.O_CREATE)
	if err != nil {
		return err
	}
	return file.Close()
}

// copyMissing copies a layer, apart from /usr, and leaves alone what is there.
func copyMissing(to *os.Root, layer string) error {
	return filepath.WalkDir(layer, func(source string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		name, _ := filepath.Rel(layer, source)
		if name == "usr" {
			return fs.SkipDir
		}
		info, err := entry.Info()
		if _, missing := to.Lstat(name); err != nil || !errors.Is(missing, fs.ErrNotExist) {
			return err
		}
		switch {
		case entry.IsDir():
			return errors.Join(to.Mkdir(name, 0o755), to.Chmod(name, info.Mode()))
		case entry.Type() == fs.ModeSymlink:
			target, err := os.Readlink(source)
			return errors.Join(err, to.Symlink(target, name))
		}
		content, err := os.ReadFile(source)
		return errors.Join(err, to.WriteFile(name, content, info.Mode().Perm()))
	})
}

// socketDir is the supervisor's own path of the directory with one of the node's sockets, which no link on the node can change.
func (n *node) socketDir(socket string) string {
	return path.Join(nodesDir, n.name+"."+path.Base(path.Dir(socket)))
}

func (n *node) makeSockets() (unitSocket net.Listener, err error) {
	if err := errors.Join(n.mountSocketDir(layout.RuntimeSocket), n.mountSocketDir(session.UnitSocket)); err != nil {
		return nil, err
	}
	return net.Listen("unix", path.Join(n.socketDir(session.UnitSocket), path.Base(session.UnitSocket)))
}

// mountSocketDir gives a socket a directory in memory. Only the runtime's is writable: a restart of the
// runtime puts a deleted socket back, and nothing would put the others back.
func (n *node) mountSocketDir(socket string) error {
	top, err := isolate.OpenTree("/")
	if err != nil {
		return err
	}
	defer top.Close()
	return errors.Join(top.MountNew("tmpfs", n.socketDir(socket), "mode", "755", "size", "64k", "nr_inodes", "64"),
		n.tree.Bind(isolate.Mount{Source: n.socketDir(socket), Target: path.Dir(socket), ReadOnly: socket != layout.RuntimeSocket}))
}
