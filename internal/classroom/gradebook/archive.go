package gradebook

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/ckalab/ckalab/internal/store"
)

// A learner decides what their home holds, so an archive of it has bounds.
const (
	maxArchiveBytes   = 1 << 30
	maxArchiveEntries = 50_000
	maxArchiveDepth   = 64
)

type manifest struct {
	Version  int                    `json:"version"`
	Exported time.Time              `json:"exported"`
	Tables   map[string][]store.Row `json:"tables"`
	LeftOut  []omission             `json:"leftOut"`
}

type omission struct {
	Path string `json:"path"`
	Why  string `json:"why"`
}

// An archive is a zip file that is being written.
type archive struct {
	zip            *zip.Writer
	bytes, entries int64
	leftOut        []omission
}

// WriteArchive writes a zip file of a learner's rows, as learner.json, of their home, and of the
// state of their lab. It follows no link, and lists in learner.json what it leaves out.
func WriteArchive(ctx context.Context, w io.Writer, learner *store.Learner, home, labs string, now time.Time) error {
	tables, err := learner.Rows(ctx)
	if err != nil {
		return err
	}
	lab, err := learner.Lab(ctx)
	if err != nil {
		return err
	}
	a := &archive{zip: zip.NewWriter(w), leftOut: []omission{}}
	if err = a.addRoot(ctx, "home", home); err == nil && lab.ID != "" {
		err = a.addRoot(ctx, "lab", filepath.Join(labs, lab.ID))
	}
	if err != nil {
		return fmt.Errorf("archiving the learner's files: %w", err)
	}
	entry, err := a.zip.CreateHeader(&zip.FileHeader{Name: "learner.json", Method: zip.Deflate, Modified: now})
	if err != nil {
		return err
	}
	if err := writeIndented(entry, manifest{exportVersion, now.UTC().Truncate(time.Second), tables, a.leftOut}); err != nil {
		return err
	}
	return a.zip.Close()
}

func (a *archive) addRoot(ctx context.Context, name, folder string) error {
	root, err := os.OpenRoot(folder)
	if errors.Is(err, fs.ErrNotExist) {
		return nil // they have not had a lab
	} else if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	return a.add(ctx, root, ".", name)
}

// add archives the file or directory at a path of the root, under a name.
func (a *archive) add(ctx context.Context, root *os.Root, at, name string) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	switch name {
	case "lab/cluster":
		return a.omit(name, errors.New("it is the cluster's own database and keys"))
	case "lab/identity":
		return a.omit(name, errors.New("it is the key of the lab's Pod"))
	}
	file, info, err := openPlain(root, at)
	if err != nil {
		return a.omit(name, err)
	}
	defer func() { _ = file.Close() }()
	if !info.IsDir() {
		return a.addFile(file, info, name)
	}
	if strings.Count(at, "/") >= maxArchiveDepth {
		return a.omit(name, fmt.Errorf("it is over %d directories deep", maxArchiveDepth))
	}
	children, err := file.Readdirnames(maxArchiveEntries + 1)
	if err != nil && !errors.Is(err, io.EOF) {
		return a.omit(name, err)
	}
	slices.Sort(children)
	for _, child := range children {
		if a.entries++; a.entries > maxArchiveEntries {
			return a.omit(name, fmt.Errorf("the rest of it is past the limit of %d files", maxArchiveEntries))
		}
		// Windows would take a backslash for a separator, and unpack the file elsewhere.
		safe := strings.ToValidUTF8(strings.ReplaceAll(child, `\`, "%5C"), "?")
		if err := a.add(ctx, root, path.Join(at, child), name+"/"+safe); err != nil {
			return err
		}
	}
	return nil
}

var errNotPlain = errors.New("it is neither a file nor a directory")

// openPlain opens a file or directory. The lab may swap it meanwhile: the root then still keeps a link
// inside, and a pipe does not block.
func openPlain(root *os.Root, at string) (*os.File, fs.FileInfo, error) {
	if target, err := root.Readlink(at); err == nil {
		return nil, nil, fmt.Errorf("it is a link to %s", target)
	}
	plain := func(info fs.FileInfo) bool { return info.IsDir() || info.Mode().IsRegular() }
	if info, err := root.Lstat(at); err == nil && !plain(info) {
		return nil, nil, errNotPlain
	}
	file, err := root.OpenFile(at, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, nil, err
	}
	info, err := file.Stat()
	if err != nil || !plain(info) {
		_ = file.Close()
		return nil, nil, errNotPlain
	}
	return file, info, nil
}

func (a *archive) addFile(file *os.File, info fs.FileInfo, name string) error {
	if info.Size() > maxArchiveBytes-a.bytes {
		return a.omit(name, fmt.Errorf("its %d bytes would take the archive past 1 GiB", info.Size()))
	}
	a.bytes += info.Size()
	header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: info.ModTime()}
	header.SetMode(info.Mode().Perm())
	entry, err := a.zip.CreateHeader(header)
	if err == nil {
		_, err = io.Copy(entry, io.LimitReader(file, info.Size()))
	}
	return err
}

func (a *archive) omit(name string, why error) error {
	a.leftOut = append(a.leftOut, omission{Path: name, Why: why.Error()})
	return nil
}
