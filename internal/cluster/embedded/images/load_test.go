package images

import (
	"archive/tar"
	"bytes"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	ocilayout "github.com/google/go-containerregistry/pkg/v1/layout"
)

func ociDirectory(t *testing.T, index v1.ImageIndex, annotation, value string) string {
	t.Helper()
	dir, err := ocilayout.Write(t.TempDir(), empty.Index)
	must(t, err)
	must(t, dir.AppendIndex(index, ocilayout.WithAnnotations(map[string]string{annotation: value})))
	return string(dir)
}

func ociArchive(t *testing.T, index v1.ImageIndex, annotation, value string) []byte {
	t.Helper()
	var buffer bytes.Buffer
	out := tar.NewWriter(&buffer)
	must(t, out.AddFS(os.DirFS(ociDirectory(t, index, annotation, value))))
	must(t, out.Close())
	return buffer.Bytes()
}

func TestLoadReadsEachFormat(t *testing.T) {
	layer := tarOf(t, "for="+runtime.GOARCH)
	saved, index := dockerSave(t, imageOf(t, layer), "redis:7"), indexFor(t, "mips", runtime.GOARCH)
	oci := ociArchive(t, index, "io.containerd.image.name", "docker.io/library/redis:7")
	config, err := imageOf(t, layer, layer).RawConfigFile()
	must(t, err)
	for format, content := range map[string][]byte{
		"docker save":          saved,
		"docker save, gzipped": gzipped(t, saved),
		"docker save, with a layer twice": tarOf(t, "a/layer.tar="+string(layer), "b/layer.tar -> ../a/layer.tar", "c.json="+string(config),
			`manifest.json=[{"Config":"c.json","RepoTags":["redis:7"],"Layers":["a/layer.tar","b/layer.tar"]}]`),
		"OCI":              oci,
		"OCI, gzipped":     gzipped(t, oci),
		"OCI, from skopeo": ociArchive(t, index, "org.opencontainers.image.ref.name", "redis:7"),
	} {
		t.Run(format, func(t *testing.T) {
			store := newStore(t)
			loaded, err := store.Load(t.Context(), fileOf(t, content))
			must(t, err)
			if len(loaded) != 1 || loaded[0].Reference != "docker.io/library/redis:7" || !loaded[0].Loaded {
				t.Fatalf("got %+v", loaded)
			}
			for _, name := range []string{"redis:7", "library/redis@" + loaded[0].Digest} {
				found, err := store.Find(name)
				must(t, err)
				if got := listing(t, unpacked(t, store, found)); got != "for="+runtime.GOARCH {
					t.Errorf("%s holds %s", name, got)
				}
			}
		})
	}
}

func TestLoadKeepsEveryNameAndOneCopy(t *testing.T) {
	store := newStore(t)
	loaded, err := store.Load(t.Context(), fileOf(t, dockerSave(t, imageOf(t, tarOf(t, "a=1")), "b:1", "example.test/a:2")))
	must(t, err)
	all, err := store.List()
	must(t, err)
	if len(loaded) != 2 || len(all) != 2 || all[0].Reference != "docker.io/library/b:1" || all[1].Reference != "example.test/a:2" {
		t.Errorf("loaded %+v, listed %+v", loaded, all)
	}
	mustHoldOnly(t, store, 1)
}

func TestLoadSaysWhatIsWrongWithAFile(t *testing.T) {
	saved, index := dockerSave(t, imageOf(t, tarOf(t, "a=1")), "app:1"), indexFor(t, runtime.GOARCH)
	for _, test := range []struct{ path, want string }{
		{filepath.Join(t.TempDir(), "absent"), "no such file or directory: name a file"},
		{ociDirectory(t, index, "a", "b"), "it is a directory"},
		{fileOf(t, nil), "it is not a `docker save` or OCI archive"},
		{fileOf(t, []byte(strings.Repeat("text\n", 200))), "it is not a `docker save` or OCI archive"},
		{fileOf(t, tarOf(t, "bin/sh=1")), "it is not a `docker save` or OCI archive"},
		{fileOf(t, tarOf(t, "manifest.json={")), "it is not a `docker save` or OCI archive"},
		{fileOf(t, saved[:600]), "cut short"},
		{fileOf(t, tarOf(t, `manifest.json=[{"Config":"c.json","RepoTags":["app:1"]}]`)), `lacks "c.json"`},
		{fileOf(t, tarOf(t, `index.json={"manifests":[{"annotations":{"io.containerd.image.name":"a:1"}}]}`)), "not a SHA-256 digest"},
		{fileOf(t, ociArchive(t, index, "org.opencontainers.image.ref.name", "latest")), "save it by name"},
		{fileOf(t, dockerSave(t, imageFor(t, "mips", tarOf(t, "a=1")), "app:1")), "this machine needs linux/" + runtime.GOARCH},
		{fileOf(t, gzipped(t, tarOfHeaders(t, tar.Header{Name: "layer.tar", Size: MaxSize + 1}))), "the limit is 1 GiB"},
	} {
		store := newStore(t)
		_, err := store.Load(t.Context(), test.path)
		refused(t, err, test.want)
		mustHoldOnly(t, store, 0)
	}
}

func TestAMistypedFileIsNotTakenForAReference(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.Mkdir("redis", 0o700))
	must(t, os.WriteFile("saved", nil, 0o600))
	for argument, want := range map[string]bool{
		"saved": true, "app.tar": true, "out/app.tar.gz": true, "./app": true, "redis/": true, "redis": false, "redis:7.2": false, "ghcr.io/a/b": false,
	} {
		if isFile(argument) != want {
			t.Errorf("%s: want %t", argument, want)
		}
	}
}
