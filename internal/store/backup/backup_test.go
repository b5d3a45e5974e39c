package backup

import (
	"bytes"
	"compress/gzip"
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/ckalab/ckalab/internal/store"
	"github.com/ckalab/ckalab/internal/store/datafolder"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, path, text string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o700))
	must(t, os.WriteFile(path, []byte(text), 0o700))
}

func refused(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

func TestBackupAndRestore(t *testing.T) {
	ctx := t.Context()
	live, err := datafolder.Open(t.TempDir())
	must(t, err)
	defer live.Close()
	db, err := store.Open(ctx, live.Store())
	must(t, err)
	defer func() { _ = db.Close() }()
	ada, err := db.Learner(ctx, "ada")
	must(t, err)
	must(t, ada.SaveLab(ctx, store.Lab{ID: "lab-1", Work: store.Work{Exercise: "taint"}, Use: store.InProgress}))

	home, outside := live.Place("ada").Home, filepath.Join(t.TempDir(), "secret")
	kept := []string{"home/notes", "learners/ada/home/deep/er/pod.yaml", "learners/ada/home/not utf-8 \xff", "learners/ada/labs/task-A-home/draft"}
	for _, name := range kept {
		write(t, filepath.Join(live.Path, name), name)
	}
	write(t, outside, "not the learner's")
	write(t, filepath.Join(live.Place("ada").Labs, "lab-1", "etcd"), "a live cluster")
	must(t, os.Symlink(outside, filepath.Join(home, "to-file")))
	must(t, os.Symlink(filepath.Dir(outside), filepath.Join(home, "to-folder")))
	must(t, syscall.Mkfifo(filepath.Join(home, "pipe"), 0o600))
	write(t, filepath.Join(home, "hollow"), "")
	must(t, os.Truncate(filepath.Join(home, "hollow"), 1<<30))

	var graded atomic.Int64
	grade := func() {
		if err := ada.AddAttempt(ctx, store.Attempt{Exercise: "taint", Outcome: "passed", Result: []byte("{}"), At: time.Now()}); err != nil {
			t.Error(err)
		}
		graded.Add(1)
	}
	grade()
	serving, stop := context.WithCancel(ctx)
	var server sync.WaitGroup
	server.Go(func() {
		for serving.Err() == nil {
			grade()
		}
	})
	before, file := int(graded.Load()), filepath.Join(live.Home(), "backup.tar.gz")
	report, err := Write(ctx, live, file)
	stop()
	server.Wait()
	must(t, err)
	if warnings := strings.Join(report.Warnings, "\n"); report.Homes != 3 || report.Files != len(kept) || len(report.Warnings) != 2 ||
		!strings.Contains(warnings, `pipe" is left out`) || !strings.Contains(warnings, `hollow" is left out`) {
		t.Errorf("got %+v", report)
	}
	archive, err := os.ReadFile(file)
	must(t, err)

	t.Run("it is private, and holds nothing from beyond a home", func(t *testing.T) {
		zipped, err := gzip.NewReader(bytes.NewReader(archive))
		must(t, err)
		all, err := io.ReadAll(zipped)
		must(t, err)
		info, err := os.Stat(file)
		must(t, err)
		if bytes.Contains(all, []byte("not the learner's")) || bytes.Contains(all, []byte("a live cluster")) || info.Mode() != 0o600 {
			t.Errorf("it holds too much, or has the wrong mode: %s", info.Mode())
		}
	})
	t.Run("a restore has the grades, the token and the files", func(t *testing.T) {
		path := filepath.Join(t.TempDir(), "new")
		must(t, Restore(ctx, file, &datafolder.Folder{Path: path}))
		restored, err := datafolder.Open(path)
		must(t, err)
		defer restored.Close()
		db, err := store.Open(ctx, restored.Store())
		must(t, err)
		defer func() { _ = db.Close() }()
		standings, err := db.Of("ada").Standings(ctx)
		must(t, err)
		lab, err := db.Of("ada").Lab(ctx)
		must(t, err)
		if standings["taint"].Attempts < before || restored.Token != live.Token || lab.Exercise != "taint" || lab.Use != store.Untouched {
			t.Errorf("got %+v (want %d attempts or more) and %+v", standings, before, lab)
		}
		for _, name := range kept {
			text, _ := os.ReadFile(filepath.Join(path, name))
			if info, err := os.Stat(filepath.Join(path, name)); err != nil || string(text) != name || info.Mode() != 0o700 {
				t.Errorf("%s holds %q (%v)", name, text, err)
			}
		}
		if target, err := os.Readlink(filepath.Join(restored.Place("ada").Home, "to-file")); target != outside {
			t.Errorf("the link leads to %q (%v)", target, err)
		}
	})
	t.Run("new volumes count as empty", func(t *testing.T) {
		mounted := &datafolder.Folder{Path: t.TempDir()}
		for _, top := range []string{mounted.Path, mounted.Learners()} {
			must(t, os.MkdirAll(filepath.Join(top, "lost+found"), 0o700))
		}
		write(t, filepath.Join(mounted.Learners(), "bob", "home", "notes"), "")
		refused(t, Restore(ctx, file, mounted), "is not empty")
		must(t, os.RemoveAll(filepath.Join(mounted.Learners(), "bob")))
		must(t, Restore(ctx, file, mounted))
		_, err := os.Stat(filepath.Join(mounted.Place("ada").Home, "deep/er/pod.yaml"))
		must(t, err)
	})
	t.Run("nothing is overwritten", func(t *testing.T) {
		_, err := Write(ctx, live, file)
		refused(t, err, "exists already")
		refused(t, Restore(ctx, file, live), "is not empty")
		_, err = Write(ctx, &datafolder.Folder{Path: t.TempDir()}, file+".2")
		refused(t, err, "nothing to back up")
		if lab, _ := ada.Lab(ctx); lab.Use != store.InProgress {
			t.Errorf("the live store now has %+v", lab)
		}
	})
	t.Run("a damaged file restores nothing", func(t *testing.T) {
		for content, want := range map[string]string{
			"name,email":                      "not a file that ckalab backup wrote",
			string(archive[:len(archive)-60]): "damaged",
			string(archive[:len(archive)-4]):  "damaged",
		} {
			damaged, into := filepath.Join(t.TempDir(), "damaged"), t.TempDir()
			write(t, damaged, content)
			refused(t, Restore(ctx, damaged, &datafolder.Folder{Path: into}), want)
			if left, _ := os.ReadDir(into); len(left) > 0 {
				t.Errorf("it left %v", left)
			}
		}
	})
}
