package datafolder

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func open(t *testing.T, path string) *Folder {
	t.Helper()
	folder, err := Open(path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(folder.Close)
	return folder
}

func mode(t *testing.T, path string) fs.FileMode {
	t.Helper()
	info, err := os.Stat(path)
	if err != nil {
		t.Fatal(err)
	}
	return info.Mode().Perm()
}

func TestWhatItMakesIsPrivateAndOtherFoldersKeepTheirMode(t *testing.T) {
	shared := t.TempDir()
	empty := filepath.Join(shared, "empty")
	for _, err := range []error{os.Mkdir(empty, 0o755), os.Chmod(shared, 0o755)} {
		if err != nil {
			t.Fatal(err)
		}
	}
	for path, want := range map[string]fs.FileMode{filepath.Join(shared, "new", "deep"): 0o700, empty: 0o700, shared: 0o755} {
		folder := open(t, path)
		if got := mode(t, path); got != want {
			t.Errorf("%s has mode %o, want %o", path, got, want)
		}
		for _, inside := range []string{folder.Home(), folder.Labs(), filepath.Join(path, "token")} {
			if got := mode(t, inside); got&0o077 != 0 {
				t.Errorf("%s has mode %o", inside, got)
			}
		}
	}
}

func TestOneServerAtATimeWithTheSameToken(t *testing.T) {
	path := t.TempDir()
	first := open(t, path)
	if err := first.Announce("127.0.0.1:1234"); err != nil {
		t.Fatal(err)
	}
	if _, err := Open(path); err == nil || !strings.Contains(err.Error(), "another ckalab server at http://127.0.0.1:1234") {
		t.Errorf("got %v", err)
	}
	first.Close()
	if second := open(t, path); second.Token != first.Token || second.ID() != first.ID() {
		t.Error("the token or the id changed")
	}
	if other := open(t, t.TempDir()); other.Token == first.Token || other.ID() == first.ID() {
		t.Error("two directories share a token or an id")
	}
}

func TestAnEmptiedTokenIsReplaced(t *testing.T) {
	path := t.TempDir()
	if err := os.WriteFile(filepath.Join(path, "token"), []byte("\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if token := open(t, path).Token; len(token) < shortestToken {
		t.Errorf("the token is %q", token)
	}
}

func TestDefault(t *testing.T) {
	t.Setenv("HOME", "/home/learner")
	for data, want := range map[string]string{
		"":         "/home/learner/.local/share/ckalab",
		"relative": "/home/learner/.local/share/ckalab",
		"/data":    "/data/ckalab",
	} {
		t.Setenv("XDG_DATA_HOME", data)
		if got, err := locate(""); got != want || err != nil {
			t.Errorf("with XDG_DATA_HOME=%q: got %q, %v", data, got, err)
		}
	}
}
