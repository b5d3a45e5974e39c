package images

import (
	"archive/tar"
	"errors"
	"io"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const (
	whiteoutPrefix = ".wh."
	opaqueMarker   = ".wh..wh..opq"
	// keptMode is the permissions and the sticky bit. Setuid and setgid mean nothing with one user id.
	keptMode = 0o1777

	// These are Linux's own limits.
	maxSymlinks = 40
	maxPath     = 4095
	maxName     = 255
)

var errOutside = errors.New("it leads outside the image")

// A tree is a file system in memory, so nothing that a layer says can touch the real one.
type tree struct {
	root     *entry
	contents *spool
	// layer is the number of the layer that is being applied, from 1.
	layer              int
	size, files, names budget
}

// An entry is one name of a file.
type entry struct {
	*inode
	path     string
	parent   *entry
	children map[string]*entry
	// written is the last layer to write at or below this name, and cleared the last to hide older children.
	written, cleared int
}

// An inode is what hard links share.
type inode struct {
	kind     byte
	mode     int64
	modified time.Time
	target   string
	content  *io.SectionReader
}

func newTree(contents *spool) *tree {
	root := &entry{inode: impliedDirectory(), path: ".", children: map[string]*entry{}}
	root.parent = root
	return &tree{
		root: root, contents: contents,
		size: budget{MaxSize, errTooLarge}, files: budget{MaxFiles, errTooManyFiles},
		names: budget{maxNames, errors.New("the names of the image's files are too long in all")},
	}
}

func impliedDirectory() *inode {
	return &inode{kind: tar.TypeDir, mode: 0o755, modified: time.Unix(0, 0)}
}

// localName returns a name in a tar relative to the image's root, where an absolute one also starts.
func localName(name string) (string, error) {
	name = path.Clean(strings.TrimLeft(name, "/"))
	if !filepath.IsLocal(name) {
		return "", errOutside
	}
	return name, nil
}

// apply makes the change that one entry of a layer stands for.
func (t *tree) apply(header *tar.Header, content io.Reader) error {
	// The size is spent before anything is read, and counts the holes of a sparse file too.
	for _, err := range []error{t.files.spend(1), t.size.spend(header.Size), t.names.spend(int64(len(header.Name) + len(header.Linkname)))} {
		if err != nil {
			return err
		}
	}
	if header.Typeflag == tar.TypeXGlobalHeader {
		return nil
	}
	name, err := localName(header.Name)
	if err != nil {
		return err
	}
	dir, err := t.directory(path.Dir(name))
	if err != nil {
		return err
	}
	base := path.Base(name)
	if base == opaqueMarker {
		t.hideOlderChildren(dir)
		return nil
	}
	if hidden, isWhiteout := strings.CutPrefix(base, whiteoutPrefix); isWhiteout {
		t.hideOlder(dir, hidden)
		return nil
	}
	node, err := t.inodeOf(header, content)
	if err != nil {
		return err
	}
	switch existing := dir.children[base]; {
	case name == "." && node.kind != tar.TypeDir:
		return errors.New("the image's root is not a directory")
	case name == ".":
		t.root.inode = node
	case existing != nil && existing.kind == tar.TypeDir && node.kind == tar.TypeDir:
		existing.inode, existing.written = node, t.layer
	default:
		_, err = t.put(dir, base, node)
	}
	return err
}

func (t *tree) inodeOf(header *tar.Header, content io.Reader) (*inode, error) {
	node := &inode{kind: header.Typeflag, mode: header.Mode & keptMode, modified: header.ModTime}
	var err error
	switch header.Typeflag {
	case tar.TypeLink:
		return t.linkTarget(header.Linkname)
	case tar.TypeSymlink:
		if node.target = strings.Clone(header.Linkname); node.target == "" || len(node.target) > maxPath {
			err = errors.New("its target is empty or too long")
		}
	case tar.TypeReg, tar.TypeGNUSparse:
		node.kind = tar.TypeReg
		node.content, err = t.contents.keep(content)
	}
	return node, err
}

func (t *tree) linkTarget(name string) (*inode, error) {
	name, err := localName(name)
	if err != nil {
		return nil, err
	}
	dir, err := t.directory(path.Dir(name))
	if err != nil {
		return nil, err
	}
	target := dir.children[path.Base(name)]
	if target == nil || target.kind == tar.TypeDir {
		return nil, errors.New("it is a hard link to no file of the image")
	}
	return target.inode, nil
}

func (t *tree) put(dir *entry, name string, node *inode) (*entry, error) {
	added := &entry{inode: node, path: path.Join(dir.path, name), parent: dir, written: t.layer}
	if len(name) > maxName || len(added.path) > maxPath {
		return nil, errors.New("its name is too long")
	}
	if node.kind == tar.TypeDir {
		added.children = map[string]*entry{}
	}
	dir.children[path.Base(added.path)] = added // name may be a slice of a far longer header
	return added, t.names.spend(int64(len(added.path)))
}

// directory finds or makes a directory. It follows links as a process whose root is the image would.
func (t *tree) directory(name string) (*entry, error) {
	at, links := t.root, 0
	for rest := name; rest != ""; {
		var step string
		step, rest, _ = strings.Cut(rest, "/")
		switch next := at.children[step]; {
		case step == "" || step == ".":
		case step == "..":
			at = at.parent
		case next == nil:
			err := t.files.spend(1)
			if err == nil {
				at, err = t.put(at, step, impliedDirectory())
			}
			if err != nil {
				return nil, err
			}
		case next.kind == tar.TypeDir:
			at, next.written = next, t.layer
		case next.kind != tar.TypeSymlink:
			return nil, errors.New("a part of its path is not a directory")
		default:
			if links++; links > maxSymlinks {
				return nil, errors.New("too many levels of symbolic links")
			}
			if err := t.names.spend(int64(len(next.target))); err != nil {
				return nil, err
			}
			if rest = next.target + "/" + rest; path.IsAbs(next.target) {
				at = t.root
			}
		}
	}
	return at, nil
}

// hideOlder removes what lower layers put at a name. A whiteout never hides what its own layer wrote.
func (t *tree) hideOlder(dir *entry, name string) {
	if child := dir.children[name]; child != nil && child.written == t.layer {
		t.hideOlderChildren(child)
	} else {
		delete(dir.children, name)
	}
}

func (t *tree) hideOlderChildren(dir *entry) {
	if dir.cleared == t.layer {
		return
	}
	dir.cleared = t.layer
	for name := range dir.children {
		t.hideOlder(dir, name)
	}
}

// writeTar writes each directory before its children, and each file before its other names. No path
// goes through a link. Owners, extended attributes, devices and pipes are left out.
func (t *tree) writeTar(to io.Writer) error {
	out := tar.NewWriter(to)
	if err := t.root.write(out, map[*inode]string{}, make([]byte, 128<<10)); err != nil {
		return err
	}
	return out.Close()
}

func (e *entry) write(out *tar.Writer, firstNames map[*inode]string, buffer []byte) error {
	header := &tar.Header{Typeflag: e.kind, Name: e.path, Linkname: e.target, Mode: e.mode, ModTime: e.modified, Format: tar.FormatPAX}
	switch first, seen := firstNames[e.inode]; {
	case e.kind == tar.TypeDir:
		header.Name += "/"
	case e.kind != tar.TypeReg && e.kind != tar.TypeSymlink:
		return nil
	case seen:
		header.Typeflag, header.Linkname = tar.TypeLink, first
	default:
		firstNames[e.inode] = e.path
		if e.content != nil {
			header.Size = e.content.Size()
		}
	}
	if err := out.WriteHeader(header); err != nil {
		return err
	}
	if header.Size > 0 {
		if _, err := io.CopyBuffer(out, e.content, buffer); err != nil {
			return err
		}
	}
	for _, name := range slices.Sorted(maps.Keys(e.children)) {
		if err := e.children[name].write(out, firstNames, buffer); err != nil {
			return err
		}
	}
	return nil
}
