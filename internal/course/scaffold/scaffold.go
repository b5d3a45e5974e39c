// Package scaffold writes a first exercise or lesson, which verifies as it stands, for an author
// to change. It overwrites nothing that an author wrote.
package scaffold

import (
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/ckalab/ckalab/exercises"
	"github.com/ckalab/ckalab/grader/check"
	"github.com/ckalab/ckalab/internal/textfile"
)

var (
	//go:embed exercise.yaml
	exercise []byte
	//go:embed lesson.md
	lesson []byte
)

const schemaFile = "exercise.schema.json"

// Write makes an "exercise" or a "lesson" in the content directory dir, and returns its path.
func Write(dir, kind, id string) (string, error) {
	if !check.ValidID(id) {
		return "", fmt.Errorf("%q cannot be an id: %s", id, check.IDRule)
	}
	folder, _ := new(textfile.Problems).Folder(os.DirFS(dir), kind+"s") // loading names any problem
	switch kind {
	case "lesson":
		path := filepath.Join(dir, folder, id+".md")
		return path, create(path, lesson)
	case "exercise":
		path := filepath.Join(dir, folder, id, "exercise.yaml")
		if err := create(path, exercise); err != nil {
			return "", err
		}
		schema, err := fs.ReadFile(exercises.Files, schemaFile)
		if err != nil {
			return "", err
		}
		return path, os.WriteFile(filepath.Join(dir, folder, schemaFile), schema, 0o644)
	}
	return "", fmt.Errorf("there is no such thing as a new %q: write ckalab new exercise ID, or ckalab new lesson ID", kind)
}

func create(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s is already there: choose another id", path)
	} else if err != nil {
		return err
	}
	_, err = file.Write(data)
	return errors.Join(err, file.Close())
}
