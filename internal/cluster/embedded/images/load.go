package images

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/go-containerregistry/pkg/v1/remote"
)

// Load stores, for a user, the images in a `docker save` or OCI archive. If there is no such file, it
// pulls the reference. With an error, it returns the images that were stored before it.
func (s Store) Load(ctx context.Context, fileOrReference string) ([]Image, error) {
	if isFile(fileOrReference) {
		loaded, err := s.loadFile(ctx, fileOrReference)
		if err != nil {
			err = fmt.Errorf("loading %s: %w", fileOrReference, err)
		}
		return loaded, err
	}
	image, err := s.pull(ctx, fileOrReference, pullOptions{loaded: true, transport: remote.DefaultTransport, silence: maxSilence})
	if err != nil {
		return nil, err
	}
	return []Image{image}, nil
}

// isFile also says yes to a mistyped file's name, which must not be sent to Docker Hub.
func isFile(argument string) bool {
	if info, err := os.Stat(argument); err == nil && !info.IsDir() {
		return true
	}
	if _, err := os.Stat(filepath.Join(argument, ociIndex)); err == nil && argument != "" {
		return true
	}
	return strings.IndexAny(argument, "./~") == 0 || strings.HasSuffix(argument, "/") ||
		slices.Contains([]string{".tar", ".gz", ".tgz", ".zst", ".xz", ".bz2", ".zip"}, filepath.Ext(argument))
}

func (s Store) loadFile(ctx context.Context, path string) ([]Image, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("%w: name a file that `docker save` wrote, or an image such as redis:7", err)
	}
	defer func() { _ = file.Close() }()
	defer context.AfterFunc(ctx, func() { _ = file.Close() })() // a pipe may never end
	if info, err := file.Stat(); err == nil && info.IsDir() {
		return nil, fmt.Errorf("it is a directory: if it holds an OCI layout, make an archive with `tar -cf image.tar -C %s .`", path)
	}
	members, err := s.readArchive(ctx, file)
	if ctx.Err() != nil && err != nil {
		return nil, ctx.Err()
	} else if err != nil {
		return nil, err
	}
	defer members.contents.close()
	candidates, err := members.images()
	if err != nil {
		return nil, err
	}
	var loaded []Image
	for _, image := range candidates {
		added, err := s.add(ctx, image, true)
		if err != nil {
			return loaded, fmt.Errorf("%s: %w", image.references[0], err)
		}
		loaded = append(loaded, added...)
	}
	return loaded, nil
}
