// Package session carries one command's streams, terminal size and exit status over a socket. It serves
// ssh to a node, and a node's systemctl. Package late imports it, so it must import little.
package session

import (
	"bufio"
	"encoding/json"
	"io"
	"net"
	"sync"
)

// LoginCommand is ckalab's first argument when it is to log in to a node. The socket, the node and bash's arguments follow.
const LoginCommand = "embedded-login"

// LoginSocket is the name of the socket for logins, beside the agent's own.
const LoginSocket = "nodes"

// UnitSocket is where a node's systemctl, journalctl and reboot are answered.
const UnitSocket = "/run/systemd/private"

const (
	chunkSize    = 32 << 10
	largestFrame = 1 << 20
)

// A Request begins a session.
type Request struct {
	Node string
	Args []string
	// Connect is a TCP address in the lab. If it is set, the streams are a connection to that, and nothing runs.
	Connect string
	// Terminal is the value of TERM, if the command is to have a terminal.
	Terminal string
	Size     Size
	// OnlyLooks says that the command is the grader's, and changes nothing that a later grade must wait for.
	OnlyLooks bool
}

// Size is a terminal's.
type Size struct{ Columns, Rows uint16 }

// A frame is one line of JSON, with one of its fields.
type frame struct {
	Request    *Request `json:",omitempty"`
	Input      []byte   `json:",omitempty"`
	EndOfInput bool     `json:",omitempty"`
	Size       *Size    `json:",omitempty"`
	Output     []byte   `json:",omitempty"`
	Errors     []byte   `json:",omitempty"`
	Status     *int     `json:",omitempty"`
}

type link struct {
	lines   *bufio.Scanner
	sending sync.Mutex
	encoder *json.Encoder
}

func newLink(connection net.Conn) *link {
	l := &link{lines: bufio.NewScanner(connection), encoder: json.NewEncoder(connection)}
	l.lines.Buffer(nil, largestFrame)
	return l
}

func (l *link) send(f frame) error {
	l.sending.Lock()
	defer l.sending.Unlock()
	return l.encoder.Encode(f)
}

// receive is false once the other side has gone, or has sent something else than a frame.
func (l *link) receive() (f frame, ok bool) {
	ok = l.lines.Scan() && json.Unmarshal(l.lines.Bytes(), &f) == nil
	return f, ok
}

type stream struct {
	*link
	wrap func([]byte) frame
}

var _ io.Writer = stream{}

func (s stream) Write(data []byte) (written int, err error) {
	for written < len(data) && err == nil {
		part := data[written:min(len(data), written+chunkSize)]
		if err = s.send(s.wrap(part)); err == nil {
			written += len(part)
		}
	}
	return written, err
}
