package isolate

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"

	"golang.org/x/sys/unix"
)

// A Mount shows a file or directory, and all that is mounted below it, at another place.
type Mount struct {
	// Source is a path in the Tree at the supervisor's directory From, which is / if empty.
	From, Source string
	Target       string
	ReadOnly     bool
}

// Bind makes the mount in this tree, and its mount point if need be.
func (t Tree) Bind(m Mount) error {
	from, err := OpenTree(path.Join("/", m.From))
	if err != nil {
		return err
	}
	defer from.Close()
	source, err := from.open(m.Source, unix.O_PATH, 0)
	if err != nil {
		return err
	}
	defer func() { _ = source.Close() }()
	clone, err := Clone(source, m.ReadOnly)
	if err != nil {
		return err
	}
	return t.Attach(clone, m.Target)
}

// Clone copies the mounts at and below a file, for Attach.
func Clone(source *os.File, readOnly bool) (*os.File, error) {
	const whole = unix.AT_EMPTY_PATH | unix.AT_RECURSIVE
	fd, err := unix.OpenTree(int(source.Fd()), "", whole|unix.OPEN_TREE_CLONE|unix.OPEN_TREE_CLOEXEC)
	if err != nil {
		return nil, fmt.Errorf("copying the mount of %s: %w", source.Name(), err)
	}
	clone, attributes := os.NewFile(uintptr(fd), source.Name()), unix.MountAttr{Attr_set: unix.MOUNT_ATTR_NOSUID}
	if readOnly {
		attributes.Attr_set |= unix.MOUNT_ATTR_RDONLY
	}
	if err := unix.MountSetattr(fd, "", whole, &attributes); err != nil {
		_ = clone.Close()
		return nil, fmt.Errorf("setting the options of %s: %w", source.Name(), err)
	}
	return clone, nil
}

// Attach puts a mount that is not attached at a path, and closes it.
func (t Tree) Attach(mount *os.File, target string) error {
	defer func() { _ = mount.Close() }()
	point, err := t.mountPoint(mount, target)
	if err == nil {
		err = unix.MoveMount(int(mount.Fd()), "", int(point.Fd()), "", unix.MOVE_MOUNT_F_EMPTY_PATH|unix.MOVE_MOUNT_T_EMPTY_PATH)
		_ = point.Close()
	}
	if errors.Is(err, unix.EINVAL) {
		err = errors.New("a file cannot be mounted on a directory, nor a directory on a file")
	}
	if err != nil {
		return fmt.Errorf("error mounting %q to rootfs at %q: %w", mount.Name(), target, err)
	}
	return nil
}

func (t Tree) mountPoint(mount *os.File, target string) (*os.File, error) {
	top, _ := t.dir.Stat()
	if existing, err := t.Stat(target); err == nil && os.SameFile(existing, top) {
		return nil, errors.New("a volume cannot replace the root")
	}
	if point, err := t.open(target, unix.O_PATH, 0); !errors.Is(err, fs.ErrNotExist) {
		return point, err
	}
	info, err := mount.Stat()
	if err != nil {
		return nil, err
	}
	if info.IsDir() {
		if err := t.MkdirAll(target); err != nil {
			return nil, err
		}
		return t.open(target, unix.O_PATH, 0)
	}
	if err := t.MkdirAll(path.Dir(target)); err != nil {
		return nil, err
	}
	return t.OpenFile(target, os.O_CREATE)
}

// MountNew mounts a new file system of a kind, with options as pairs of a name and a value.
func (t Tree) MountNew(kind, target string, options ...string) error {
	context, err := unix.Fsopen(kind, unix.FSOPEN_CLOEXEC)
	if err != nil {
		return fmt.Errorf("mounting a %s: %w", kind, err)
	}
	defer func() { _ = unix.Close(context) }()
	for i := 0; i < len(options); i += 2 {
		err = errors.Join(err, unix.FsconfigSetString(context, options[i], options[i+1]))
	}
	var fd int
	if err = errors.Join(err, unix.FsconfigCreate(context)); err == nil {
		fd, err = unix.Fsmount(context, unix.FSMOUNT_CLOEXEC, unix.MOUNT_ATTR_NOSUID)
	}
	if err != nil {
		return fmt.Errorf("mounting a %s: %w", kind, err)
	}
	return t.Attach(os.NewFile(uintptr(fd), kind), target)
}

// MountDevices gives the tree a /dev with the harmless devices, and terminals of its own.
func (t Tree) MountDevices() error {
	if err := t.MountNew("tmpfs", "/dev", "mode", "755", "size", "64k", "nr_inodes", "1k"); err != nil {
		return err
	}
	for _, name := range []string{"null", "zero", "full", "random", "urandom", "tty"} {
		if err := t.Bind(Mount{Source: "/dev/" + name, Target: "/dev/" + name}); err != nil {
			return err
		}
	}
	dev, err := t.open("/dev", unix.O_PATH|unix.O_DIRECTORY, 0)
	if err != nil {
		return err
	}
	defer func() { _ = dev.Close() }()
	for name, target := range map[string]string{
		"fd": "/proc/self/fd", "stdin": "/proc/self/fd/0", "stdout": "/proc/self/fd/1", "stderr": "/proc/self/fd/2", "ptmx": "pts/ptmx",
	} {
		err = errors.Join(err, unix.Symlinkat(target, int(dev.Fd()), name))
	}
	// All of the machine's terminals come from one pool.
	return errors.Join(err, t.MountNew("devpts", "/dev/pts", "ptmxmode", "666", "mode", "620", "max", "32"))
}

// MakeReadOnly leaves alone what is mounted below the tree's top.
func (t Tree) MakeReadOnly() error {
	return unix.MountSetattr(int(t.dir.Fd()), "", unix.AT_EMPTY_PATH, &unix.MountAttr{Attr_set: unix.MOUNT_ATTR_RDONLY})
}
