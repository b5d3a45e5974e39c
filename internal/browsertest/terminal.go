package browsertest

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"regexp"

	"github.com/coder/websocket"
)

// ErrCommandFailed says that a command ended with a status other than 0.
var ErrCommandFailed = errors.New("the command failed")

// A Terminal is a page's socket to a shell.
type Terminal struct {
	socket *websocket.Conn
	// output is what has arrived since the last keys were sent.
	output []byte
}

// Terminal attaches to the lab's first shell, until the context ends.
func (b *Browser) Terminal(ctx context.Context) (*Terminal, error) {
	socket, err := b.Socket(ctx, "/lab/shells/1")
	if err != nil {
		return nil, err
	}
	return &Terminal{socket: socket}, nil
}

// Await reads until shown accepts the output since the last keys were sent.
func (t *Terminal) Await(ctx context.Context, shown func(output []byte) bool) error {
	for !shown(t.output) {
		kind, data, err := t.socket.Read(ctx)
		if err == nil && kind == websocket.MessageBinary {
			t.output = append(t.output, data...)
			// The server holds output back from a page that does not say what it has drawn.
			err = t.socket.Write(ctx, websocket.MessageText, fmt.Appendf(nil, `{"type":"drawn","bytes":%d}`, len(data)))
		}
		if err != nil {
			return fmt.Errorf("%w; the terminal shows %q", err, t.output)
		}
	}
	return nil
}

// Type sends keys, and reads until shown accepts the output that follows.
func (t *Terminal) Type(ctx context.Context, keys string, shown func(output []byte) bool) error {
	t.output = nil
	if err := t.socket.Write(ctx, websocket.MessageBinary, []byte(keys)); err != nil {
		return err
	}
	return t.Await(ctx, shown)
}

// Run enters a command, or the rest of one that Type began, and waits for it to succeed.
func (t *Terminal) Run(ctx context.Context, command string) error {
	// A new socket replays what earlier commands printed, so each has a mark of its own.
	mark := rand.Text()
	ended := regexp.MustCompile(mark + `=(\d+);`)
	if err := t.Type(ctx, command+`; echo "`+mark+`=$?;"`+"\r", ended.Match); err != nil {
		return err
	}
	if string(ended.FindSubmatch(t.output)[1]) != "0" {
		return fmt.Errorf("%w; the terminal shows %q", ErrCommandFailed, t.output)
	}
	return nil
}
