package supervisor

import (
	"errors"
	"os"
	"path"
	"path/filepath"

	"golang.org/x/sys/unix"

	"github.com/ckalab/ckalab/internal/cluster/embedded/isolate"
	"github.com/ckalab/ckalab/internal/cluster/embedded/layout"
)

// The supervisor's own directories.
const (
	clusterDir = "/cluster"
	// layersDir has the catalogue's images, and nodesDir each node's root.
	layersDir = "/layers"
	nodesDir  = "/nodes"
	// memoryDir is a tmpfs that containers can fill, so nothing else depends on it.
	memoryDir  = "/memory"
	memorySize = "128m"
	// resolverFile is a resolv.conf that names the router.
	resolverFile = layersDir + "/resolv.conf"
)

// hostPrograms is all that a lab sees of the host, read-only: programs and what they need to run.
var hostPrograms = []string{
	"/bin", "/sbin", "/lib", "/lib64", "/usr/bin", "/usr/sbin", "/usr/lib", "/usr/lib64", "/usr/libexec",
	"/usr/share/terminfo", "/usr/share/zoneinfo", "/usr/share/vim", "/usr/share/nano", "/etc/alternatives", "/etc/ld.so.cache",
}

// leaveHost replaces this process's root with one that has only the lab's files and the host's programs.
func leaveHost(executable, dir string) error {
	if err := unix.Mount("", "/", "", unix.MS_REC|unix.MS_PRIVATE, ""); err != nil {
		return err
	}
	opened, err := os.Open(dir)
	if err != nil {
		return err
	}
	state, err := isolate.Clone(opened, false)
	if err = errors.Join(err, opened.Close()); err != nil {
		return err
	}
	// Any directory would do as the new root's mount point, and this one is sure to be there.
	if err := unix.Mount("tmpfs", dir, "tmpfs", unix.MS_NOSUID, "mode=755,size=64m"); err != nil {
		return err
	}
	root, err := isolate.OpenTree(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	err = errors.Join(
		root.Attach(state, clusterDir), showPrograms(root, dir, executable), root.MountDevices(),
		root.MountNew("tmpfs", memoryDir, "size", memorySize, "nr_inodes", "32k"),
		root.MkdirAll(isolate.StagingDir), root.MkdirAll("/proc"),
		unix.Mount("proc", filepath.Join(dir, "proc"), "proc", unix.MS_NOSUID|unix.MS_NODEV|unix.MS_NOEXEC, ""),
	)
	if err != nil {
		return err
	}
	if err := errors.Join(os.Chdir(dir), unix.PivotRoot(".", ".")); err != nil {
		return err
	}
	return errors.Join(unix.Unmount(".", unix.MNT_DETACH), os.Chdir("/"))
}

// showPrograms fills layout.HostDir, and links to it from where the programs are on the host.
func showPrograms(root isolate.Tree, dir, executable string) error {
	if err := root.MountNew("tmpfs", layout.HostDir, "mode", "755"); err != nil {
		return err
	}
	err := root.Bind(isolate.Mount{Source: executable, Target: layout.Executable, ReadOnly: true})
	for _, name := range hostPrograms {
		if _, missing := os.Stat(name); missing != nil {
			continue
		}
		inside := layout.HostDir + name
		if target, notLink := os.Readlink(name); notLink == nil && path.Dir(name) == "/" && path.Join("/", target) == "/usr"+name {
			err = errors.Join(err, os.Symlink("usr"+name, dir+inside))
		} else {
			err = errors.Join(err, root.Bind(isolate.Mount{Source: name, Target: inside, ReadOnly: true}))
		}
		err = errors.Join(err, root.MkdirAll(path.Dir(name)), os.Symlink(inside, dir+name))
	}
	return errors.Join(err, unix.MountSetattr(unix.AT_FDCWD, dir+layout.HostDir, 0, &unix.MountAttr{Attr_set: unix.MOUNT_ATTR_RDONLY}))
}
