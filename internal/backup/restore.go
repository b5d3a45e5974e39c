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

	"github.com/ckalab/ckalab/internal/datafolder"
	"github.com/ckalab/ckalab/internal/store"
)

// Restore makes a data folder from a backup. The folder must be new or empty, and stays so if it fails.
func Restore(ctx context.Context, file string, folder *datafolder.Folder) (err error) {
	in, err := os.Open(file)
	if err != nil {
		return fmt.Errorf("reading the backup: %w", err)
	}
	defer func() { _ = in.Close() }()
	zipped, archive, err := openArchive(in)
	if err != nil {
		return fmt.Errorf("%s %w", file, err)
	}
	if len(contents(folder)) > 0 {
		return fmt.Errorf("the data folder %s is not empty, and a restore overwrites nothing: move it away, or name a new one with --data", folder.Path)
	}
	_, missing := os.Lstat(folder.Learners())
	hadLearners := missing == nil
	root, err := makeRoot(folder.Path)
	if err != nil {
		return fmt.Errorf("cannot write to the data folder %s (%w): choose another with --data", folder.Path, err)
	}
	defer func() {
		if err != nil {
			for _, name := range contents(folder) {
				_ = root.RemoveAll(name)
			}
			if !hadLearners {
				_ = os.Remove(folder.Learners())
			}
		}
		_ = root.Close()
	}()
	if err := unpack(ctx, archive, root); err != nil {
		return fmt.Errorf("restoring %s (%w): if the disk has room, the file is damaged, so use another backup", file, err)
	}
	// The checksum comes after the last entry.
	if _, err := io.Copy(io.Discard, zipped); err != nil {
		return fmt.Errorf("%s is damaged (%w): use another backup", file, err)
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

// contents lists what a folder holds, but for what comes with new volumes: one at its top, and with
// --runner pod one for its learners.
func contents(folder *datafolder.Folder) (names []string) {
	learners := filepath.Base(folder.Learners())
	for _, dir := range []string{".", learners} {
		entries, _ := os.ReadDir(filepath.Join(folder.Path, dir)) // if it is unusable, the restore says why
		for _, entry := range entries {
			if name := filepath.Join(dir, entry.Name()); !entry.IsDir() || name != learners && entry.Name() != "lost+found" {
				names = append(names, name)
			}
		}
	}
	return names
}

func makeRoot(folder string) (*os.Root, error) {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, err
	}
	// The top of a volume may be root's. What is restored into it is private anyway.
	if err := os.Chmod(folder, 0o700); err != nil && !errors.Is(err, fs.ErrPermission) {
		return nil, err
	}
	return os.OpenRoot(folder)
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
	return errors.Join(err, file.Close(), root.Chtimes(name, header.ModTime, header.ModTime))
}
