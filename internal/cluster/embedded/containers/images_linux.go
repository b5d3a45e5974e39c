package containers

import (
	"context"
	"strconv"
	"strings"
	"sync"
	"time"

	api "k8s.io/cri-api/pkg/apis/runtime/v1"

	"github.com/ckalab/ckalab/internal/cluster/embedded/layout"
)

// An Image is one that the lab has.
type Image struct {
	Reference, ID, DigestReference string
	Size                           uint64
	Config                         layout.ImageConfig
	// FromCatalogue says that its programs are the host's and ours.
	FromCatalogue bool
}

// Images are the lab's, which its nodes share.
type Images interface {
	// Loaded finds an image that the user has put on every node.
	Loaded(ctx context.Context, reference string) (Image, bool)
	Pull(ctx context.Context, reference string, auth *api.AuthConfig) (Image, error)
	// Layer is the directory with an image's files, as root or another user finds them.
	Layer(ctx context.Context, image Image, forRoot bool) (string, error)
}

// imageService knows which images its node has pulled.
type imageService struct {
	api.UnimplementedImageServiceServer
	source Images
	// pulled maps ids, and the names that the kubelet has used, to each Image.
	pulled sync.Map
}

func (s *imageService) remember(name string, image Image) {
	s.pulled.Store(name, image)
	s.pulled.Store(image.ID, image)
	s.pulled.Store(image.DigestReference, image)
}

// find prefers a loaded image, which may have replaced one that was pulled.
func (s *imageService) find(ctx context.Context, name string) (Image, bool) {
	if !strings.HasPrefix(name, "sha256:") {
		if image, found := s.source.Loaded(ctx, name); found {
			s.remember(name, image)
		}
	}
	stored, _ := s.pulled.Load(name)
	image, found := stored.(Image)
	return image, found
}

func (s *imageService) PullImage(ctx context.Context, request *api.PullImageRequest) (*api.PullImageResponse, error) {
	image, err := s.source.Pull(ctx, request.GetImage().GetImage(), request.Auth)
	if err != nil {
		return nil, err
	}
	s.remember(request.Image.Image, image)
	return &api.PullImageResponse{ImageRef: image.ID}, nil
}

func (s *imageService) ImageStatus(ctx context.Context, request *api.ImageStatusRequest) (*api.ImageStatusResponse, error) {
	if image, found := s.find(ctx, request.GetImage().GetImage()); found {
		return &api.ImageStatusResponse{Image: describe(image)}, nil
	}
	return &api.ImageStatusResponse{}, nil
}

func (s *imageService) ListImages(context.Context, *api.ListImagesRequest) (*api.ListImagesResponse, error) {
	list := &api.ListImagesResponse{}
	for name, stored := range s.pulled.Range {
		if image := stored.(Image); name == image.ID {
			list.Images = append(list.Images, describe(image))
		}
	}
	return list, nil
}

func (s *imageService) RemoveImage(_ context.Context, request *api.RemoveImageRequest) (*api.RemoveImageResponse, error) {
	for name, stored := range s.pulled.Range {
		if stored.(Image).ID == request.GetImage().GetImage() {
			s.pulled.Delete(name)
		}
	}
	return &api.RemoveImageResponse{}, nil
}

func (*imageService) ImageFsInfo(context.Context, *api.ImageFsInfoRequest) (*api.ImageFsInfoResponse, error) {
	usage := []*api.FilesystemUsage{{
		Timestamp: time.Now().UnixNano(), FsId: &api.FilesystemIdentifier{Mountpoint: "/"}, UsedBytes: &api.UInt64Value{},
	}}
	return &api.ImageFsInfoResponse{ImageFilesystems: usage, ContainerFilesystems: usage}, nil
}

// describe includes the image's user, by which the kubelet enforces runAsNonRoot.
func describe(image Image) *api.Image {
	described := &api.Image{Id: image.ID, RepoTags: []string{image.Reference}, RepoDigests: []string{image.DigestReference}, Size: max(image.Size, 1)}
	user, _, _ := strings.Cut(image.Config.User, ":")
	if uid, err := strconv.ParseInt(user, 10, 64); err == nil {
		described.Uid = &api.Int64Value{Value: uid}
	} else {
		described.Username = user
	}
	return described
}
