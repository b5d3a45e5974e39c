package simulated

import (
	"context"
	"fmt"
	"sync"
	"time"

	cri "k8s.io/cri-api/pkg/apis"
	api "k8s.io/cri-api/pkg/apis/runtime/v1"

	"github.com/ckalab/ckalab/internal/cluster/embedded/catalogue"
)

const imageSize = 50 << 20

// Images is a node's image store. A pull is instant, and reaches no registry.
type Images struct {
	pulled sync.Map // image id to *api.Image
}

var _ cri.ImageManagerService = (*Images)(nil)

// lookUp finds a name in the catalogue, which is all that the simulation can pull.
func lookUp(name string) (catalogue.Image, error) {
	found, err := catalogue.LookUp(name)
	if err != nil && found.Reference != "" {
		err = fmt.Errorf("failed to resolve reference %q: not found (this lab simulates only known tags of a few common images, "+
			"such as nginx:1.27 and busybox:1.36)", found.Reference)
	}
	return found, err
}

// PullImage implements the CRI.
func (s *Images) PullImage(_ context.Context, spec *api.ImageSpec, _ *api.AuthConfig, _ *api.PodSandboxConfig) (string, error) {
	found, err := lookUp(spec.Image)
	if err != nil {
		return "", err
	}
	s.pulled.Store(found.ID(), &api.Image{
		Id: found.ID(), RepoTags: []string{found.Reference}, RepoDigests: []string{found.DigestReference()}, Size: imageSize,
	})
	return found.ID(), nil
}

// ImageStatus implements the CRI. The kubelet asks by name or by id.
func (s *Images) ImageStatus(_ context.Context, spec *api.ImageSpec, _ bool) (*api.ImageStatusResponse, error) {
	id := spec.Image
	if found, err := lookUp(spec.Image); err == nil {
		id = found.ID()
	}
	stored, _ := s.pulled.Load(id)
	present, _ := stored.(*api.Image)
	return &api.ImageStatusResponse{Image: present}, nil
}

// ListImages implements the CRI.
func (s *Images) ListImages(context.Context, *api.ImageFilter) ([]*api.Image, error) {
	var list []*api.Image
	for _, stored := range s.pulled.Range {
		list = append(list, stored.(*api.Image))
	}
	return list, nil
}

// RemoveImage implements the CRI.
func (s *Images) RemoveImage(_ context.Context, spec *api.ImageSpec) error {
	s.pulled.Delete(spec.Image)
	return nil
}

// ImageFsInfo implements the CRI.
func (*Images) ImageFsInfo(context.Context) (*api.ImageFsInfoResponse, error) {
	usage := []*api.FilesystemUsage{{
		Timestamp: time.Now().UnixNano(), FsId: &api.FilesystemIdentifier{Mountpoint: "/"}, UsedBytes: &api.UInt64Value{},
	}}
	return &api.ImageFsInfoResponse{ImageFilesystems: usage, ContainerFilesystems: usage}, nil
}

// Close implements the CRI.
func (*Images) Close(context.Context) error { return nil }
