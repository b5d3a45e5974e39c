package datafolder

import (
	"io/fs"
	"path/filepath"
)

const imagesDir = "images"

// Images returns the directory of container images for a value of --data. It makes and holds nothing.
func Images(dataPath string) (string, error) {
	folder, err := Look(dataPath)
	if err != nil {
		return "", err
	}
	return folder.Images(), nil
}

// Images holds the container images of every lab. Other processes write there while a server runs.
func (f *Folder) Images() string { return filepath.Join(f.Path, imagesDir) }

// unused says whether a directory with these entries is empty, but for images that were loaded first.
func unused(entries []fs.DirEntry) bool {
	return len(entries) == 0 || len(entries) == 1 && entries[0].Name() == imagesDir
}
