package datafolder

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"
)

// Writable returns the directory's absolute path, and why Open could not write there. It makes nothing.
func Writable(path string) (string, error) {
	path, err := locate(path)
	if err != nil {
		return path, err
	}
	nearest := path
	info, err := os.Stat(nearest)
	for errors.Is(err, fs.ErrNotExist) {
		nearest = filepath.Dir(nearest)
		info, err = os.Stat(nearest)
	}
	switch {
	case err != nil:
		return path, err
	case !info.IsDir():
		return path, fmt.Errorf("%s is not a directory", nearest)
	}
	if err := unix.Access(nearest, unix.W_OK|unix.X_OK); err != nil {
		return path, fmt.Errorf("%s: %w", nearest, err)
	}
	return path, nil
}
