package isolate

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"

	"golang.org/x/sys/unix"
)

// A Tree is a directory that is treated as a root: no link or ".." in it leads out, whatever a
// container does to it meanwhile. Unlike os.Root, it follows absolute links, as a chroot does.
type Tree struct{ dir *os.File }

// OpenTree opens a directory of the supervisor's own.
func OpenTree(dir string) (Tree, error) {
	file, err := os.OpenFile(dir, unix.O_PATH|unix.O_DIRECTORY, 0)
	return Tree{file}, err
}

// Close releases the directory.
func (t Tree) Close() { _ = t.dir.Close() }

func (t Tree) open(name string, flags int, mode uint64) (file *os.File, err error) {
	how := unix.OpenHow{Flags: uint64(flags | unix.O_CLOEXEC), Mode: mode, Resolve: unix.RESOLVE_IN_ROOT | unix.RESOLVE_NO_MAGICLINKS}
	var fd int
	err = withDescriptor(t.dir, func(dir int) (err error) {
		// The kernel gives up on ".." if anything on the machine is renamed or mounted meanwhile.
		for range 1000 {
			if fd, err = unix.Openat2(dir, name, &how); !errors.Is(err, unix.EAGAIN) && !errors.Is(err, unix.EINTR) {
				break
			}
		}
		return err
	})
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	return os.NewFile(uintptr(fd), name), nil
}

// OpenFile opens a regular file, and creates it with mode 0644 if the flags say so.
func (t Tree) OpenFile(name string, flags int) (*os.File, error) {
	var mode uint64
	if flags&os.O_CREATE != 0 {
		mode = 0o644
	}
	file, err := t.open(name, flags|unix.O_NONBLOCK|unix.O_NOCTTY, mode) // a pipe in its place must not block
	if err != nil {
		return nil, err
	}
	if info, err := file.Stat(); err != nil || !info.Mode().IsRegular() {
		_ = file.Close()
		return nil, fmt.Errorf("%s is not a regular file", name)
	}
	return file, nil
}

// ReadFile reads a regular file of up to 64 KiB, such as a configuration.
func (t Tree) ReadFile(name string) (string, error) {
	const largest = 64 << 10
	file, err := t.OpenFile(name, os.O_RDONLY)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	text, err := io.ReadAll(io.LimitReader(file, largest+1))
	if len(text) > largest {
		return "", fmt.Errorf("%s is larger than 64 KiB", name)
	}
	return string(text), err
}

// List returns up to 256 of a directory's names, in order. It returns nothing if there is no such directory.
func (t Tree) List(dir string) []string {
	file, err := t.open(dir, unix.O_RDONLY|unix.O_DIRECTORY, 0)
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }()
	names, _ := file.Readdirnames(256) // an empty directory is an error to it
	slices.Sort(names)
	return names
}

// Stat follows links.
func (t Tree) Stat(name string) (fs.FileInfo, error) {
	file, err := t.open(name, unix.O_PATH, 0)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return file.Stat()
}

// MkdirAll makes a directory and those above it, with mode 0755.
func (t Tree) MkdirAll(name string) error {
	name = path.Join("/", name)
	if _, err := t.Stat(name); !errors.Is(err, fs.ErrNotExist) || name == "/" {
		return err
	}
	if err := t.MkdirAll(path.Dir(name)); err != nil {
		return err
	}
	parent, err := t.open(path.Dir(name), unix.O_PATH|unix.O_DIRECTORY, 0)
	if err != nil {
		return err
	}
	defer func() { _ = parent.Close() }()
	if err := unix.Mkdirat(int(parent.Fd()), path.Base(name), 0o755); err != nil && !errors.Is(err, unix.EEXIST) {
		return &fs.PathError{Op: "mkdir", Path: name, Err: err}
	}
	return nil
}

// withDescriptor keeps a file open while its number is in use, and leaves it non-blocking if it is.
func withDescriptor(file *os.File, use func(fd int) error) error {
	raw, err := file.SyscallConn()
	if err != nil {
		return err
	}
	if closed := raw.Control(func(fd uintptr) { err = use(int(fd)) }); closed != nil {
		return closed
	}
	return err
}
