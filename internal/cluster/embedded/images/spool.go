package images

import (
	"io"
	"os"
)

// A spool holds contents that are too large for memory. Its file has no name, so it goes when the
// process does, however that ends.
type spool struct {
	file   *os.File
	size   int64
	buffer []byte
}

// newSpool uses the store's disk, because /tmp may be small or in memory.
func (s Store) newSpool() (*spool, error) {
	if err := s.makeDir(); err != nil {
		return nil, s.unwritable(err)
	}
	file, err := os.CreateTemp(s.Dir, temporaryPrefix)
	if err != nil {
		return nil, s.unwritable(err)
	}
	_ = os.Remove(file.Name()) // removeUnused may have been first
	return &spool{file: file, buffer: make([]byte, 128<<10)}, nil
}

// keep copies all of a reader, and returns the copy.
func (s *spool) keep(from io.Reader) (*io.SectionReader, error) {
	start := s.size
	n, err := io.CopyBuffer(io.NewOffsetWriter(s.file, start), from, s.buffer)
	s.size += n
	return io.NewSectionReader(s.file, start, n), err
}

func (s *spool) close() { _ = s.file.Close() }
