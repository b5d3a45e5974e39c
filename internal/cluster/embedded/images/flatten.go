package images

import (
	"archive/tar"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
)

// flatten applies an image's layers in order, and keeps the contents of their files in a spool.
//
// mutate.Extract would not do. It works from the top layer down, so a hard link may come before its
// target or get a later layer's content. It does not follow a lower layer's link to a directory, and
// it reads hidden files without limit.
func flatten(ctx context.Context, image *candidate, contents *spool) (*tree, error) {
	files, decompressed := newTree(contents), &budget{MaxSize, errTooLarge}
	for i := range image.layers {
		files.layer = i + 1
		if err := applyLayer(ctx, image, i, files, decompressed); err != nil {
			return nil, fmt.Errorf("failed to extract layer %s: %w", image.diffIDs[i], err)
		}
	}
	return files, nil
}

func applyLayer(ctx context.Context, image *candidate, i int, files *tree, decompressed *budget) error {
	blob, err := image.source.blob(image.layers[i].Digest)
	if err != nil {
		return err
	}
	defer func() { _ = blob.Close() }()
	plain, err := decompress(io.LimitReader(blob, image.layers[i].Size))
	if err != nil {
		return err
	}
	defer func() { _ = plain.Close() }()
	hash := sha256.New()
	stream := io.TeeReader(decompressed.meter(ctx, plain), hash)
	for entries := tar.NewReader(stream); ; {
		header, err := entries.Next()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return err
		}
		if err := files.apply(header, entries); err != nil {
			return fmt.Errorf("%.200q: %w", header.Name, err)
		}
	}
	if _, err := io.Copy(io.Discard, stream); err != nil {
		return err
	}
	// The ID covers these digests, so no image can take the place of another.
	if fmt.Sprintf("%s%x", idPrefix, hash.Sum(nil)) != image.diffIDs[i].String() {
		return errors.New("the layer is damaged: it does not match its digest")
	}
	return nil
}
