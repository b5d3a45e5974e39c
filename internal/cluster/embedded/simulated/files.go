package simulated

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	api "k8s.io/cri-api/pkg/apis/runtime/v1"
	"mvdan.cc/sh/v3/interp"
)

// errUnknownFile is about a file of the image or of the node, which may or may not be there.
var errUnknownFile = errors.New("it is not in a volume that the kubelet filled")

// files are what a container can read: the volumes that the kubelet has really written.
type files struct {
	mounts []*api.Mount
	// podsDir is the kubelet's directory of Pods. Nothing outside it is opened, so a hostPath reaches nothing.
	podsDir string
}

// mountOf finds the innermost mount that holds a path.
func (f files) mountOf(name string) (found *api.Mount, ok bool) {
	for _, mount := range f.mounts {
		if within(name, mount.ContainerPath) && len(mount.ContainerPath) > len(found.GetContainerPath()) {
			found = mount
		}
	}
	return found, found != nil
}

func within(name, dir string) bool {
	return strings.HasPrefix(path.Clean(name)+"/", strings.TrimSuffix(path.Clean(dir), "/")+"/")
}

// open takes an absolute path.
func (f files) open(name string) (*os.File, error) {
	name = path.Clean(name)
	if name == os.DevNull {
		return os.Open(os.DevNull)
	}
	mount, _ := f.mountOf(name)
	volume, ours := strings.CutPrefix(mount.GetHostPath(), f.podsDir+"/")
	if !ours || !filepath.IsLocal(volume) {
		return nil, errUnknownFile
	}
	file, err := os.OpenInRoot(f.podsDir, path.Join(volume, strings.TrimPrefix(name, path.Clean(mount.ContainerPath))))
	if err == nil {
		return file, nil
	}
	if _, err := os.Lstat(mount.HostPath); err != nil { // a subPath that a real node would have made
		return nil, errUnknownFile
	}
	return nil, &fs.PathError{Op: "open", Path: name, Err: errors.Unwrap(err)}
}

// open opens a file for reading, and ends the performance if it cannot know that file.
func (p *performance) open(dir, name string) (*os.File, error) {
	if !path.IsAbs(name) {
		name = path.Join(dir, name)
	}
	file, err := p.files.open(name)
	if errors.Is(err, errUnknownFile) {
		return nil, p.giveUp("read " + name)
	}
	return file, err
}

func (p *performance) redirect(ctx context.Context, name string, flags int, _ fs.FileMode) (io.ReadWriteCloser, error) {
	call := interp.HandlerCtx(ctx)
	if flags == os.O_RDONLY {
		return p.open(call.Dir, name)
	}
	if to, ok := map[string]io.Writer{os.DevNull: io.Discard, "/dev/stdout": call.Stdout, "/dev/stderr": call.Stderr}[name]; ok {
		return device{to}, nil
	}
	return nil, p.giveUp("write to " + name)
}

func (p *performance) stat(_ context.Context, name string, _ bool) (fs.FileInfo, error) {
	file, err := p.open("/", name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return file.Stat()
}

func (p *performance) access(ctx context.Context, name string, mode interp.AccessMode) error {
	if mode == interp.AccessWrite {
		return p.giveUp("write to " + name)
	}
	info, err := p.stat(ctx, name, true)
	if err == nil && mode == interp.AccessExec && info.Mode()&0o111 == 0 {
		return fs.ErrPermission
	}
	return err
}

func (p *performance) readDir(_ context.Context, name string) ([]fs.DirEntry, error) {
	if _, mounted := p.files.mountOf(name); !mounted {
		for _, mount := range p.files.mounts {
			if within(mount.ContainerPath, name) {
				return nil, nil // a pattern such as /etc/config/* asks about each directory on its way
			}
		}
	}
	dir, err := p.open("/", name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = dir.Close() }()
	return dir.ReadDir(0)
}

// A device is a file that a script can only write to.
type device struct{ io.Writer }

func (device) Read([]byte) (int, error) { return 0, io.EOF }
func (device) Close() error             { return nil }
