package agent

import (
	"bytes"
	"context"
	"os"
	"os/exec"
	"slices"
	"sync"
	"syscall"
	"time"

	"github.com/creack/pty"
)

const (
	scrollbackSize = 512 << 10
	// viewerPatience is how long output waits for a viewer that has fallen behind. Waiting slows
	// the program down, as a real terminal does, so that Ctrl+C still acts at once during heavy output.
	viewerPatience = 10 * time.Second
)

// A terminal is a shell on a pseudo-terminal. It lives on while nobody watches.
type terminal struct {
	name   string
	shell  *os.Process
	device *os.File
	ended  chan struct{}

	mu         sync.Mutex
	scrollback []byte
	viewers    []*viewer
	// printed counts every byte of output. size and used are for serveScreen.
	printed int64
	size    pty.Winsize
	used    time.Time
}

// A viewer receives a terminal's output. dropped is closed if it fell too far behind.
type viewer struct {
	output  chan []byte
	dropped chan struct{}
	gone    <-chan struct{}
}

func startTerminal(name string, setup shellSetup, home string) (*terminal, error) {
	command := exec.Command(setup.interactive[0], setup.interactive[1:]...)
	command.Dir = home
	command.Env = append(slices.Clone(setup.environ), "TERM=xterm-256color", "COLORTERM=truecolor")
	if os.Getenv("LANG") == "" {
		command.Env = append(command.Env, "LANG=C.UTF-8")
	}
	size := pty.Winsize{Cols: 100, Rows: 30}
	device, err := pty.StartWithSize(command, &size)
	if err != nil {
		return nil, err
	}
	t := &terminal{name: name, shell: command.Process, device: device, size: size, ended: make(chan struct{})}
	drained := make(chan struct{})
	go func() {
		defer close(drained)
		t.relayOutput()
	}()
	go func() {
		_ = command.Wait()
		select { // a background job may keep the device open
		case <-drained:
		case <-time.After(time.Second):
		}
		_ = device.Close()
		close(t.ended)
	}()
	return t, nil
}

func (t *terminal) relayOutput() {
	buffer := make([]byte, 32<<10)
	for {
		count, err := t.device.Read(buffer)
		if err != nil {
			return
		}
		chunk := bytes.Clone(buffer[:count])
		for _, v := range t.remember(chunk) {
			select {
			case v.output <- chunk:
			case <-v.gone:
			case <-time.After(viewerPatience):
				t.forget(v)
				close(v.dropped)
			}
		}
	}
}

// remember adds to the scrollback, and returns the viewers whose copy of it lacks the chunk.
func (t *terminal) remember(chunk []byte) []*viewer {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.scrollback = append(t.scrollback, chunk...)
	t.printed += int64(len(chunk))
	if len(t.scrollback) > 2*scrollbackSize {
		kept := t.scrollback[len(t.scrollback)-scrollbackSize:]
		// From the start of a line, so as not to begin inside a character or an escape sequence.
		t.scrollback = bytes.Clone(kept[bytes.IndexByte(kept, '\n')+1:])
	}
	return slices.Clone(t.viewers)
}

// watch returns the scrollback, and a viewer of all that follows it until the context ends.
func (t *terminal) watch(ctx context.Context) ([]byte, *viewer) {
	v := &viewer{output: make(chan []byte), dropped: make(chan struct{}), gone: ctx.Done()}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.viewers = append(t.viewers, v)
	context.AfterFunc(ctx, func() { t.forget(v) })
	return bytes.Clone(t.scrollback), v
}

func (t *terminal) forget(v *viewer) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.viewers = slices.DeleteFunc(t.viewers, func(other *viewer) bool { return other == v })
}

func (t *terminal) hasEnded() bool {
	select {
	case <-t.ended:
		return true
	default:
		return false
	}
}

// hangUp lets the shell save its history and pass the signal to its jobs.
func (t *terminal) hangUp() {
	_ = t.shell.Signal(syscall.SIGHUP)
	select {
	case <-t.ended:
	case <-time.After(time.Second):
		_ = t.shell.Kill()
	}
}
