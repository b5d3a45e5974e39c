package images

import (
	"archive/tar"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"

	v1 "github.com/google/go-containerregistry/pkg/v1"
)

const (
	// An archive may hold several images.
	maxArchive = 4 * MaxSize
	maxMembers = 10_000
)

var errNotArchive = errors.New("it is not a `docker save` or OCI archive: make one with `docker save -o image.tar NAME:TAG`")

// An archive is the files of a `docker save` or OCI archive, copied so that they can be read in any order.
type archive struct {
	contents *spool
	files    map[string]*io.SectionReader
	links    map[string]string
}

// readArchive reads its input once from start to end, so that may be a pipe.
func (s Store) readArchive(ctx context.Context, in io.Reader) (*archive, error) {
	plain, err := decompress(in)
	if err != nil {
		return nil, errNotArchive
	}
	defer func() { _ = plain.Close() }()
	tooLarge := fmt.Errorf("the archive is too large: the limit is %d GiB, so save fewer images in each", maxArchive>>30)
	members := tar.NewReader((&budget{maxArchive, tooLarge}).meter(ctx, plain))
	header, err := members.Next()
	if err != nil {
		return nil, errNotArchive
	}
	contents, err := s.newSpool()
	if err != nil {
		return nil, err
	}
	a := &archive{contents: contents, files: map[string]*io.SectionReader{}, links: map[string]string{}}
	size, count := budget{maxArchive, tooLarge}, budget{maxMembers, errNotArchive}
	for err == nil {
		if err = errors.Join(size.spend(header.Size), count.spend(1)); err == nil {
			err = a.keep(header, members)
		}
		if err == nil {
			header, err = members.Next()
		}
	}
	if errors.Is(err, io.EOF) {
		return a, nil
	}
	contents.close()
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, errors.New("the archive is cut short: save or copy it again")
	}
	return nil, err
}

func (a *archive) keep(header *tar.Header, content io.Reader) (err error) {
	switch name := memberName(header.Name); {
	case header.Size > MaxSize:
		return errTooLarge
	case len(name) > maxPath || len(header.Linkname) > maxPath:
		return errNotArchive
	case header.Typeflag == tar.TypeReg:
		a.files[name], err = a.contents.keep(content)
	case header.Typeflag == tar.TypeSymlink: // docker save links a layer that it has written already
		a.links[name] = memberName(path.Dir(name) + "/" + header.Linkname)
	case header.Typeflag == tar.TypeLink:
		a.links[name] = memberName(header.Linkname)
	}
	return err
}

func memberName(name string) string { return strings.Clone(path.Clean("/" + name)[1:]) }

func (a *archive) open(name string) (*io.SectionReader, error) {
	name = memberName(name)
	if target, linked := a.links[name]; linked {
		name = target
	}
	file := a.files[name]
	if file == nil {
		return nil, fmt.Errorf("the archive lacks %.200q: save it again, for this machine's architecture", name)
	}
	return io.NewSectionReader(file, 0, file.Size()), nil
}

func (a *archive) read(name string) ([]byte, error) {
	file, err := a.open(name)
	if err != nil {
		return nil, err
	}
	return readDocument(file)
}

// decode leaves its argument alone if the archive has no such file.
func (a *archive) decode(name string, into any) error {
	if a.files[name] == nil {
		return nil
	}
	content, err := a.read(name)
	if err == nil && json.Unmarshal(content, into) != nil {
		return errNotArchive
	}
	return err
}

func blobName(digest v1.Hash) string { return path.Join("blobs", digest.Algorithm, digest.Hex) }

func (a *archive) manifest(digest v1.Hash) (io.ReadCloser, error) { return a.blob(digest) }

func (a *archive) blob(digest v1.Hash) (io.ReadCloser, error) {
	file, err := a.open(blobName(digest))
	if err != nil {
		return nil, err
	}
	return io.NopCloser(file), nil
}
