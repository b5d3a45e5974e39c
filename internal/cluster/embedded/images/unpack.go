package images

import (
	"archive/tar"
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"

	"golang.org/x/sys/unix"
)

// Unpack writes a tar that Open gave into a new or empty directory, and never outside it.
// It keeps modes, times and links. It changes no owner, and makes no device, pipe or setuid file.
// After an error, the directory holds a part of the image.
func Unpack(archive io.Reader, dir string) error {
	if err := unpack(bufio.NewReaderSize(archive, 128<<10), dir); err != nil {
		return fmt.Errorf("unpacking the image: %w", err)
	}
	return nil
}

func unpack(archive io.Reader, dir string) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()

	// A tar.Reader does not mind if the closing blocks are missing, but that means a copy was cut short.
	entries := tar.NewReader(readerFunc(func(into []byte) (int, error) {
		n, err := archive.Read(into)
		if n == 0 && errors.Is(err, io.EOF) {
			err = io.ErrUnexpectedEOF
		}
		return n, err
	}))
	size, files := budget{MaxSize, errTooLarge}, budget{MaxFiles + 1, errTooManyFiles} // and the root
	var directories []*tar.Header
	for {
		header, err := entries.Next()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return err
		}
		if err := errors.Join(size.spend(header.Size), files.spend(1)); err != nil {
			return err
		}
		name, err := localName(header.Name)
		if err == nil {
			header.Name = name
			err = create(root, header, entries)
		}
		if err != nil {
			return fmt.Errorf("%.200q: %w", header.Name, err)
		}
		if header.Typeflag == tar.TypeDir {
			directories = append(directories, header)
		}
	}
	// Directories come last: filling one changes its time, and its mode may forbid that.
	for _, header := range slices.Backward(directories) {
		if err := errors.Join(root.Chtimes(header.Name, header.ModTime, header.ModTime), root.Chmod(header.Name, modeOf(header))); err != nil {
			return err
		}
	}
	return nil
}

func modeOf(header *tar.Header) fs.FileMode {
	return header.FileInfo().Mode() & (fs.ModePerm | fs.ModeSticky)
}

func create(root *os.Root, header *tar.Header, content io.Reader) error {
	err := createInParent(root, header, content)
	if errors.Is(err, fs.ErrNotExist) {
		if err = root.MkdirAll(path.Dir(header.Name), 0o755); err == nil {
			err = createInParent(root, header, content)
		}
	}
	return err
}

func createInParent(root *os.Root, header *tar.Header, content io.Reader) error {
	switch header.Typeflag {
	case tar.TypeDir:
		return root.MkdirAll(header.Name, 0o700)
	case tar.TypeLink:
		target, err := localName(header.Linkname)
		if err != nil {
			return err
		}
		return root.Link(target, header.Name)
	case tar.TypeSymlink:
		return createSymlink(root, header)
	case tar.TypeReg:
		file, err := root.OpenFile(header.Name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
		if err != nil {
			return err
		}
		_, err = io.Copy(file, content)
		return errors.Join(err, file.Chmod(modeOf(header)), file.Close(), root.Chtimes(header.Name, header.ModTime, header.ModTime))
	}
	return nil
}

func createSymlink(root *os.Root, header *tar.Header) error {
	if err := root.Symlink(header.Linkname, header.Name); err != nil {
		return err
	}
	// Root.Chtimes would follow the link.
	parent, err := root.Open(path.Dir(header.Name))
	if err != nil {
		return err
	}
	defer func() { _ = parent.Close() }()
	modified := unix.NsecToTimespec(header.ModTime.UnixNano())
	return unix.UtimesNanoAt(int(parent.Fd()), path.Base(header.Name), []unix.Timespec{modified, modified}, unix.AT_SYMLINK_NOFOLLOW)
}
