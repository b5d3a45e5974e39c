package backup

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/ckalab/ckalab/internal/store"
	"github.com/ckalab/ckalab/internal/store/datafolder"
)

func TestImagesAreNotSavedAndOutlastARestore(t *testing.T) {
	live, err := datafolder.Open(t.TempDir())
	must(t, err)
	defer live.Close()
	db, err := store.Open(t.Context(), live.Store())
	must(t, err)
	must(t, db.Close())
	write(t, filepath.Join(live.Images(), "old"), "")
	file := filepath.Join(t.TempDir(), "backup.tar.gz")
	_, err = Write(t.Context(), live, file)
	must(t, err)
	whole, err := os.ReadFile(file)
	must(t, err)
	write(t, file+".cut", string(whole[:len(whole)-4]))

	target := &datafolder.Folder{Path: t.TempDir()}
	write(t, filepath.Join(target.Images(), "new"), "")
	refused(t, Restore(t.Context(), file+".cut", target), "damaged")
	must(t, Restore(t.Context(), file, target))
	_, err = os.Stat(target.Store())
	must(t, err)
	if kept, _ := os.ReadDir(target.Images()); len(kept) != 1 || kept[0].Name() != "new" {
		t.Errorf("the images are %v", kept)
	}
}
