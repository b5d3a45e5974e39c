package simulated

import (
	"bytes"
	"fmt"
	"os"
	"sync"
	"time"
)

// maxLogSize is where a container's log stops growing. It is below the size at which the kubelet
// would rotate it.
const maxLogSize = 1 << 20

// containerLog writes a container's output in the CRI's format, which `kubectl logs` reads.
type containerLog struct {
	path  string
	muted func() bool

	mu   sync.Mutex
	size int
}

// A stream is a container's standard output or error.
type stream struct {
	log     *containerLog
	name    string
	partial []byte
}

func (l *containerLog) stream(name string) *stream { return &stream{log: l, name: name} }

func (s *stream) Write(text []byte) (int, error) {
	s.log.mu.Lock()
	defer s.log.mu.Unlock()
	if s.log.size += len(text); s.log.size > maxLogSize || s.log.muted() {
		return len(text), nil
	}
	s.partial = append(s.partial, text...)
	for {
		line, rest, whole := bytes.Cut(s.partial, []byte("\n"))
		if !whole {
			return len(text), nil
		}
		s.writeLine(line)
		s.partial = rest
	}
}

// flush writes a last line that had no newline.
func (s *stream) flush() {
	s.log.mu.Lock()
	defer s.log.mu.Unlock()
	if len(s.partial) > 0 {
		s.writeLine(s.partial)
	}
}

func (s *stream) writeLine(line []byte) {
	file, err := os.OpenFile(s.log.path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return // the kubelet has removed the container's log
	}
	defer func() { _ = file.Close() }()
	written, _ := fmt.Fprintf(file, "%s %s F %s\n", time.Now().UTC().Format(time.RFC3339Nano), s.name, line)
	s.log.size += written - len(line)
}
