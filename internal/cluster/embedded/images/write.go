package images

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

const (
	lockFile        = "lock"
	temporaryPrefix = "unfinished-"
)

// add stores an image under each of its references.
func (s Store) add(ctx context.Context, image *candidate, loaded bool) ([]Image, error) {
	contents, err := s.newSpool()
	if err != nil {
		return nil, err
	}
	defer contents.close()

	// The slow part is done before the lock, so that one download does not hold up another.
	var files *tree
	path := filepath.Join(s.Dir, tarName(image.id))
	if _, err := os.Stat(path); err != nil {
		if files, err = flatten(ctx, image, contents); err != nil {
			return nil, err
		}
	}

	// Readers take no lock. It is private, or a sandbox could hold it for ever.
	lock := flock.New(filepath.Join(s.Dir, lockFile), flock.SetFlag(os.O_RDWR|os.O_CREATE), flock.SetPermissions(0o600))
	if _, err := lock.TryLockContext(ctx, 20*time.Millisecond); err != nil {
		return nil, fmt.Errorf("locking %s: %w", s.Dir, err)
	}
	defer func() { _ = lock.Close() }()
	defer s.removeUnused()

	info, err := os.Stat(path)
	if err != nil {
		if files == nil { // another writer has removed it meanwhile
			if files, err = flatten(ctx, image, contents); err != nil {
				return nil, err
			}
		}
		if err := s.replace(path, files.writeTar); err != nil {
			return nil, err
		}
		if info, err = os.Stat(path); err != nil {
			return nil, err
		}
	}
	return s.record(image.references, Image{ID: image.id, Digest: image.digest, Size: info.Size(), Loaded: loaded, Config: image.config})
}

// record points references at an image, and returns what each stands for now. The caller holds the lock.
func (s Store) record(references []string, image Image) ([]Image, error) {
	all, err := s.List()
	if err != nil {
		return nil, err
	}
	var recorded []Image
	for _, reference := range references {
		image.Reference = reference
		at, found := slices.BinarySearchFunc(all, reference, func(other Image, reference string) int { return strings.Compare(other.Reference, reference) })
		if !found {
			all = slices.Insert(all, at, image)
		} else if image.Loaded || !all[at].Loaded {
			all[at] = image
		}
		recorded = append(recorded, all[at])
	}
	if err := s.replace(filepath.Join(s.Dir, indexFile), func(out io.Writer) error { return json.NewEncoder(out).Encode(all) }); err != nil {
		return nil, err
	}
	return recorded, nil
}

// replace writes a file that appears only once it is whole. The caller holds the lock.
func (s Store) replace(path string, write func(io.Writer) error) error {
	file, err := os.CreateTemp(s.Dir, temporaryPrefix)
	if err != nil {
		return s.unwritable(err)
	}
	buffered := bufio.NewWriterSize(file, 1<<20)
	if err = errors.Join(write(buffered), file.Chmod(0o644)); err == nil {
		err = errors.Join(buffered.Flush(), file.Sync())
	}
	if err = errors.Join(err, file.Close()); err == nil {
		err = os.Rename(file.Name(), path)
	}
	if err != nil {
		return fmt.Errorf("saving the image: %w", err)
	}
	// A tar's name must be on the disk before the index that lists it.
	if dir, err := os.Open(s.Dir); err == nil {
		_ = dir.Sync()
		_ = dir.Close()
	}
	return nil
}

// removeUnused removes what failed writes left, and images with no reference. The caller holds the lock.
func (s Store) removeUnused() {
	all, err := s.List()
	entries, _ := os.ReadDir(s.Dir) // the next write tries again
	for _, entry := range entries {
		hex, isTar := strings.CutSuffix(entry.Name(), tarSuffix)
		id := idPrefix + hex
		unused := err == nil && isTar && validID(id) && !slices.ContainsFunc(all, func(image Image) bool { return image.ID == id })
		if unused || strings.HasPrefix(entry.Name(), temporaryPrefix) {
			_ = os.Remove(filepath.Join(s.Dir, entry.Name()))
		}
	}
}

// makeDir makes a store that anybody can read, whatever the umask, in a data directory that is private.
func (s Store) makeDir() error {
	if err := os.MkdirAll(filepath.Dir(filepath.Clean(s.Dir)), 0o700); err != nil {
		return err
	}
	if err := os.MkdirAll(s.Dir, 0o755); err != nil {
		return err
	}
	// The top of a volume may be root's.
	if err := os.Chmod(s.Dir, 0o755); !errors.Is(err, fs.ErrPermission) {
		return err
	}
	return nil
}

func (s Store) unwritable(err error) error {
	return fmt.Errorf("cannot write to %s (%w): run this as the owner of the data directory, or name another with --data", s.Dir, err)
}
