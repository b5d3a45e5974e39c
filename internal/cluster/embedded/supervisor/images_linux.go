package supervisor

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/rpc"
	"os"
	"path"
	"strings"

	"github.com/distribution/reference"
	"golang.org/x/sync/singleflight"
	api "k8s.io/cri-api/pkg/apis/runtime/v1"

	"github.com/ckalab/ckalab/internal/cluster/embedded"
	"github.com/ckalab/ckalab/internal/cluster/embedded/catalogue"
	"github.com/ckalab/ckalab/internal/cluster/embedded/containers"
	"github.com/ckalab/ckalab/internal/cluster/embedded/images"
)

// catalogueSize is what a node reports for an image that is mostly the host's programs.
const catalogueSize = 50 << 20

// imageSource looks first among the images that the user loaded, then in the catalogue, and last asks the host to pull.
type imageSource struct {
	host    *rpc.Client
	writing singleflight.Group
}

func (s *imageSource) Loaded(ctx context.Context, name string) (containers.Image, bool) {
	var stored images.Image
	if err := embedded.Call(ctx, s.host, "Host.FindImage", name, &stored); err != nil || !stored.Loaded {
		return containers.Image{}, false
	}
	return fromStore(stored), true
}

func (s *imageSource) Pull(ctx context.Context, name string, auth *api.AuthConfig) (containers.Image, error) {
	image, found := s.Loaded(ctx, name)
	if !found {
		listed, err := catalogue.LookUp(name)
		if !errors.Is(err, catalogue.ErrUnknownRepository) {
			return containers.Image{
				Reference: listed.Reference, ID: listed.ID(), DigestReference: listed.DigestReference(),
				Size: catalogueSize, Config: listed.Config(), FromCatalogue: true,
			}, err
		}
		var stored images.Image
		request := embedded.ImageRequest{Reference: listed.Reference, Auth: images.Auth{Username: auth.GetUsername(), Password: auth.GetPassword()}}
		if err := embedded.Call(ctx, s.host, "Host.PullImage", request, &stored); err != nil {
			return containers.Image{}, err
		}
		image = fromStore(stored)
	}
	_, err := s.Layer(ctx, image, true)
	return image, err
}

func fromStore(stored images.Image) containers.Image {
	repository := stored.Reference
	if named, err := reference.ParseNormalizedNamed(stored.Reference); err == nil {
		repository = named.Name()
	}
	return containers.Image{
		Reference: stored.Reference, ID: stored.ID, DigestReference: repository + "@" + stored.Digest, Size: uint64(stored.Size), Config: stored.Config,
	}
}

func (s *imageSource) Layer(ctx context.Context, image containers.Image, forRoot bool) (string, error) {
	if !image.FromCatalogue {
		// It is unpacked here, and not by the host, so that a layer that got out of its directory would still be in the lab.
		return s.writeOnce(path.Join(clusterDir, "images", strings.TrimPrefix(image.ID, "sha256:")), func(dir string) error {
			return images.Unpack(&archive{ctx: ctx, host: s.host, next: embedded.ReadRequest{ID: image.ID}}, dir)
		})
	}
	listed, err := catalogue.LookUp(image.Reference)
	if err != nil {
		return "", err
	}
	return s.writeOnce(path.Join(layersDir, fmt.Sprintf("%s-%t", listed.LayerName(), forRoot)), func(dir string) error {
		return listed.WriteLayer(dir, forRoot)
	})
}

// writeOnce fills a directory that is not there yet, whole or not at all.
func (s *imageSource) writeOnce(dir string, fill func(dir string) error) (string, error) {
	_, err, _ := s.writing.Do(dir, func() (any, error) {
		if _, err := os.Stat(dir); err == nil {
			return nil, nil
		}
		draft := dir + ".new"
		defer func() { _ = os.RemoveAll(draft) }()
		if err := errors.Join(os.RemoveAll(draft), os.MkdirAll(draft, 0o755)); err != nil {
			return nil, err
		}
		if err := fill(draft); err != nil {
			return nil, fmt.Errorf("unpacking the image: %w", err)
		}
		return nil, os.Rename(draft, dir)
	})
	return dir, err
}

// An archive reads an image's files from the host.
type archive struct {
	ctx    context.Context
	host   *rpc.Client
	next   embedded.ReadRequest
	unread []byte
}

func (a *archive) Read(into []byte) (int, error) {
	if len(a.unread) == 0 {
		var part []byte
		if err := embedded.Call(a.ctx, a.host, "Host.ReadImage", a.next, &part); err != nil {
			return 0, err
		}
		if len(part) == 0 {
			return 0, io.EOF
		}
		a.unread, a.next.Offset = part, a.next.Offset+int64(len(part))
	}
	size := copy(into, a.unread)
	a.unread = a.unread[size:]
	return size, nil
}
