package images

import (
	"context"
	"fmt"
	"io"
)

const (
	// MaxSize is the most bytes that an image's layers may hold in all, once they are decompressed.
	MaxSize = 1 << 30
	// MaxFiles is the most files, directories and links that an image's layers may hold in all.
	MaxFiles = 200_000

	maxLayers = 256
	// maxDocument bounds a manifest or a configuration, which is read into memory.
	maxDocument = 4 << 20
	// maxNames bounds an image's paths and link targets in all, which are also held in memory.
	maxNames = 64 << 20
)

var (
	errTooLarge     = fmt.Errorf("the image is too large: the limit is %d GiB unpacked, so use a smaller one, such as an alpine or slim tag", MaxSize>>30)
	errTooManyFiles = fmt.Errorf("the image has too many files: the limit is %d, so use a smaller one, such as an alpine or slim tag", MaxFiles)
)

// A budget is how much of something is left, and the error for going past that.
type budget struct {
	left     int64
	exceeded error
}

func (b *budget) spend(amount int64) error {
	if amount < 0 || amount > b.left {
		return b.exceeded
	}
	b.left -= amount
	return nil
}

// meter returns a reader that spends a unit on each byte, and that fails once the context has ended.
func (b *budget) meter(ctx context.Context, from io.Reader) io.Reader {
	return readerFunc(func(into []byte) (int, error) {
		if ctx.Err() != nil {
			return 0, context.Cause(ctx)
		}
		n, err := from.Read(into)
		if err := b.spend(int64(n)); err != nil {
			return 0, err
		}
		return n, err
	})
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(into []byte) (int, error) { return f(into) }
