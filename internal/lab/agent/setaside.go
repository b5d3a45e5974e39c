package agent

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"

	"github.com/ckalab/ckalab/internal/lab/wire"
)

const (
	// configFolder, in the home, holds each node's configuration files.
	configFolder = "rke2"
	// givenFile, in configFolder, is a digest of that directory as the lab gave it to the learner.
	givenFile = ".as-given"
)

// clearConfigFolder makes way for a new cluster's files. If the learner added or changed anything,
// the directory is renamed to a free name and listed in wire.SetAsideFile. Nothing of theirs is removed.
func clearConfigFolder(home string) error {
	dir := filepath.Join(home, configFolder)
	if _, err := os.Lstat(dir); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	given, _ := os.ReadFile(filepath.Join(dir, givenFile)) // without it, the directory is the learner's
	if now, err := digestOf(dir); err == nil && now == string(given) {
		return os.RemoveAll(dir)
	}
	aside := configFolder + ".previous"
	for n := 2; exists(filepath.Join(home, aside)); n++ {
		aside = configFolder + ".previous" + strconv.Itoa(n)
	}
	list, err := createInHome(home, wire.SetAsideFile, os.O_APPEND)
	if err != nil {
		return err
	}
	if err = os.Rename(dir, filepath.Join(home, aside)); err == nil {
		_, err = fmt.Fprintf(list, "%s\t%s\n", configFolder, aside)
	}
	return errors.Join(err, list.Close())
}

// noteGiven records the configuration directory as it stands, before the learner has it.
func noteGiven(home string) error {
	dir := filepath.Join(home, configFolder)
	digest, err := digestOf(dir)
	if err != nil {
		return err
	}
	file, err := createInHome(home, filepath.Join(configFolder, givenFile), os.O_TRUNC)
	if err != nil {
		return err
	}
	_, err = file.WriteString(digest)
	return errors.Join(err, file.Close())
}

// createInHome follows no link out of the home: in a sandbox, the agent can write where the learner cannot.
func createInHome(home, name string, flags int) (*os.File, error) {
	root, err := os.OpenRoot(home)
	if err != nil {
		return nil, err
	}
	defer func() { _ = root.Close() }()
	return root.OpenFile(name, os.O_WRONLY|os.O_CREATE|flags, 0o644)
}

// digestOf covers each name below a directory, and what each regular file holds.
func digestOf(dir string) (string, error) {
	all, files := sha256.New(), os.DirFS(dir)
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == givenFile {
			return err
		}
		content := sha256.New()
		if entry.Type().IsRegular() {
			file, err := files.Open(name)
			if err != nil {
				return err
			}
			_, err = io.Copy(content, file)
			if err = errors.Join(err, file.Close()); err != nil {
				return err
			}
		}
		_, err = fmt.Fprintf(all, "%q %s %x\n", name, entry.Type(), content.Sum(nil))
		return err
	})
	return fmt.Sprintf("%x", all.Sum(nil)), err
}

func exists(name string) bool {
	_, err := os.Lstat(name)
	return err == nil
}
