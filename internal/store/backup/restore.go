package backup

import (
	"archive/tar"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/gofrs/flock"

	"github.com/ckalab/ckalab/internal/confine"
	"github.com/ckalab/ckalab/internal/store"
	"github.com/ckalab/ckalab/internal/store/datafolder"
)

// Restore makes a data directory from a backup. The directory must be new or empty but for images,
// and stays so if it fails. If it is killed, the directory stays marked as unfinished, and takes only
// another restore.
func Restore(ctx context.Context, file string, folder *datafolder.Folder) error {
	in, err := os.Open(file)
	if err != nil {
		return fmt.Errorf("reading the backup: %w", err)
	}
	defer func() { _ = in.Close() }()
	defer context.AfterFunc(ctx, func() { _ = in.Close() })() // a pipe may never end
	zipped, archive, err := openArchive(in)
	if err != nil {
		return fmt.Errorf("%s %w", file, err)
	}
	mark, err := markUnfinished(folder)
	if err != nil {
		return err
	}
	defer func() { _ = mark.Close() }()
	_, missing := os.Lstat(folder.Learners())
	if err = empty(folder); err == nil {
		err = fill(ctx, file, zipped, archive, folder)
	}
	if err != nil {
		if empty(folder) != nil {
			return err // with the mark still there
		}
		if missing != nil {
			_ = os.Remove(folder.Learners())
		}
	}
	// Everything else must be on the disk before the mark leaves it.
	_ = filepath.WalkDir(folder.Path+"/", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			syncDirectory(path)
		}
		return nil
	})
	defer syncDirectory(folder.Path)
	return errors.Join(err, os.Remove(mark.Path()))
}

// markUnfinished takes a directory that is empty, or that holds only what a killed restore left.
// The directory may be the top of a volume, with another volume inside, so it cannot be filled under
// another name and then renamed.
func markUnfinished(folder *datafolder.Folder) (*flock.Flock, error) {
	flags, others := os.O_RDWR|os.O_CREATE|os.O_EXCL, contents(folder)
	if folder.CheckRestored() != nil {
		flags, others = os.O_RDWR, slices.DeleteFunc(others, func(name string) bool { return comesFromBackup(folder, name) })
	}
	if len(others) > 0 {
		return nil, fmt.Errorf("the data directory %s is not empty (it holds %q), and a restore overwrites nothing: move it away, or name a new one with --data", folder.Path, others[0])
	}
	mark, locked := flock.New(folder.RestoreMark(), flock.SetFlag(flags)), false
	err := makePrivate(folder.Path)
	if err == nil {
		locked, err = mark.TryLock()
	}
	switch {
	case err != nil:
		return nil, fmt.Errorf("cannot write to the data directory %s (%w): choose another with --data", folder.Path, err)
	case !locked:
		return nil, fmt.Errorf("another restore into %s is running: wait for it, or stop it", folder.Path)
	}
	syncDirectory(folder.Path)
	return mark, nil
}

// comesFromBackup says whether a restore could have made one of a directory's contents.
func comesFromBackup(folder *datafolder.Folder, name string) bool {
	path := filepath.Join(folder.Path, name)
	if filepath.Dir(path) == folder.Learners() {
		info, err := os.Lstat(path)
		return err == nil && info.IsDir()
	}
	db := folder.Store()
	return slices.Contains([]string{db, db + "-wal", db + "-shm", db + "-journal", folder.TokenFile(), folder.Home(), folder.Labs()}, path)
}

func empty(folder *datafolder.Folder) error {
	for _, name := range contents(folder) {
		if err := confine.RemoveAll(filepath.Join(folder.Path, name)); err != nil {
			return fmt.Errorf("removing what an unfinished restore left (%w): name a new directory with --data", err)
		}
	}
	return nil
}

func fill(ctx context.Context, file string, zipped io.Reader, archive *tar.Reader, folder *datafolder.Folder) error {
	root, err := os.OpenRoot(folder.Path)
	if err != nil {
		return fmt.Errorf("cannot write to the data directory %s (%w): choose another with --data", folder.Path, err)
	}
	defer func() { _ = root.Close() }()
	if err = unpack(ctx, archive, root); err == nil {
		_, err = io.Copy(io.Discard, zipped) // the checksum comes after the last entry
	}
	switch {
	case ctx.Err() != nil:
		return errors.New("the restore was interrupted, so nothing is restored: run it again")
	case err != nil:
		return fmt.Errorf("restoring %s (%w): if the disk has space, the file is damaged, so use another backup", file, err)
	}
	if info, err := root.Lstat(filepath.Base(folder.Store())); err != nil || !info.Mode().IsRegular() {
		return fmt.Errorf("%s holds no store: use another backup", file)
	}
	db, err := store.Open(ctx, folder.Store())
	if err != nil {
		return err
	}
	return db.Close()
}

func openArchive(in io.Reader) (io.Reader, *tar.Reader, error) {
	errForeign := errors.New("is not a file that ckalab backup wrote")
	zipped, err := gzip.NewReader(in)
	if err != nil {
		return nil, nil, errForeign
	}
	archive := tar.NewReader(zipped)
	if first, err := archive.Next(); err != nil || first.Name != versionFile {
		return nil, nil, errForeign
	}
	if written, _ := io.ReadAll(io.LimitReader(archive, 16)); string(written) != version {
		return nil, nil, errors.New("was written by a newer ckalab: upgrade this one")
	}
	return zipped, archive, nil
}

// contents lists what a directory holds, but for a restore's mark, images, and what comes with new
// volumes: one at its top, and with --runner pod one for its learners.
func contents(folder *datafolder.Folder) (names []string) {
	learners := filepath.Base(folder.Learners())
	for _, dir := range []string{".", learners} {
		entries, _ := os.ReadDir(filepath.Join(folder.Path, dir)) // if it is unusable, the restore says why
		for _, entry := range entries {
			name := filepath.Join(dir, entry.Name())
			ofVolume := entry.IsDir() && (name == learners || entry.Name() == "lost+found")
			if !ofVolume && name != filepath.Base(folder.RestoreMark()) && name != filepath.Base(folder.Images()) {
				names = append(names, name)
			}
		}
	}
	return names
}

func makePrivate(folder string) error {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return err
	}
	// The top of a volume may be root's. What is restored into it is private anyway.
	if err := os.Chmod(folder, 0o700); !errors.Is(err, fs.ErrPermission) {
		return err
	}
	return nil
}

func unpack(ctx context.Context, archive *tar.Reader, root *os.Root) error {
	for ctx.Err() == nil {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil {
			err = place(archive, header, root)
		}
		if err != nil {
			return err
		}
	}
	return ctx.Err()
}

func place(content io.Reader, header *tar.Header, root *os.Root) error {
	name, mode := path.Clean(header.Name), header.FileInfo().Mode()&fs.ModePerm
	if err := root.MkdirAll(path.Dir(name), 0o700); err != nil {
		return err
	}
	switch header.Typeflag {
	case tar.TypeDir:
		return root.Mkdir(name, mode|0o700)
	case tar.TypeSymlink:
		return root.Symlink(header.Linkname, name)
	}
	file, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, content)
	return errors.Join(err, file.Sync(), file.Close(), root.Chtimes(name, header.ModTime, header.ModTime))
}
