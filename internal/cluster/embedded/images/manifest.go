package images

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"

	v1 "github.com/google/go-containerregistry/pkg/v1"
	"golang.org/x/sys/unix"

	"github.com/ckalab/ckalab/internal/cluster/embedded/layout"
)

// A source is a registry or an archive.
type source interface {
	manifest(digest v1.Hash) (io.ReadCloser, error)
	blob(digest v1.Hash) (io.ReadCloser, error)
}

// A candidate is an image for this machine whose layers have not been read yet.
type candidate struct {
	references []string
	id, digest string
	config     layout.ImageConfig
	source     source
	layers     []v1.Descriptor
	// diffIDs are the digests of the layers once they are decompressed.
	diffIDs []v1.Hash
}

// A document is a manifest, or a list of manifests.
type document struct {
	Manifests []v1.Descriptor `json:"manifests,omitempty"`
	Config    *v1.Descriptor  `json:"config,omitempty"`
	Layers    []v1.Descriptor `json:"layers,omitempty"`
}

// resolve follows a manifest, or a list of them, to the image for this machine.
func resolve(from source, digest v1.Hash) (*candidate, error) {
	const maxNesting = 4
	for next, depth := digest, 0; depth < maxNesting; depth++ {
		var read document
		if err := readJSON(from.manifest, next, &read); err != nil {
			return nil, err
		}
		if len(read.Manifests) == 0 {
			return describe(from, digest.String(), read)
		}
		var err error
		if next, err = forThisMachine(read.Manifests); err != nil {
			return nil, err
		}
	}
	return nil, errors.New("its lists of manifests are nested too deeply")
}

func forThisMachine(manifests []v1.Descriptor) (v1.Hash, error) {
	for _, fits := range []func(*v1.Platform) bool{
		// Later variants, such as amd64/v3, need instructions that this processor may lack.
		func(p *v1.Platform) bool { return runsHere(p) && slices.Contains([]string{"", "v1", "v8"}, p.Variant) },
		runsHere,
		func(p *v1.Platform) bool { return p == nil },
	} {
		if at := slices.IndexFunc(manifests, func(manifest v1.Descriptor) bool { return fits(manifest.Platform) }); at >= 0 {
			return manifests[at].Digest, nil
		}
	}
	var offered []string
	for _, manifest := range manifests {
		if manifest.Platform.OS != "unknown" { // which marks an attestation
			offered = append(offered, manifest.Platform.String())
		}
	}
	return v1.Hash{}, wrongPlatform(offered...)
}

func runsHere(p *v1.Platform) bool {
	return p != nil && p.OS == "linux" && p.Architecture == runtime.GOARCH
}

func wrongPlatform(offered ...string) error {
	return fmt.Errorf("no match for platform in manifest: the image is for %.200q, and this machine needs linux/%s", strings.Join(offered, ", "), runtime.GOARCH)
}

// describe reads an image's configuration, and refuses what can be refused without reading a layer.
func describe(from source, digest string, manifest document) (*candidate, error) {
	if manifest.Config == nil || !manifest.Config.MediaType.IsConfig() {
		return nil, errors.New("it is not a container image in the OCI format or Docker's schema 2")
	}
	if len(manifest.Layers) > maxLayers {
		return nil, fmt.Errorf("the image has too many layers: the limit is %d", maxLayers)
	}
	size := budget{MaxSize, errTooLarge}
	for _, layer := range manifest.Layers {
		if err := size.spend(layer.Size); err != nil {
			return nil, err
		}
	}
	var file v1.ConfigFile
	if err := readJSON(from.blob, manifest.Config.Digest, &file); err != nil {
		return nil, err
	}
	if platform := file.Platform(); platform != nil && !runsHere(platform) {
		return nil, wrongPlatform(platform.String())
	}
	if len(file.RootFS.DiffIDs) != len(manifest.Layers) {
		return nil, errors.New("the image is damaged: its manifest and its configuration list different layers")
	}
	config := file.Config
	return &candidate{
		id: manifest.Config.Digest.String(), digest: digest,
		source: from, layers: manifest.Layers, diffIDs: file.RootFS.DiffIDs,
		config: layout.ImageConfig{
			Entrypoint: config.Entrypoint, Cmd: config.Cmd, Env: config.Env,
			WorkingDir: config.WorkingDir, User: config.User, StopSignal: signalName(config.StopSignal),
		},
	}, nil
}

// signalName turns each spelling that a Dockerfile allows (3, quit, SIGQUIT) into the last.
func signalName(signal string) string {
	if number, err := strconv.Atoi(signal); err == nil {
		return unix.SignalName(syscall.Signal(number))
	}
	if signal == "" {
		return ""
	}
	return "SIG" + strings.TrimPrefix(strings.ToUpper(signal), "SIG")
}

// readJSON decodes a document, which must have the digest that names it.
func readJSON(open func(v1.Hash) (io.ReadCloser, error), digest v1.Hash, into any) error {
	if !validID(digest.String()) {
		return fmt.Errorf("%q is not a SHA-256 digest", digest)
	}
	in, err := open(digest)
	if err != nil {
		return err
	}
	defer func() { _ = in.Close() }()
	content, err := readDocument(in)
	if err != nil {
		return err
	}
	if digestOf(content) != digest {
		return fmt.Errorf("the image is damaged: %s does not match its digest", digest)
	}
	if err := json.Unmarshal(content, into); err != nil {
		return fmt.Errorf("the image is damaged: %s: %w", digest, err)
	}
	return nil
}

func readDocument(in io.Reader) ([]byte, error) {
	content, err := io.ReadAll(io.LimitReader(in, maxDocument+1))
	if len(content) > maxDocument {
		return nil, fmt.Errorf("the image's manifest or configuration is too large: the limit is %d MiB", maxDocument>>20)
	}
	return content, err
}

func digestOf(content []byte) v1.Hash {
	return v1.Hash{Algorithm: "sha256", Hex: fmt.Sprintf("%x", sha256.Sum256(content))}
}
