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

	"github.com/ckalab/ckalab/internal/lab/wire"
)

const (
	maxFileSize    = 1 << 20
	maxListedFiles = 1000
)

var errChanged = errors.New("has changed since it was read")

// inHome opens the home folder so that no path or link leads out of it.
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
		if err := home.WriteFile(file.Path, file.Content, 0o644); err != nil {
			return wire.File{}, fileError(file.Path, err)
		}
		return wire.File{Path: file.Path, Version: versionOf(file.Content)}, nil
	})
}

func versionOf(content []byte) string { return fmt.Sprintf("%x", sha256.Sum256(content)) }

func errTooLarge(name string) error {
	return fmt.Errorf("%s is larger than 1 MiB: use the terminal for it", name)
}

// fileError drops the name of the system call, which means nothing to a learner.
func fileError(name string, err error) error {
	if pathError := new(fs.PathError); errors.As(err, &pathError) {
		err = pathError.Err
	}
	return fmt.Errorf("%s, in the lab's home folder: %w", name, err)
}
