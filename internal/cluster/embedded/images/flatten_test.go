package images

import (
	"archive/tar"
	"bytes"
	"fmt"
	"io"
	"strings"
	"testing"

	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/klauspost/compress/zstd"
)

func loadLayers(t *testing.T, store Store, layers [][]string) ([]Image, error) {
	t.Helper()
	var tars [][]byte
	for _, entries := range layers {
		tars = append(tars, tarOf(t, entries...))
	}
	return store.Load(t.Context(), fileOf(t, dockerSave(t, imageOf(t, tars...), "app:1")))
}

func TestLayersAreAppliedInOrder(t *testing.T) {
	for behaviour, test := range map[string]struct {
		layers [][]string
		want   string
	}{
		"a later file wins":                     {[][]string{{"./", "./a=1", "b=1"}, {"a=2"}}, "a=2, b=1"},
		"directories merge":                     {[][]string{{"d/", "d/a=1"}, {"d/", "d/b=2"}}, "d/, d/a=1, d/b=2"},
		"a whiteout hides a file or a tree":     {[][]string{{"a=1", "d/e/f=1", "k=1"}, {".wh.a", ".wh.d", ".wh.absent"}}, "k=1"},
		"a hidden directory comes back empty":   {[][]string{{"d/old=1"}, {".wh.d"}, {"d/new=3"}}, "d/, d/new=3"},
		"a whiteout spares its own layer":       {[][]string{{"a=1", "d/old=1"}, {"a=2", ".wh.a", "d/new=2", ".wh.d"}}, "a=2, d/, d/new=2"},
		"an opaque directory hides lower files": {[][]string{{"d/old=1", "d/e/old=1", "k=1"}, {"d/e/new=2", "d/.wh..wh..opq", "d/z=2"}}, "d/, d/e/, d/e/new=2, d/z=2, k=1"},
		"a file replaces a directory":           {[][]string{{"d/a=1"}, {"d=2"}}, "d=2"},
		"a directory replaces a link":           {[][]string{{"e/a=1", "d -> e"}, {"d/", "d/b=2"}}, "d/, d/b=2, e/, e/a=1"},
		"a link to a directory is followed":     {[][]string{{"usr/lib/", "lib -> usr/lib"}, {"lib/a=2"}}, "lib -> usr/lib, usr/, usr/lib/, usr/lib/a=2"},
		"a hard link reaches a lower layer":     {[][]string{{"z=1"}, {"a => z"}}, "a=1, z=1"},
		"a hard link outlives its first name":   {[][]string{{"a=1", "b => a", "c=1", "d => /c"}, {"a=2", ".wh.c"}}, "a=2, b=1, d=1"},
		"an absolute name starts at the root":   {[][]string{{"/etc/a=1"}}, "etc/, etc/a=1"},
		"an absolute link starts at the root":   {[][]string{{"var/run -> /run", "var/run/a=1"}}, "run/, run/a=1, var/, var/run -> /run"},
		"a link cannot climb above the root":    {[][]string{{"up -> ../../..", "up/a=1"}}, "a=1, up -> ../../.."},
		"a file replaces a link, not its file":  {[][]string{{"a=1", "b -> a"}, {"b=2"}}, "a=1, b=2"},
	} {
		t.Run(behaviour, func(t *testing.T) {
			store := newStore(t)
			loaded, err := loadLayers(t, store, test.layers)
			must(t, err)
			if got := listing(t, unpacked(t, store, loaded[0])); got != test.want {
				t.Errorf("got  %s\nwant %s", got, test.want)
			}
		})
	}
}

func TestABadLayerIsRefusedAndLeavesNothing(t *testing.T) {
	for want, entries := range map[string][]string{
		`"a/../../b": it leads outside`:     {"a/../../b=1"},
		`"a": it leads outside`:             {"a => ../b"},
		"hard link to no file":              {"a => /absent"},
		"too many levels of symbolic links": {"a -> b", "b -> a", "a/c=1"},
		"its path is not a directory":       {"a=1", "a/b=1"},
		"root is not a directory":           {". -> a"},
		"its name is too long":              {strings.Repeat("a/", 3000) + "b=1"},
	} {
		store := newStore(t)
		_, err := loadLayers(t, store, [][]string{entries})
		refused(t, err, want)
		mustHoldOnly(t, store, 0)
	}
}

// oneBlob is a source that gives the same layer for every digest.
type oneBlob struct {
	source
	io.Reader
}

func (b oneBlob) blob(v1.Hash) (io.ReadCloser, error) { return io.NopCloser(b), nil }

func TestAnImagePastALimitIsRefused(t *testing.T) {
	encoder, err := zstd.NewWriter(nil)
	must(t, err)
	defer func() { _ = encoder.Close() }()
	// Each frame is a few bytes, and a decoder joins them.
	repeated := func(content []byte, times int) []byte { return bytes.Repeat(encoder.EncodeAll(content, nil), times) }
	var deepFiles []string
	for i := range 2 * MaxFiles / 50 {
		deepFiles = append(deepFiles, fmt.Sprint(i, strings.Repeat("/d", 50)))
	}
	for behaviour, test := range map[string]struct {
		layer []byte
		want  string
	}{
		"a large file, by its header alone": {gzipped(t, tarOfHeaders(t, tar.Header{Name: "a", Size: MaxSize + 1})), "the limit is 1 GiB"},
		"zeros after the last file":         {repeated(make([]byte, 1<<20), 4<<10), "the limit is 1 GiB"},
		"many files":                        {repeated(bytes.Repeat(tarOf(t, "d/")[:512], 1000), MaxFiles/1000+1), "too many files"},
		"many implied directories":          {tarOf(t, deepFiles...), "too many files"},
		"content that the ID does not name": {tarOf(t, "a=1"), "does not match its digest"},
	} {
		t.Run(behaviour, func(t *testing.T) {
			store := newStore(t)
			_, err := store.add(t.Context(), &candidate{
				id: digestOf(nil).String(), source: oneBlob{Reader: bytes.NewReader(test.layer)},
				layers: []v1.Descriptor{{Size: int64(len(test.layer))}}, diffIDs: []v1.Hash{digestOf(nil)},
			}, true)
			refused(t, err, test.want)
			mustHoldOnly(t, store, 0)
		})
	}
}
