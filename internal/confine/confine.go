// Package confine has what a classroom's sandbox and a lab's containers both need to keep a lab away
// from the host: a user id that is never root's, system call filters, and safe removal of its files.
package confine

import (
	"errors"
	"io/fs"
	"os"
)

// RemoveAll is os.RemoveAll for a directory that a lab has written to, and may have made read-only in places.
func RemoveAll(path string) error {
	err := os.RemoveAll(path)
	if !errors.Is(err, fs.ErrPermission) {
		return err
	}
	root, openErr := os.OpenRoot(path)
	if openErr != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	_ = fs.WalkDir(root.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			_ = root.Chmod(name, 0o700) // the removal below reports what this cannot fix
		}
		return nil
	})
	return os.RemoveAll(path)
}
