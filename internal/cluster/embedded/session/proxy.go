package session

import (
	"bytes"
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"errors"
	"io"
	"net"
	"net/http"
	"net/url"
	"time"
)

// Proxy serves, for as long as this process lives, an HTTP proxy whose tunnels lead into the lab's network.
func Proxy(socket string) (*url.URL, error) {
	listener, err := net.Listen("tcp4", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	// The machine's other users can reach the port too.
	password := rand.Text()
	credentials := []byte("Basic " + base64.StdEncoding.EncodeToString([]byte("lab:"+password)))
	server := &http.Server{ReadHeaderTimeout: time.Minute, Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if subtle.ConstantTimeCompare([]byte(r.Header.Get("Proxy-Authorization")), credentials) != 1 {
			w.WriteHeader(http.StatusProxyAuthRequired)
			return
		}
		client, _, err := http.NewResponseController(w).Hijack()
		if err != nil {
			return
		}
		defer func() { _ = client.Close() }()
		if err := tunnel(socket, r.URL.Host, client); err != nil {
			_, _ = io.WriteString(client, "HTTP/1.1 502 "+err.Error()+"\r\n\r\n") // a client shows the status line, and not the body
		}
	})}
	go func() { _ = server.Serve(listener) }()
	return &url.URL{Scheme: "http", User: url.UserPassword("lab", password), Host: listener.Addr().String()}, nil
}

// tunnel returns an error only if it has written nothing to the client.
func tunnel(socket, address string, client net.Conn) error {
	connection, err := net.Dial("unix", socket)
	if err != nil {
		return errors.New(address + " is a node's address, and this lab's nodes have no network")
	}
	defer func() { _ = connection.Close() }()
	l := newLink(connection)
	if err := l.send(frame{Request: &Request{Connect: address}}); err != nil {
		return err
	}
	go func() {
		_, _ = io.Copy(stream{l, func(data []byte) frame { return frame{Input: data} }}, client)
		_ = connection.Close()
	}()
	for f, ok := l.receive(); ok && f.Status == nil; f, ok = l.receive() {
		if f.Errors != nil {
			return errors.New(string(bytes.TrimSpace(f.Errors)))
		}
		_, _ = client.Write(f.Output) // the copy above ends with the client
	}
	return nil
}

// Connected begins the output of a session whose Connect has succeeded.
const Connected = "HTTP/1.1 200 OK\r\n\r\n"
