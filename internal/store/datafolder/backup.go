package datafolder

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Look returns a directory without holding or changing it, so a server may be using it. It has no Token.
func Look(path string) (*Folder, error) {
	path, err := locate(path)
	if err != nil {
		return nil, fmt.Errorf("finding the data directory: %w: name one with --data", err)
	}
	return &Folder{Path: path}, nil
}

// TokenFile is the path of the file that holds Token.
func (f *Folder) TokenFile() string { return filepath.Join(f.Path, "token") }

// RestoreMark is the path of a file that is there from the start of a restore until its end.
func (f *Folder) RestoreMark() string { return filepath.Join(f.Path, "restore-unfinished") }

// CheckRestored fails if the directory holds only a part of a backup.
func (f *Folder) CheckRestored() error {
	if _, err := os.Lstat(f.RestoreMark()); err == nil {
		return fmt.Errorf("a restore into the data directory %s has not finished, so grades or files may be missing: "+
			"wait for it or, if it has stopped, run the same ckalab restore again", f.Path)
	}
	return nil
}

// Homes lists every home directory, those of exam tasks included, relative to Path.
func (f *Folder) Homes() (homes []string) {
	for _, pattern := range []string{"home", "labs/task-*-home", "learners/*/home", "learners/*/labs/task-*-home"} {
		found, _ := fs.Glob(os.DirFS(f.Path), pattern) // the patterns are well formed
		homes = append(homes, found...)
	}
	return homes
}

// SaveMetricsToken leaves the token in a file, for a scraper's configuration to name.
func (f *Folder) SaveMetricsToken(token string) error {
	if err := os.WriteFile(filepath.Join(f.Path, "metrics-token"), []byte(token+"\n"), 0o600); err != nil {
		return fmt.Errorf("saving the metrics token: %w", err)
	}
	return nil
}
