package session

import (
	"errors"
	"io"
	"net"
	"os"
	"os/signal"
	"syscall"

	"golang.org/x/term"
)

// ErrClosed says that the other side went before the command ended.
var ErrClosed = errors.New("closed by remote host")

// Run joins this process's streams to a command, and returns its status. With a nil input, it reads nothing.
func Run(socket string, request Request, input *os.File) (status int, err error) {
	connection, err := net.Dial("unix", socket)
	if err != nil {
		return 0, err
	}
	defer func() { _ = connection.Close() }()
	l, resizes := newLink(connection), make(chan os.Signal, 1)
	if request.Terminal != "" {
		cooked, err := term.MakeRaw(int(input.Fd()))
		if err != nil {
			return 0, err
		}
		defer func() { _ = term.Restore(int(input.Fd()), cooked) }()
		signal.Notify(resizes, syscall.SIGWINCH)
		request.Size = sizeOf(input)
	}
	if err := l.send(frame{Request: &request}); err != nil {
		return 0, err
	}
	go func() {
		for range resizes {
			_ = l.send(frame{Size: new(sizeOf(input))})
		}
	}()
	go func() {
		if input != nil {
			_, _ = io.Copy(stream{l, func(data []byte) frame { return frame{Input: data} }}, input)
		}
		_ = l.send(frame{EndOfInput: true})
	}()
	for f, ok := l.receive(); ok; f, ok = l.receive() {
		switch {
		case f.Status != nil:
			return *f.Status, nil
		case f.Output != nil:
			_, err = os.Stdout.Write(f.Output)
		case f.Errors != nil:
			_, err = os.Stderr.Write(f.Errors)
		}
		if err != nil {
			return 0, err
		}
	}
	return 0, ErrClosed
}

func sizeOf(terminal *os.File) Size {
	columns, rows, _ := term.GetSize(int(terminal.Fd())) // zero is what a terminal with no size has
	return Size{uint16(columns), uint16(rows)}
}
