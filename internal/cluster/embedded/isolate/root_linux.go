package isolate

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/ckalab/ckalab/internal/confine"
)

// StagingDir is an empty directory of the supervisor's. Each new root is put together there, in a
// mount namespace of its own.
const StagingDir = "/staging"

// A Root describes all the files that a process sees.
type Root struct {
	// Dir is the supervisor's directory that becomes /.
	Dir string
	// Changes, if set, leaves Dir as it is: what the process writes is kept in this directory.
	Changes string
	// ClosedTop keeps a user other than root from writing in /.
	ClosedTop bool
	Mounts    []Mount
	ReadOnly  bool
}

// assemble moves the calling thread to a new mount namespace, and builds the root there.
func (r *Root) assemble(workingDir string) (Tree, error) {
	if err := unix.Unshare(unix.CLONE_NEWNS); err != nil {
		return Tree{}, fmt.Errorf("making a mount namespace: %w", err)
	}
	if err := r.mountTop(); err != nil {
		return Tree{}, err
	}
	tree, err := OpenTree(StagingDir)
	if err != nil {
		return Tree{}, err
	}
	if err := r.fill(tree, workingDir); err != nil {
		tree.Close()
		return Tree{}, err
	}
	return tree, nil
}

func (r *Root) mountTop() error {
	if r.Changes == "" {
		return unix.Mount(r.Dir, StagingDir, "", unix.MS_BIND|unix.MS_REC, "")
	}
	upper, work := filepath.Join(r.Changes, "upper"), filepath.Join(r.Changes, "work")
	if err := errors.Join(os.MkdirAll(upper, 0o755), os.RemoveAll(work), os.Mkdir(work, 0o700)); err != nil {
		return err
	}
	if r.ClosedTop {
		if err := os.Chmod(upper, 0o555); err != nil {
			return err
		}
	}
	// Without "volatile", each container's exit would wait for the host's whole disk to be synced.
	options := fmt.Sprintf("lowerdir=%s,upperdir=%s,workdir=%s,userxattr,volatile", r.Dir, upper, work)
	if err := unix.Mount("overlay", StagingDir, "overlay", unix.MS_NOSUID, options); err != nil {
		return fmt.Errorf("mounting an overlay: %w", err)
	}
	return nil
}

// CanHoldChanges tries a directory as a Root's Changes, and then removes it. NFS and overlays cannot hold them.
func CanHoldChanges(dir string) bool {
	defer func() { _ = os.RemoveAll(dir) }()
	err := confine.OnOwnThread(func() error {
		if err := unix.Unshare(unix.CLONE_NEWNS); err != nil {
			return err
		}
		if err := (&Root{Dir: StagingDir, Changes: dir}).mountTop(); err != nil {
			return err
		}
		return unix.Unmount(StagingDir, 0)
	})
	return err == nil
}

func (r *Root) fill(tree Tree, workingDir string) error {
	if err := errors.Join(tree.MountDevices(), tree.MkdirAll("/proc")); err != nil {
		return err
	}
	depth := func(m Mount) int { return strings.Count(filepath.Join("/", m.Target), "/") }
	for _, m := range slices.SortedStableFunc(slices.Values(r.Mounts), func(a, b Mount) int { return depth(a) - depth(b) }) {
		if err := tree.Bind(m); err != nil {
			return err
		}
	}
	if err := tree.MkdirAll(workingDir); err != nil || !r.ReadOnly {
		return err
	}
	return tree.MakeReadOnly()
}

// enterRoot mounts /proc, and leaves the process with no way to any file outside the tree.
func (s *script) enterRoot(tree Tree, proc *os.File) {
	here := s.text(".")
	s.add("finding /proc", unix.SYS_FCHDIR, proc.Fd())
	s.mount("proc", ".", "proc", unix.MS_NOSUID|unix.MS_NODEV|unix.MS_NOEXEC)
	s.add("finding the root", unix.SYS_FCHDIR, tree.dir.Fd())
	s.add("changing the root", unix.SYS_PIVOT_ROOT, here, here)
	s.add("leaving the old root", unix.SYS_UMOUNT2, here, unix.MNT_DETACH)
	s.mount("/proc/sys", "/proc/sys", "", unix.MS_BIND)
	s.mount("", "/proc/sys", "", unix.MS_BIND|unix.MS_REMOUNT|unix.MS_RDONLY|unix.MS_NOSUID|unix.MS_NODEV|unix.MS_NOEXEC)
	s.mount("/dev/null", "/proc/keys", "", unix.MS_BIND).optional = true  // not every kernel has it
	s.mount("/dev/null", "/proc/swaps", "", unix.MS_BIND).optional = true // kubeadm would take the host's swap for the node's
}
