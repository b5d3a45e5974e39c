package images

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/types"
)

const (
	ociIndex       = "index.json"
	dockerManifest = "manifest.json"
)

// images returns the images that have names. Docker 25 and later write both formats into one archive,
// and only OCI's keeps the digests that the registry gave.
func (a *archive) images() ([]*candidate, error) {
	if a.files[ociIndex] == nil && a.files[dockerManifest] == nil {
		return nil, errNotArchive
	}
	for _, read := range []func() ([]*candidate, error){a.ociImages, a.dockerImages} {
		if found, err := read(); err != nil || len(found) > 0 {
			return found, err
		}
	}
	return nil, errors.New("no image in it has a name, so no Pod could use one: save it by name, as in " +
		"`docker save -o image.tar NAME:TAG` or `skopeo copy SOURCE oci-archive:image.tar:NAME:TAG`")
}

func (a *archive) ociImages() ([]*candidate, error) {
	var index document
	if err := a.decode(ociIndex, &index); err != nil {
		return nil, err
	}
	// One name may be listed once for each platform.
	var names []string
	manifests := map[string][]v1.Descriptor{}
	for _, manifest := range index.Manifests {
		name := cmp.Or(manifest.Annotations["io.containerd.image.name"], manifest.Annotations["org.opencontainers.image.ref.name"])
		if !strings.ContainsAny(name, ":/") { // a tag alone
			continue
		}
		if manifests[name] == nil {
			names = append(names, name)
		}
		manifests[name] = append(manifests[name], manifest)
	}
	var found []*candidate
	for _, name := range names {
		named, err := parseReference(name)
		if err != nil {
			return nil, err
		}
		var image *candidate
		digest, err := forThisMachine(manifests[name])
		if err == nil {
			image, err = resolve(a, digest)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", named, err)
		}
		image.references = []string{named.String()}
		found = append(found, image)
	}
	return found, nil
}

func (a *archive) dockerImages() ([]*candidate, error) {
	var listed []struct {
		Config           string
		RepoTags, Layers []string
	}
	if err := a.decode(dockerManifest, &listed); err != nil {
		return nil, err
	}
	var found []*candidate
	for _, item := range listed {
		var references []string
		for _, tag := range item.RepoTags {
			named, err := parseReference(tag)
			if err != nil {
				return nil, err
			}
			references = append(references, named.String())
		}
		if len(references) == 0 {
			continue
		}
		image, err := a.dockerImage(item.Config, item.Layers)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", references[0], err)
		}
		image.references = references
		found = append(found, image)
	}
	return found, nil
}

// dockerImage makes up the manifest that Docker's own format lacks, as containerd does.
func (a *archive) dockerImage(configName string, layerNames []string) (*candidate, error) {
	config, err := a.read(configName)
	if err != nil {
		return nil, err
	}
	manifest := document{Config: &v1.Descriptor{MediaType: types.DockerConfigJSON, Digest: digestOf(config), Size: int64(len(config))}}
	a.files[blobName(manifest.Config.Digest)], _ = a.open(configName) // it has just been read
	for _, name := range layerNames {
		file, err := a.open(name)
		if err != nil {
			return nil, err
		}
		// This only finds the file again. Its content is checked against the configuration.
		key := digestOf([]byte(name))
		a.files[blobName(key)] = file
		manifest.Layers = append(manifest.Layers, v1.Descriptor{Digest: key, Size: file.Size()})
	}
	encoded, err := json.Marshal(manifest)
	if err != nil {
		return nil, err
	}
	return describe(a, digestOf(encoded).String(), manifest)
}
