package commands

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ckalab/ckalab/internal/cluster/clustertest"
	"github.com/ckalab/ckalab/internal/store"
	"github.com/ckalab/ckalab/internal/store/datafolder"
)

func succeeds(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// usedDataFolder has a store, and a learner's file that takes up most of its backup.
func usedDataFolder(t *testing.T) (path, notes string) {
	folder, err := datafolder.Open(t.TempDir())
	succeeds(t, err)
	defer folder.Close()
	db, err := store.Open(t.Context(), folder.Store())
	succeeds(t, errors.Join(err, db.Close()))
	noise := make([]byte, 1<<20)
	_, _ = rand.Read(noise)
	writeFile(t, filepath.Join(folder.Path, "learners/ada/home/notes"), string(noise))
	return folder.Path, string(noise)
}

// startUntil starts a command, and returns what kills it once a file that matches a pattern is there.
func startUntil(t *testing.T, command *exec.Cmd, pattern string) (kill func()) {
	t.Helper()
	succeeds(t, command.Start())
	kill = func() {
		_ = command.Process.Kill()
		_ = command.Wait()
	}
	t.Cleanup(kill)
	clustertest.Eventually(t, func(context.Context) error {
		if found, _ := filepath.Glob(pattern); len(found) == 0 {
			return errors.New("there is no " + pattern)
		}
		return nil
	})
	return kill
}

func TestAKilledRestoreIsNotServedAndCanBeRunAgain(t *testing.T) {
	t.Parallel()
	user := newNewcomer(t)
	data, notes := usedDataFolder(t)
	file, volume := filepath.Join(t.TempDir(), "backup.tar.gz"), t.TempDir()
	demoMustEnd(t, user.command(t, "backup", file, "--data", data), 0)
	archive, err := os.ReadFile(file)
	succeeds(t, err)
	for _, dir := range []string{"lost+found", "learners/lost+found"} {
		writeFile(t, filepath.Join(volume, dir, "kept"), "")
	}

	restore := user.command(t, "restore", "/dev/stdin", "--data", volume)
	pipe, err := restore.StdinPipe()
	succeeds(t, err)
	go func() { _, _ = pipe.Write(archive[:len(archive)/2]) }()
	kill := startUntil(t, restore, filepath.Join(volume, "learners/ada/home/notes"))
	demoMustEnd(t, user.command(t, "restore", file, "--data", volume), 1, "another restore")
	kill()

	demoMustEnd(t, user.command(t, "backup", file+".2", "--data", volume), 1, "has not finished")
	if folder, err := datafolder.Open(volume); err == nil || !strings.Contains(err.Error(), "run the same ckalab restore again") {
		t.Fatalf("a server would get %v, %v", folder, err)
	}
	own := filepath.Join(volume, "learners", "copy.tar.gz")
	writeFile(t, own, "put here since")
	demoMustEnd(t, user.command(t, "restore", file, "--data", volume), 1, "is not empty", "copy.tar.gz")
	succeeds(t, os.Remove(own))

	demoMustEnd(t, user.command(t, "restore", file, "--data", volume), 0, "Restored")
	folder, err := datafolder.Open(volume)
	succeeds(t, err)
	defer folder.Close()
	if restored, err := os.ReadFile(filepath.Join(volume, "learners/ada/home/notes")); string(restored) != notes {
		t.Errorf("the notes have %d bytes of %d (%v)", len(restored), len(notes), err)
	}
	_, err = os.Stat(filepath.Join(volume, "learners/lost+found/kept"))
	succeeds(t, err)
}

func TestAKilledBackupLeavesNothing(t *testing.T) {
	t.Parallel()
	user, into := newNewcomer(t), t.TempDir()
	small, _ := usedDataFolder(t)
	large, _ := usedDataFolder(t)
	for i := range 2000 { // they take no disk, and minutes to save
		path := filepath.Join(large, "home", fmt.Sprint(i))
		writeFile(t, path, "")
		succeeds(t, os.Truncate(path, 16<<20))
	}
	kill := startUntil(t, user.command(t, "backup", filepath.Join(into, "large.tar.gz"), "--data", large), filepath.Join(into, ".*", "store"))

	// As after a power cut. The next backup removes it, and not the directory of the one that runs.
	for _, name := range []string{"archive", "store"} {
		writeFile(t, filepath.Join(into, ".ckalab-backup-1", name), "")
	}
	demoMustEnd(t, user.command(t, "backup", filepath.Join(into, "small.tar.gz"), "--data", small), 0)
	if copies, _ := filepath.Glob(filepath.Join(into, ".*", "store")); len(copies) != 1 || strings.Contains(copies[0], "backup-1/") {
		t.Fatalf("the copies of the store are %v", copies)
	}

	kill()
	clustertest.Eventually(t, func(context.Context) error {
		if left, _ := os.ReadDir(into); len(left) != 1 || left[0].Name() != "small.tar.gz" {
			return fmt.Errorf("the directory holds %v", left)
		}
		return nil
	})
}
