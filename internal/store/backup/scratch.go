package backup

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/gofrs/flock"
)

const (
	scratchPrefix  = ".ckalab-backup-"
	scratchLock    = "lock"
	scratchArchive = "archive"
)

// A scratch is the directory in which a backup is put together. It holds a copy of the store, so it
// must go however the backup ends.
type scratch struct {
	path     string
	lock     *flock.Flock
	remover  *exec.Cmd
	lifeline io.Closer
}

// newScratch makes the directory in dir. A child removes it when its pipe from us closes, which
// happens even after kill -9. If the child is killed too, the next backup into dir removes it.
func newScratch(dir string) (*scratch, error) {
	removeAbandoned(dir)
	path, err := os.MkdirTemp(dir, scratchPrefix)
	if err != nil {
		return nil, err
	}
	s := &scratch{
		path: path, lock: flock.New(filepath.Join(path, scratchLock)),
		remover: exec.Command("/bin/sh", "-c", `read -r _; command -p rm -rf -- "$1"`, "sh", path),
	}
	s.remover.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if s.lifeline, err = s.remover.StdinPipe(); err == nil {
		err = s.remover.Start()
	}
	if err != nil {
		return nil, errors.Join(err, os.Remove(path))
	}
	_ = s.lock.Lock() // where a file system has no locks, removeAbandoned cannot take one either
	return s, nil
}

func (s *scratch) remove() {
	_ = s.lock.Close()
	_ = os.RemoveAll(s.path)
	_ = s.lifeline.Close()
	_ = s.remover.Wait()
}

// removeAbandoned leaves a running backup's directory alone: it is locked before its archive is begun.
func removeAbandoned(dir string) {
	entries, _ := os.ReadDir(dir) // if it is unusable, the backup says why
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		if !entry.IsDir() || !strings.HasPrefix(entry.Name(), scratchPrefix) {
			continue
		}
		if _, err := os.Lstat(filepath.Join(path, scratchArchive)); err != nil {
			continue
		}
		lock := flock.New(filepath.Join(path, scratchLock), flock.SetFlag(os.O_RDWR|os.O_CREATE|syscall.O_NOFOLLOW))
		if free, _ := lock.TryLock(); free {
			_ = lock.Close()
			_ = os.RemoveAll(path)
		}
	}
}
