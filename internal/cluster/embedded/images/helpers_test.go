package images

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/google/go-containerregistry/pkg/name"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
)

var modified = time.Unix(1_600_000_000, 0)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func refused(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

func newStore(t *testing.T) Store { return Store{Dir: filepath.Join(t.TempDir(), "data", "images")} }

// tarOf takes entries such as "dir/", "file=content", "symlink -> target" and "hard link => target".
func tarOf(t *testing.T, entries ...string) []byte {
	t.Helper()
	var buffer bytes.Buffer
	out := tar.NewWriter(&buffer)
	for _, entry := range entries {
		name, content, _ := strings.Cut(entry, "=")
		header := &tar.Header{Name: name, Mode: 0o755, ModTime: modified}
		for arrow, kind := range map[string]byte{" -> ": tar.TypeSymlink, " => ": tar.TypeLink} {
			if name, target, isLink := strings.Cut(entry, arrow); isLink {
				header.Typeflag, header.Name, header.Linkname, content = kind, name, target, ""
			}
		}
		header.Size = int64(len(content))
		must(t, out.WriteHeader(header))
		_, err := io.WriteString(out, content)
		must(t, err)
	}
	must(t, out.Close())
	return buffer.Bytes()
}

func tarOfHeaders(t *testing.T, headers ...tar.Header) []byte {
	t.Helper()
	var buffer bytes.Buffer
	out := tar.NewWriter(&buffer)
	for _, header := range headers {
		must(t, out.WriteHeader(&header))
	}
	_ = out.Close() // a header may promise content that does not follow
	return buffer.Bytes()
}

func gzipped(t *testing.T, content []byte) []byte {
	t.Helper()
	var buffer bytes.Buffer
	out := gzip.NewWriter(&buffer)
	_, err := out.Write(content)
	must(t, err)
	must(t, out.Close())
	return buffer.Bytes()
}

func imageOf(t *testing.T, layers ...[]byte) v1.Image {
	t.Helper()
	return imageFor(t, runtime.GOARCH, layers...)
}

func imageFor(t *testing.T, architecture string, layers ...[]byte) v1.Image {
	t.Helper()
	image, err := mutate.ConfigFile(empty.Image, &v1.ConfigFile{OS: "linux", Architecture: architecture})
	must(t, err)
	for _, content := range layers {
		layer, err := tarball.LayerFromOpener(func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(content)), nil })
		must(t, err)
		image, err = mutate.AppendLayers(image, layer)
		must(t, err)
	}
	return image
}

func tag(t *testing.T, reference string) name.Tag {
	t.Helper()
	parsed, err := name.NewTag(reference)
	must(t, err)
	return parsed
}

func push(t *testing.T, reference string, image remote.Taggable) string {
	t.Helper()
	must(t, remote.Push(tag(t, reference), image))
	return reference
}

func fileOf(t *testing.T, content []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "image.tar")
	must(t, os.WriteFile(path, content, 0o600))
	return path
}

func dockerSave(t *testing.T, image v1.Image, references ...string) []byte {
	t.Helper()
	tags := map[name.Tag]v1.Image{}
	for _, reference := range references {
		tags[tag(t, reference)] = image
	}
	var buffer bytes.Buffer
	must(t, tarball.MultiWrite(tags, &buffer))
	return buffer.Bytes()
}

func unpacked(t *testing.T, store Store, image Image) (dir string) {
	t.Helper()
	archive, err := store.Open(image.ID)
	must(t, err)
	defer func() { _ = archive.Close() }()
	dir = filepath.Join(t.TempDir(), "root")
	must(t, Unpack(archive, dir))
	return dir
}

// listing describes a directory in the words of tarOf.
func listing(t *testing.T, dir string) string {
	t.Helper()
	var entries []string
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
		case entry.IsDir():
			entries = append(entries, name+"/")
		case entry.Type() == fs.ModeSymlink:
			var target string
			target, err = os.Readlink(filepath.Join(dir, name))
			entries = append(entries, name+" -> "+target)
		default:
			var content []byte
			content, err = os.ReadFile(filepath.Join(dir, name))
			entries = append(entries, name+"="+string(content))
		}
		return err
	}))
	return strings.Join(entries, ", ")
}

// mustHoldOnly checks that a store has the tars of so many images, and no litter.
func mustHoldOnly(t *testing.T, store Store, tars int) {
	t.Helper()
	entries, _ := os.ReadDir(store.Dir)
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), tarSuffix) {
			tars--
		} else if entry.Name() != indexFile && entry.Name() != lockFile {
			t.Errorf("the store holds %s", entry.Name())
		}
	}
	if tars != 0 {
		t.Errorf("the store has the wrong number of images: %v", entries)
	}
}
