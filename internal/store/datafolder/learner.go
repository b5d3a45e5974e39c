package datafolder

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"

	"github.com/ckalab/ckalab/internal/confine"
)

// SoleLearner is the learner of self-study, whose directories are at the top of a data directory that is not Shared.
const SoleLearner = "local"

var plainName = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_-]{0,63}$`)

// A Place is one learner's part of the data directory.
type Place struct {
	// ID tells this learner's labs from all others. It is lower-case letters and digits.
	ID string
	// Home is their home directory, and Labs holds the state of their labs.
	Home, Labs string
	// directories hold all that is theirs.
	folders []string
}

// Learners holds a directory for each learner of a class.
func (f *Folder) Learners() string { return filepath.Join(f.Path, "learners") }

// Place names a learner's directories, and makes nothing.
func (f *Folder) Place(learner string) Place {
	if learner == SoleLearner && !f.Shared {
		return Place{ID: f.ID(), Home: f.Home(), Labs: f.Labs(), folders: []string{f.Home(), f.Labs()}}
	}
	digest, name := sha256.Sum256([]byte(learner)), learner
	if !plainName.MatchString(name) {
		name = fmt.Sprintf("_%.16x", digest)
	}
	dir := filepath.Join(f.Learners(), name)
	return Place{
		ID:   fmt.Sprintf("%s%.5x", f.ID(), digest),
		Home: filepath.Join(dir, "home"), Labs: filepath.Join(dir, "labs"), folders: []string{dir},
	}
}

// Make makes the directories that are missing.
func (p Place) Make() error {
	for _, dir := range []string{p.Home, p.Labs} {
		if err := os.MkdirAll(dir, 0o700); err != nil {
			return fmt.Errorf("making a learner's directory: %w", err)
		}
	}
	return nil
}

// Remove removes the directories. No lab may be running in them.
func (p Place) Remove() error {
	for _, dir := range p.folders {
		// A learner may have taken away their own right to a directory. What stays is reported below.
		_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
			if err == nil && entry.IsDir() {
				_ = os.Chmod(path, 0o700)
			}
			return nil
		})
		if err := confine.RemoveAll(dir); err != nil {
			return fmt.Errorf("removing a learner's directory: %w", err)
		}
	}
	return nil
}
