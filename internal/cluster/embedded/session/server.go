package session

import (
	"context"
	"io"
	"net"

	"golang.org/x/net/netutil"
)

// mostSessions bounds what a learner's loop can make the server hold. Later ones wait.
const mostSessions = 64

// A Session is the server's side of one command.
type Session struct {
	Request
	Input          io.Reader
	Output, Errors io.Writer
	// Sizes has the terminal's first size, and then each change.
	Sizes <-chan Size
	// HangUp ends the session with no status, as a machine that goes down does.
	HangUp func()
}

// A Handler runs a command. Its context ends when the client has gone.
type Handler func(context.Context, Session) (status int)

// Serve returns when the listener fails.
func Serve(listener net.Listener, handle Handler) error {
	listener = netutil.LimitListener(listener, mostSessions)
	for {
		connection, err := listener.Accept()
		if err != nil {
			return err
		}
		go serve(connection, handle)
	}
}

func serve(connection net.Conn, handle Handler) {
	hangUp := func() { _ = connection.Close() }
	defer hangUp()
	l := newLink(connection)
	first, ok := l.receive()
	if !ok || first.Request == nil {
		return
	}
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	input, typed := io.Pipe()
	defer func() { _ = input.Close() }()
	sizes := make(chan Size, 16)
	sizes <- first.Request.Size
	go func() {
		defer cancel()
		defer close(sizes)
		defer func() { _ = typed.Close() }()
		for f, ok := l.receive(); ok; f, ok = l.receive() {
			switch {
			case f.Size != nil && len(sizes) < cap(sizes):
				sizes <- *f.Size
			case f.EndOfInput:
				_ = typed.Close()
			case f.Input != nil:
				_, _ = typed.Write(f.Input) // the command may have stopped reading
			}
		}
	}()
	status := handle(ctx, Session{
		Request: *first.Request, Input: input, Sizes: sizes, HangUp: hangUp,
		Output: stream{l, func(data []byte) frame { return frame{Output: data} }},
		Errors: stream{l, func(data []byte) frame { return frame{Errors: data} }},
	})
	_ = l.send(frame{Status: &status})
}
