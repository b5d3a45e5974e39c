package datafolder

import (
	"os"
	"path/filepath"
	"testing"
)

func TestImagesComeBeforeTheFirstServer(t *testing.T) {
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	dir, err := Images("")
	if _, missing := os.Stat(filepath.Dir(dir)); err != nil || missing == nil {
		t.Fatalf("Images made the data directory, or failed: %v", err)
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		t.Fatal(err)
	}
	if folder := open(t, ""); folder.Images() != dir || mode(t, folder.Path) != 0o700 {
		t.Errorf("the server has its images in %s, not %s, or is not private: %s", folder.Images(), dir, mode(t, folder.Path))
	}
}
