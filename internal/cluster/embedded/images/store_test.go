package images

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

const storeVariable = "CKALAB_TEST_IMAGE_STORE"

// TestMain lets a test run this program as a writer, which loads its standard input.
func TestMain(m *testing.M) {
	if dir := os.Getenv(storeVariable); dir != "" {
		if _, err := (Store{Dir: dir}).Load(context.Background(), "/dev/stdin"); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
		return
	}
	m.Run()
}

func writer(t *testing.T, store Store) *exec.Cmd {
	t.Helper()
	self, err := os.Executable()
	must(t, err)
	command := exec.CommandContext(t.Context(), self)
	command.Env, command.Stderr = append(os.Environ(), storeVariable+"="+store.Dir), os.Stderr
	return command
}

func TestReadingMakesNothing(t *testing.T) {
	store := newStore(t)
	all, err := store.List()
	must(t, err)
	_, notFound := store.Find("redis")
	_, notOpened := store.Open(digestOf(nil).String())
	_, notMade := os.Stat(filepath.Dir(store.Dir))
	for _, err := range []error{notFound, notOpened, notMade} {
		if !errors.Is(err, fs.ErrNotExist) || len(all) > 0 {
			t.Errorf("got %v and %v", err, all)
		}
	}
}

func TestOpenTakesOnlyAnID(t *testing.T) {
	hex := digestOf(nil).Hex
	for _, id := range []string{"", hex, "sha256:../" + hex[3:], "sha256:" + hex[:30] + "/../" + hex[34:], "sha256:" + strings.ToUpper(hex), "sha256:" + hex + "0"} {
		if _, err := newStore(t).Open(id); !errors.Is(err, fs.ErrInvalid) {
			t.Errorf("%q: got %v", id, err)
		}
	}
}

func TestAnotherUserCanReadTheStore(t *testing.T) {
	defer syscall.Umask(syscall.Umask(0o077))
	store := newStore(t)
	loaded, err := loadLayers(t, store, [][]string{{"a=1"}})
	must(t, err)
	for name, want := range map[string]fs.FileMode{"..": 0o700, ".": 0o755, indexFile: 0o644, tarName(loaded[0].ID): 0o644, lockFile: 0o600} {
		info, err := os.Stat(filepath.Join(store.Dir, name))
		must(t, err)
		if info.Mode().Perm() != want || (name == tarName(loaded[0].ID) && info.Size() != loaded[0].Size) {
			t.Errorf("%s has mode %s and size %d", name, info.Mode(), info.Size())
		}
	}
}

func TestSeveralProcessesWriteAtOnce(t *testing.T) {
	store := newStore(t)
	var writers []*exec.Cmd
	for i := range 8 {
		command := writer(t, store)
		command.Stdin = bytes.NewReader(dockerSave(t, imageOf(t, tarOf(t, fmt.Sprint("v=", i%4))), fmt.Sprint("app:", i)))
		must(t, command.Start())
		writers = append(writers, command)
	}
	for i, command := range writers {
		must(t, command.Wait())
		image, err := store.Find(fmt.Sprint("app:", i))
		must(t, err)
		if got := listing(t, unpacked(t, store, image)); got != fmt.Sprint("v=", i%4) {
			t.Errorf("app:%d holds %s", i, got)
		}
	}
	if all, _ := store.List(); len(all) != len(writers) {
		t.Errorf("got %+v", all)
	}
	mustHoldOnly(t, store, 4)
}

func TestAKilledWriteLeavesNothingThatLasts(t *testing.T) {
	store := newStore(t)
	command := writer(t, store)
	input, err := command.StdinPipe()
	must(t, err)
	must(t, command.Start())
	// This is more than a pipe holds, so the writer is copying it when Write returns.
	_, err = input.Write(tarOf(t, "layer.tar="+strings.Repeat("x", 4<<20))[:3<<20])
	must(t, err)
	must(t, command.Process.Kill())
	refused(t, command.Wait(), "killed")
	mustHoldOnly(t, store, 0)

	// One that is killed at its very end leaves these, until the next write.
	for _, name := range []string{temporaryPrefix + "1", tarName(digestOf(nil).String())} {
		must(t, os.WriteFile(filepath.Join(store.Dir, name), nil, 0o600))
	}
	_, err = loadLayers(t, store, [][]string{{"a=1"}})
	must(t, err)
	mustHoldOnly(t, store, 1)
}

func TestADamagedIndexLosesNoImage(t *testing.T) {
	store := newStore(t)
	loaded, err := loadLayers(t, store, [][]string{{"a=1"}})
	must(t, err)
	must(t, os.WriteFile(filepath.Join(store.Dir, indexFile), []byte("["), 0o600))
	_, err = loadLayers(t, store, [][]string{{"a=2"}})
	refused(t, err, "load the images again")
	if got := listing(t, unpacked(t, store, loaded[0])); got != "a=1" {
		t.Errorf("got %s", got)
	}
}
