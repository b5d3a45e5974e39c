// Package images keeps real container images in a directory, each flattened to one tar. It pulls
// them, loads them from archives and unpacks them, and trusts nothing in them.
// It must not know about labs, the runtime or the catalogue.
package images

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/distribution/reference"

	"github.com/ckalab/ckalab/internal/cluster/embedded/layout"
)

const (
	indexFile = "index.json"
	idPrefix  = "sha256:"
	tarSuffix = ".tar"
)

// A Store is a directory of images, made at the first write. Several processes may use it at once.
type Store struct{ Dir string }

// An Image is one name of a stored image.
type Image struct {
	// Reference is in containerd's normal form, such as docker.io/library/redis:7.
	Reference string `json:"reference"`
	// ID is the digest of the image's configuration.
	ID string `json:"id"`
	// Digest is that of the manifest, or list of manifests, that the reference stands for.
	Digest string `json:"digest"`
	// Size is the length of the tar that Open gives.
	Size int64 `json:"size"`
	// Loaded says that a user loaded the image, so it goes ahead of the catalogue. Otherwise a lab pulled it.
	Loaded bool               `json:"loaded"`
	Config layout.ImageConfig `json:"config"`
}

// List returns every image, in the order of their references.
func (s Store) List() ([]Image, error) {
	all := []Image{}
	index, err := os.ReadFile(filepath.Join(s.Dir, indexFile))
	if errors.Is(err, fs.ErrNotExist) {
		return all, nil
	} else if err != nil {
		return nil, fmt.Errorf("reading the list of images: %w", err)
	}
	if err := json.Unmarshal(index, &all); err != nil {
		return nil, fmt.Errorf("the list of images is damaged (%w): remove %s, and load the images again", err, s.Dir)
	}
	return all, nil
}

// Find returns the image with a tag, a digest (NAME@sha256:…) or an ID. If there is none, the error
// is fs.ErrNotExist. Of several that match, a loaded one wins.
func (s Store) Find(name string) (Image, error) {
	matches, err := matcher(name)
	if err != nil {
		return Image{}, err
	}
	all, err := s.List()
	if err != nil {
		return Image{}, err
	}
	for _, loaded := range []bool{true, false} {
		for _, image := range all {
			if image.Loaded == loaded && matches(image) {
				return image, nil
			}
		}
	}
	return Image{}, fmt.Errorf("image %s: %w", name, fs.ErrNotExist)
}

func matcher(name string) (func(Image) bool, error) {
	if validID(name) {
		return func(image Image) bool { return image.ID == name }, nil
	}
	wanted, err := parseReference(name)
	if err != nil {
		return nil, err
	}
	digested, byDigest := wanted.(reference.Digested)
	if !byDigest {
		return func(image Image) bool { return image.Reference == wanted.String() }, nil
	}
	return func(image Image) bool {
		if image.Digest != digested.Digest().String() {
			return false
		}
		stored, err := parseReference(image.Reference)
		return err == nil && stored.Name() == wanted.Name()
	}, nil
}

// Open returns an image's flattened file system, as one tar for Unpack. If there is no such image,
// as happens when its last reference has moved to another, the error is fs.ErrNotExist.
func (s Store) Open(id string) (*os.File, error) {
	if !validID(id) {
		return nil, fmt.Errorf("%.100q is not the ID of an image: %w", id, fs.ErrInvalid)
	}
	file, err := os.Open(filepath.Join(s.Dir, tarName(id)))
	if err != nil {
		return nil, fmt.Errorf("opening image %s: %w", id, err)
	}
	return file, nil
}

func tarName(id string) string { return strings.TrimPrefix(id, idPrefix) + tarSuffix }

func validID(id string) bool {
	hex, prefixed := strings.CutPrefix(id, idPrefix)
	return prefixed && len(hex) == 64 && strings.Trim(hex, "0123456789abcdef") == ""
}

func parseReference(name string) (reference.Named, error) {
	named, err := reference.ParseDockerRef(name)
	if err != nil {
		return nil, fmt.Errorf("%q is not the name of an image (%w): write it as in redis:7 or ghcr.io/owner/app:v1", name, err)
	}
	return named, nil
}
