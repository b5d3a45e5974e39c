package agent

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"strings"

	"github.com/google/renameio/v2"

	"github.com/ckalab/ckalab/internal/lab/wire"
)

const (
	maxFileSize    = 1 << 20
	maxListedFiles = 1000
	maxLinks       = 40
)

var errChanged = errors.New("has changed since it was read")

// inHome opens the home directory so that no path or link leads out of it.
func inHome[T any](home string, use func(*os.Root) (T, error)) (result T, err error) {
	root, err := os.OpenRoot(home)
	if err != nil {
		return result, err
	}
	defer func() { _ = root.Close() }()
	return use(root)
}

func (a *agent) listFiles() ([]wire.File, error) {
	return inHome(a.spec.Home, func(home *os.Root) ([]wire.File, error) {
		files := []wire.File{}
		err := fs.WalkDir(home.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
			switch {
			case len(files) == maxListedFiles:
				return fs.SkipAll
			case name == ".":
				return err
			case entry.IsDir() && (err != nil || strings.HasPrefix(entry.Name(), ".")):
				return fs.SkipDir
			case !entry.Type().IsRegular() || strings.HasPrefix(entry.Name(), "."):
				return nil
			}
			if info, err := entry.Info(); err == nil { // else it has just been removed
				files = append(files, wire.File{Path: name, Size: info.Size(), Modified: info.ModTime()})
			}
			return nil
		})
		return files, err
	})
}

func (a *agent) readFile(name string) (wire.File, error) {
	return inHome(a.spec.Home, func(home *os.Root) (wire.File, error) { return read(home, name) })
}

func read(home *os.Root, name string) (wire.File, error) {
	info, err := home.Stat(name)
	switch {
	case err != nil:
		return wire.File{}, fileError(name, err)
	case !info.Mode().IsRegular():
		return wire.File{}, fmt.Errorf("%s is not a regular file: choose another name", name)
	case info.Size() > maxFileSize:
		return wire.File{}, errTooLarge(name)
	}
	content, err := home.ReadFile(name)
	if err != nil {
		return wire.File{}, fileError(name, err)
	}
	return wire.File{Path: name, Size: info.Size(), Modified: info.ModTime(), Content: content, Version: versionOf(content)}, nil
}

func (a *agent) writeFile(_ context.Context, file wire.File) (wire.File, error) {
	if len(file.Content) > maxFileSize {
		return wire.File{}, errTooLarge(file.Path)
	}
	a.fileLock.Lock()
	defer a.fileLock.Unlock()
	return inHome(a.spec.Home, func(home *os.Root) (wire.File, error) {
		current, err := read(home, file.Path)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return wire.File{}, err
		}
		if file.Version != wire.AnyVersion && file.Version != current.Version {
			return wire.File{}, fmt.Errorf("%s %w", file.Path, errChanged)
		}
		if err := home.MkdirAll(path.Dir(file.Path), 0o755); err != nil {
			return wire.File{}, fileError(file.Path, err)
		}
		if err := replace(home, file.Path, file.Content); err != nil {
			return wire.File{}, fileError(file.Path, err)
		}
		return wire.File{Path: file.Path, Version: versionOf(file.Content)}, nil
	})
}

// replace leaves a file with either its old content or the new, even on a full disk or after a power
// cut. A link still leads to it, and it keeps its mode.
func replace(home *os.Root, name string, content []byte) error {
	name = followLinks(home, name)
	// A rename would not ask whether the file is read-only.
	if existing, err := home.OpenFile(name, os.O_WRONLY, 0); err == nil {
		_ = existing.Close()
	} else if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	parent, base := path.Split(name)
	folder, err := home.OpenRoot(parent + ".")
	if err != nil {
		return err
	}
	defer func() { _ = folder.Close() }()
	if err := renameio.WriteFile(base, content, 0o644, renameio.WithRoot(folder)); err != nil {
		return fmt.Errorf("%w, so nothing was saved and the file is as it was", withoutPath(err))
	}
	// The new name is durable only once its directory is.
	entries, err := folder.Open(".")
	if err != nil {
		return err
	}
	return errors.Join(entries.Sync(), entries.Close())
}

// followLinks gives the name that a symbolic link leads to. os.Root refuses one outside the home.
func followLinks(home *os.Root, name string) string {
	for range maxLinks {
		target, err := home.Readlink(name)
		if err != nil || path.IsAbs(target) {
			break
		}
		// Not path.Join, which would take .. away without following the links before it.
		parent, _ := path.Split(name)
		name = parent + target
	}
	return name
}

func versionOf(content []byte) string { return fmt.Sprintf("%x", sha256.Sum256(content)) }

func errTooLarge(name string) error {
	return fmt.Errorf("%s is larger than 1 MiB: use the terminal for it", name)
}

func fileError(name string, err error) error {
	return fmt.Errorf("%s, in the lab's home directory: %w", name, withoutPath(err))
}

// withoutPath drops the name of the system call, which means nothing to a learner.
func withoutPath(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}
