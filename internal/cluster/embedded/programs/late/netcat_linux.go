package late

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"slices"
	"sync/atomic"
	"time"

	"github.com/ckalab/ckalab/internal/cluster/embedded/programs/flags"
)

type netcatRun struct {
	flags.Given
	network string
	timeout time.Duration
	// program is what follows -e.
	program []string
}

func netcat(args []string) int {
	n := netcatRun{network: "tcp"}
	if at := slices.Index(args, "-e"); at >= 0 && at+1 < len(args) {
		args, n.program = args[:at], args[at+1:]
	}
	var err error
	if n.Given, err = flags.Parse(args, "z v w= u l p= k n"); err != nil {
		return failure(err)
	}
	if n.timeout, err = parseSeconds(n.Value("w", "0")); err != nil {
		return failure(err)
	}
	if n.Has("u") {
		n.network = "udp"
	}
	switch {
	case n.Has("l"):
		return failure(n.listen())
	case len(n.Operands) != 2:
		return failure(errors.New("usage: nc [-zvu] [-w SEC] HOST PORT, or nc -l [-ku] -p PORT [-e PROG]"))
	}
	return n.connect(n.Operands[0], n.Operands[1])
}

func (n netcatRun) say(format string, args ...any) {
	if n.Has("v") {
		fmt.Fprintf(os.Stderr, format+"\n", args...)
	}
}

func (n netcatRun) connect(host, port string) int {
	ip, err := lookUp(context.Background(), host)
	if err != nil {
		return failure(fmt.Errorf("bad address '%s'", host))
	}
	dialer := net.Dialer{Timeout: n.timeout}
	if local := ":" + n.Value("p", "0"); n.Has("u") {
		dialer.LocalAddr, err = net.ResolveUDPAddr("udp", local)
	} else {
		dialer.LocalAddr, err = net.ResolveTCPAddr("tcp", local)
	}
	if err != nil {
		return failure(fmt.Errorf("bad local port '%s'", n.Value("p", "")))
	}
	address := net.JoinHostPort(ip, port)
	connection, err := dialer.Dial(n.network, address)
	if err == nil && n.Has("u") && n.Has("z") {
		err = probeUDP(connection)
	}
	if err != nil {
		n.say("nc: %s (%s): %s", host, address, reason(err))
		return 1
	}
	n.say("%s (%s) open", host, address)
	if n.Has("z") {
		return 0
	}
	return failure(n.talk(connection))
}

// probeUDP takes silence to mean an open port, because only a closed one is reported.
func probeUDP(connection net.Conn) error {
	_, _ = connection.Write([]byte{0})
	if _, err := (patientConn{connection, time.Second}).Read(make([]byte, 1)); !isTimeout(err) {
		return err
	}
	return nil
}

func (n netcatRun) listen() error {
	host, port := "", n.Value("p", "0")
	if last := len(n.Operands) - 1; last >= 0 && !n.Has("p") {
		port, n.Operands = n.Operands[last], n.Operands[:last]
	}
	if len(n.Operands) > 0 {
		host = n.Operands[0]
	}
	if n.Has("u") {
		return n.listenUDP(net.JoinHostPort(host, port))
	}
	listener, err := net.Listen("tcp4", net.JoinHostPort(host, port))
	if err != nil {
		return fmt.Errorf("bind: %s", reason(err))
	}
	n.say("listening on %s ...", listener.Addr())
	if n.Has("w") {
		_ = listener.(*net.TCPListener).SetDeadline(time.Now().Add(n.timeout))
	}
	for {
		connection, err := listener.Accept()
		if err != nil {
			return errors.New(reason(err))
		}
		n.say("connect to %s from %s", connection.LocalAddr(), connection.RemoteAddr())
		if !n.Has("k") {
			_ = listener.Close()
			return n.talk(connection)
		}
		go func() { failure(n.talk(connection)) }()
	}
}

// listenUDP prints what arrives, and sends its input to whoever wrote last.
func (n netcatRun) listenUDP(address string) error {
	if n.program != nil {
		return errors.New("ckalab's stand-in cannot use -e with -u -l")
	}
	socket, err := net.ListenPacket("udp4", address)
	if err != nil {
		return fmt.Errorf("bind: %s", reason(err))
	}
	n.say("listening on %s ...", socket.LocalAddr())
	var peer atomic.Value
	for packet := make([]byte, 1<<16); ; {
		_ = socket.SetReadDeadline(time.Now().Add(n.timeout))
		size, from, err := socket.ReadFrom(packet)
		if isTimeout(err) {
			return nil
		} else if err != nil {
			return err
		}
		if peer.Swap(from) == nil {
			go func() {
				for input := make([]byte, 8192); ; {
					size, err := os.Stdin.Read(input)
					if err != nil {
						return
					}
					_, _ = socket.WriteTo(input[:size], peer.Load().(net.Addr))
				}
			}()
		}
		if _, err := os.Stdout.Write(packet[:size]); err != nil {
			return err
		}
	}
}

// talk joins a connection to the program, or to standard input and output, until the other side ends it.
func (n netcatRun) talk(connection net.Conn) error {
	defer func() { _ = connection.Close() }()
	if n.program != nil {
		socket, err := connection.(interface{ File() (*os.File, error) }).File()
		if err != nil {
			return err
		}
		defer func() { _ = socket.Close() }()
		command := exec.Command(n.program[0], n.program[1:]...)
		command.Stdin, command.Stdout, command.Stderr = socket, socket, os.Stderr
		return command.Run()
	}
	sent := make(chan struct{})
	go func() {
		defer close(sent)
		_, _ = io.Copy(connection, os.Stdin)
		if stream, ok := connection.(*net.TCPConn); ok {
			_ = stream.CloseWrite()
		}
	}()
	_, err := io.Copy(os.Stdout, patientConn{connection, n.timeout})
	if err != nil && !isTimeout(err) {
		return errors.New(reason(err))
	}
	// The other side may have closed only its own half, and still wait for our input.
	select {
	case <-sent:
	case <-time.After(time.Second):
	}
	return nil
}
