package imagetest

import (
	"archive/tar"
	"bytes"
	"debug/elf"
	"maps"
	"os"
	"os/exec"
	"path"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-containerregistry/pkg/name"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	"github.com/google/go-containerregistry/pkg/v1/static"
	"github.com/google/go-containerregistry/pkg/v1/types"

	"github.com/ckalab/ckalab/internal/cluster/embedded/layout"
)

// FromHost pushes an image of the host's programs and their shared libraries, as host/name.
//
// A program is an absolute path, which it keeps, or a name on PATH, which goes in /bin. Files map
// paths to contents: one that starts with #! is executable, and a path that ends in / is a directory.
// The image also has /tmp, users root, www-data and nobody, and a PATH unless config sets one.
func FromHost(t testing.TB, host, name string, config layout.ImageConfig, files map[string]string, programs ...string) (reference string) {
	t.Helper()
	b := newBuilder(t)
	for _, program := range programs {
		from, err := exec.LookPath(program)
		must(t, err)
		if !path.IsAbs(program) {
			program = "/bin/" + path.Base(program)
		}
		b.program(program, from, "")
	}
	b.texts(files)
	return b.push(host, name, config)
}

// A builder collects the files of an image with one layer, by their absolute paths.
type builder struct {
	t     testing.TB
	files map[string]file
}

type file struct {
	header  tar.Header
	content []byte
}

func newBuilder(t testing.TB) *builder {
	b := &builder{t: t, files: map[string]file{}}
	b.add("/tmp", tar.Header{Typeflag: tar.TypeDir, Mode: 0o1777}, nil)
	b.texts(map[string]string{
		"/root/": "", "/run/": "",
		"/etc/passwd": "root:x:0:0:root:/root:/bin/sh\nwww-data:x:33:33:www-data:/var/www:/bin/false\nnobody:x:65534:65534:nobody:/:/bin/false\n",
		"/etc/group":  "root:x:0:\nwww-data:x:33:\nnogroup:x:65534:\n",
	})
	return b
}

func (b *builder) add(at string, header tar.Header, content []byte) {
	at = path.Join("/", at)
	header.Name, header.Size, header.ModTime = at[1:], int64(len(content)), time.Unix(1_700_000_000, 0)
	b.files[at] = file{header, content}
	if parent := path.Dir(at); parent != "/" && b.files[parent].header.Name == "" {
		b.add(parent, tar.Header{Typeflag: tar.TypeDir, Mode: 0o755}, nil)
	}
}

func (b *builder) texts(files map[string]string) {
	for at, text := range files {
		switch {
		case strings.HasSuffix(at, "/"):
			b.add(at, tar.Header{Typeflag: tar.TypeDir, Mode: 0o755}, nil)
		case strings.HasPrefix(text, "#!"):
			b.add(at, tar.Header{Mode: 0o755}, []byte(text))
		default:
			b.add(at, tar.Header{Mode: 0o644}, []byte(text))
		}
	}
}

func (b *builder) symlink(at, target string) {
	b.add(at, tar.Header{Typeflag: tar.TypeSymlink, Linkname: target, Mode: 0o777}, nil)
}

func (b *builder) copy(at, from string, mode int64) {
	b.t.Helper()
	content, err := os.ReadFile(from)
	must(b.t, err)
	b.add(at, tar.Header{Mode: mode}, content)
}

// program adds a program, its loader and its libraries. Those under root, if it is given, go ahead of the host's.
func (b *builder) program(at, from, root string) {
	b.t.Helper()
	b.copy(at, from, 0o755)
	parsed, err := elf.NewFile(bytes.NewReader(b.files[at].content))
	if err != nil || !slices.ContainsFunc(parsed.Progs, func(p *elf.Prog) bool { return p.Type == elf.PT_INTERP }) {
		return // a script, or linked statically
	}
	ldd := exec.CommandContext(b.t.Context(), "ldd", from)
	ldd.Env = []string{"LD_LIBRARY_PATH=" + libraryPath(root)}
	listing, err := ldd.CombinedOutput()
	if err != nil || bytes.Contains(listing, []byte("not found")) {
		b.t.Fatalf("finding the libraries of %s: %v\n%s", from, err, listing)
	}
	for word := range strings.FieldsSeq(string(listing)) {
		if path.IsAbs(word) {
			b.copy(strings.TrimPrefix(word, root), word, 0o755)
		}
	}
}

func (b *builder) push(host, repository string, config layout.ImageConfig) string {
	b.t.Helper()
	var layer bytes.Buffer
	out := tar.NewWriter(&layer)
	for _, at := range slices.Sorted(maps.Keys(b.files)) {
		file := b.files[at]
		must(b.t, out.WriteHeader(&file.header))
		_, err := out.Write(file.content)
		must(b.t, err)
	}
	must(b.t, out.Close())

	if !slices.ContainsFunc(config.Env, func(variable string) bool { return strings.HasPrefix(variable, "PATH=") }) {
		config.Env = append([]string{"PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"}, config.Env...)
	}
	image, err := mutate.ConfigFile(empty.Image, &v1.ConfigFile{
		OS: "linux", Architecture: runtime.GOARCH, RootFS: v1.RootFS{Type: "layers"},
		Config: v1.Config{
			Entrypoint: config.Entrypoint, Cmd: config.Cmd, Env: config.Env,
			WorkingDir: config.WorkingDir, User: config.User, StopSignal: config.StopSignal,
		},
	})
	must(b.t, err)
	image, err = mutate.AppendLayers(image, static.NewLayer(layer.Bytes(), types.DockerUncompressedLayer))
	must(b.t, err)
	tag, err := name.NewTag(host + "/" + repository)
	must(b.t, err)
	must(b.t, remote.Write(tag, image, remote.WithContext(b.t.Context())))
	return tag.Name()
}
