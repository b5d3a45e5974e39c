package confine

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestRemoveAllOpensLockedDirectoriesAndFollowsNoLink(t *testing.T) {
	top, err := os.MkdirTemp("", "t")
	if err != nil {
		t.Fatal(err)
	}
	defer os.RemoveAll(top)
	if os.Geteuid() == 0 { // root needs no permission
		if err := errors.Join(os.Chown(top, 65534, 65534), syscall.Seteuid(65534)); err != nil {
			t.Fatal(err)
		}
		defer func() { _ = syscall.Seteuid(0) }()
	}
	lab, outside := filepath.Join(top, "lab"), filepath.Join(top, "outside")
	if err := errors.Join(
		os.MkdirAll(lab+"/a/b/c", 0o700), os.Mkdir(outside, 0o500), os.Symlink(outside, lab+"/a/link"),
		os.Chmod(lab+"/a/b", 0), os.Chmod(lab+"/a", 0o555), RemoveAll(lab),
	); err != nil {
		t.Fatal(err)
	}
	if _, err := os.Stat(lab); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("the directory is still there: %v", err)
	}
	if info, err := os.Stat(outside); err != nil || info.Mode().Perm() != 0o500 {
		t.Errorf("the link's target is %v, %v", info, err)
	}
}
