package images

import (
	"archive/tar"
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestUnpackKeepsModesTimesAndLinks(t *testing.T) {
	defer syscall.Umask(syscall.Umask(0o077))
	headers := []tar.Header{
		{Name: "tmp/", Mode: 0o1777},
		{Name: "closed/", Mode: 0o555},
		{Name: "closed/su", Mode: 0o6755, Uid: 33, Gid: 33},
		{Name: "same", Typeflag: tar.TypeLink, Linkname: "closed/su"},
		{Name: "link", Typeflag: tar.TypeSymlink, Linkname: "/closed/su"},
		{Name: "null", Typeflag: tar.TypeChar, Devmajor: 1, Devminor: 3},
	}
	for i := range headers {
		headers[i].ModTime = modified
	}
	layer, store, direct := tarOfHeaders(t, headers...), newStore(t), t.TempDir()
	must(t, Unpack(bytes.NewReader(layer), direct))
	loaded, err := store.Load(t.Context(), fileOf(t, dockerSave(t, imageOf(t, layer), "app:1")))
	must(t, err)

	for _, dir := range []string{direct, unpacked(t, store, loaded[0])} {
		t.Cleanup(func() { _ = os.Chmod(filepath.Join(dir, "closed"), 0o700) })
		if got := listing(t, dir); got != "closed/, closed/su=, link -> /closed/su, same=, tmp/" {
			t.Errorf("got %s", got)
		}
		infos := map[string]fs.FileInfo{}
		for name, want := range map[string]fs.FileMode{
			"tmp": fs.ModeDir | fs.ModeSticky | 0o777, "closed": fs.ModeDir | 0o555, "closed/su": 0o755, "same": 0o755, "link": fs.ModeSymlink,
		} {
			info, err := os.Lstat(filepath.Join(dir, name))
			must(t, err)
			owner := int(info.Sys().(*syscall.Stat_t).Uid)
			if (info.Mode() != want && info.Mode().Type() != want) || !info.ModTime().Equal(modified) || owner != os.Getuid() {
				t.Errorf("%s has mode %s, time %s and owner %d", name, info.Mode(), info.ModTime(), owner)
			}
			infos[name] = info
		}
		if !os.SameFile(infos["same"], infos["closed/su"]) {
			t.Error("the hard link is a copy")
		}
	}
}

func TestUnpackStaysInItsDirectory(t *testing.T) {
	parent := t.TempDir()
	outside := filepath.Join(parent, "outside")
	must(t, os.Mkdir(outside, 0o700))
	must(t, os.WriteFile(filepath.Join(outside, "marker"), []byte("kept"), 0o600))
	before, err := os.Stat(outside)
	must(t, err)
	for behaviour, entries := range map[string][]string{
		"dots":                          {"../outside/new=1"},
		"an absolute link":              {"a -> " + outside, "a/new=1"},
		"a relative link":               {"a -> ../outside", "a/new=1"},
		"a file over a link":            {"a -> ../outside/marker", "a=1"},
		"a directory over a link":       {"a -> ../outside", "a/"},
		"a hard link":                   {"a => ../outside/marker"},
		"an absolute hard link":         {"a => " + outside + "/marker"},
		"a hard link through a link":    {"a -> ../outside", "b => a/marker"},
		"a file over a link's own link": {"a -> ../outside/marker", "b => a", "b=1"},
	} {
		if err := Unpack(bytes.NewReader(tarOf(t, entries...)), filepath.Join(parent, behaviour)); err == nil {
			t.Errorf("%s: there was no error", behaviour)
		}
	}
	must(t, Unpack(bytes.NewReader(tarOf(t, outside+"/new=1")), filepath.Join(parent, "an absolute name")))
	after, err := os.Stat(outside)
	must(t, err)
	if got := listing(t, outside); got != "marker=kept" || after.Mode() != before.Mode() || !after.ModTime().Equal(before.ModTime()) {
		t.Errorf("outside, there is %s, with mode %s", got, after.Mode())
	}
}

func TestUnpackRefusesATarThatIsCutShortOrTooLarge(t *testing.T) {
	whole := tarOf(t, "a=1", "b=2")
	for _, length := range []int{0, 100, 513, 1024, 2048} {
		refused(t, Unpack(bytes.NewReader(whole[:length]), t.TempDir()), "unexpected EOF")
	}
	refused(t, Unpack(bytes.NewReader(tarOfHeaders(t, tar.Header{Name: "a", Size: MaxSize + 1})), t.TempDir()), "too large")
}
