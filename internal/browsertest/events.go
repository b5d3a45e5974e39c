package browsertest

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
)

// Events is a stream of server-sent events.
type Events struct {
	path  string
	body  io.Closer
	lines *bufio.Reader
}

// Follow opens a stream that closes with the context.
func (b *Browser) Follow(ctx context.Context, path string) (*Events, error) {
	response, err := b.send(ctx, http.MethodGet, path, nil) //nolint:bodyclose // Close does
	if err != nil {
		return nil, err
	}
	return &Events{path: path, body: response.Body, lines: bufio.NewReader(response.Body)}, nil
}

// Next waits for an event, and returns its data.
func (e *Events) Next() ([]byte, error) {
	for {
		line, err := e.lines.ReadBytes('\n')
		if err != nil {
			return nil, fmt.Errorf("following %s: %w", e.path, err)
		}
		if data, ok := bytes.CutPrefix(line, []byte("data: ")); ok {
			return data, nil
		}
	}
}

// Drain discards events until the stream ends, and closes it.
func (e *Events) Drain() {
	_, _ = io.Copy(io.Discard, e.lines)
	e.Close()
}

// Close ends the stream.
func (e *Events) Close() { _ = e.body.Close() }
