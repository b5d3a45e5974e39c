package containers

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"path"
	"slices"
	"sync"
	"time"

	"github.com/ckalab/ckalab/internal/cluster/embedded/isolate"
)

const (
	// longestLine is containerd's. The rest of a line follows in another entry.
	longestLine = 16 << 10
	// logRate, in bytes a second, makes a container that logs without end wait. The kubelet rotates
	// logs only every ten seconds.
	logRate  = 1 << 20
	logBurst = 2 * time.Second
	// drainLimit is for output that a process outside the container still holds open.
	drainLimit = 5 * time.Second
)

// output carries a container's standard streams to its log, and to whoever is attached.
type output struct {
	files isolate.Tree
	path  string
	// input is nil unless the container asked for one.
	input          io.WriteCloser
	closeInputOnce bool
	sources        []*os.File
	relays         sync.WaitGroup

	// mu guards the log's replacement and the list of viewers.
	mu      sync.Mutex
	log     *os.File
	viewers []*viewer
}

type viewer map[string]io.Writer

func (o *output) reopen() error {
	if err := o.files.MkdirAll(path.Dir(o.path)); err != nil {
		return err
	}
	log, err := o.files.OpenFile(o.path, os.O_WRONLY|os.O_CREATE|os.O_APPEND)
	if err == nil {
		o.replaceLog(log)
	}
	return err
}

func (o *output) replaceLog(log *os.File) {
	o.mu.Lock()
	old := o.log
	o.log = log
	o.mu.Unlock()
	_ = old.Close()
}

// connect starts the container's first process, and relays what it prints.
func (o *output) connect(command isolate.Command, wantsInput bool, start starter) (*isolate.Process, error) {
	process, ends, err := startWithStreams(command, wantsInput, start)
	if err != nil {
		o.replaceLog(nil)
		return nil, err
	}
	if wantsInput {
		o.input = ends.stdin
	}
	o.sources = []*os.File{ends.stdin, ends.stdout, ends.stderr}
	o.relays.Go(func() { o.relay("stdout", ends.stdout) })
	if ends.stderr != nil {
		o.relays.Go(func() { o.relay("stderr", ends.stderr) })
	}
	return process, nil
}

func (o *output) relay(stream string, source *os.File) {
	var unfinished []byte
	var paidUntil time.Time
	for chunk := make([]byte, 4<<10); ; {
		size, err := source.Read(chunk)
		o.show(stream, chunk[:size])
		var entries []byte
		entries, unfinished = logEntries(stream, append(unfinished, chunk[:size]...), err != nil)
		o.write(entries)
		if err != nil {
			return
		}
		if now := time.Now(); paidUntil.Before(now) {
			paidUntil = now
		}
		paidUntil = paidUntil.Add(time.Duration(len(entries)) * time.Second / logRate)
		time.Sleep(time.Until(paidUntil) - logBurst)
	}
}

// logEntries writes text in the format that the kubelet reads, and returns the start of a line that has not ended.
func logEntries(stream string, text []byte, isLast bool) (entries, rest []byte) {
	prefix := time.Now().Format(time.RFC3339Nano) + " " + stream + " "
	for len(text) > 0 {
		line, after, ended := bytes.Cut(text[:min(len(text), longestLine)], []byte("\n"))
		tag := "P "
		switch {
		case ended:
			tag, text = "F ", text[min(len(text), longestLine)-len(after):]
		case len(text) >= longestLine || isLast:
			text = text[len(line):]
		default:
			return entries, bytes.Clone(text)
		}
		entries = append(append(append(append(entries, prefix...), tag...), line...), '\n')
	}
	return entries, nil
}

// write drops entries on a full disk, and tries again if the log has just been rotated.
func (o *output) write(entries []byte) {
	for len(entries) > 0 {
		o.mu.Lock()
		log := o.log
		o.mu.Unlock()
		if _, err := log.Write(entries); !errors.Is(err, os.ErrClosed) {
			return
		}
	}
}

func (o *output) show(stream string, text []byte) {
	o.mu.Lock()
	viewers := slices.Clone(o.viewers)
	o.mu.Unlock()
	for _, v := range viewers {
		if to := (*v)[stream]; to != nil && len(text) > 0 {
			_, _ = to.Write(text) // attach removes a viewer that has gone
		}
	}
}

// attach returns when the container or the context ends, or the client closes an input that stays open for the next.
func (o *output) attach(ctx context.Context, in io.Reader, shown viewer, isTerminal bool, ended <-chan struct{}) {
	o.mu.Lock()
	o.viewers = append(o.viewers, &shown)
	o.mu.Unlock()
	detached := make(chan struct{})
	if in != nil && o.input != nil {
		go func() {
			_, _ = io.Copy(o.input, in)
			if o.closeInputOnce && !isTerminal {
				_ = o.input.Close()
			} else {
				close(detached)
			}
		}()
	}
	select {
	case <-ended:
	case <-detached:
	case <-ctx.Done():
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	o.viewers = slices.DeleteFunc(o.viewers, func(v *viewer) bool { return v == &shown })
}

// drain logs the last of an ended container's output.
func (o *output) drain() {
	drained := make(chan struct{})
	go func() {
		o.relays.Wait()
		close(drained)
	}()
	select {
	case <-drained:
	case <-time.After(drainLimit):
	}
	closeAll(o.sources...)
	o.replaceLog(nil)
}
