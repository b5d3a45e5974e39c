package kind

import (
	"context"
	"fmt"
	"os"
	"time"

	"github.com/gofrs/flock"
)

const lockInterval = 100 * time.Millisecond

// A lock is held against other processes, until it is released or its holder dies.
type lock struct{ file *flock.Flock }

// tryLock returns nil if another holds the lock.
func tryLock(path string) (*lock, error) {
	for {
		file := flock.New(path)
		if got, err := file.TryLock(); err != nil {
			return nil, fmt.Errorf("locking %s: %w", path, err)
		} else if !got {
			return nil, nil
		}
		// The last holder may have removed the file after we opened it.
		held, err := file.Stat()
		if named, _ := os.Stat(path); err == nil && os.SameFile(held, named) {
			return &lock{file}, nil
		}
		_ = file.Unlock()
		if err != nil {
			return nil, err
		}
	}
}

// awaitLock calls waiting once, if it has to wait.
func awaitLock(ctx context.Context, path string, waiting func()) (*lock, error) {
	for first := true; ; first = false {
		if held, err := tryLock(path); held != nil || err != nil {
			return held, err
		}
		if first {
			waiting()
		}
		if err := pause(ctx, lockInterval); err != nil {
			return nil, err
		}
	}
}

// release may be called twice.
func (l *lock) release() {
	if l.file.Locked() {
		_ = os.Remove(l.file.Path())
		_ = l.file.Unlock()
	}
}

func pause(ctx context.Context, duration time.Duration) error {
	select {
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-time.After(duration):
		return nil
	}
}
