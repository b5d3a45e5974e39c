package proxy

import (
	"cmp"
	"fmt"
	"net"
	"net/http"
	"time"
)

// An exchange is a response, and what the access log says of it.
type exchange struct {
	http.ResponseWriter
	began             time.Time
	backend, endpoint string
	status, size      int
	failure           error
}

func (e *exchange) WriteHeader(status int) {
	e.status = status
	e.ResponseWriter.WriteHeader(status)
}

func (e *exchange) Write(data []byte) (int, error) {
	written, err := e.ResponseWriter.Write(data)
	e.size += written
	return written, err
}

// Unwrap lets the reverse proxy flush, and take over the connection for a WebSocket.
func (e *exchange) Unwrap() http.ResponseWriter { return e.ResponseWriter }

// line is in the combined log format, followed by the host, the time taken and where the request went.
func (e *exchange) line(r *http.Request) string {
	client, _, _ := net.SplitHostPort(r.RemoteAddr)
	status := cmp.Or(e.status, http.StatusSwitchingProtocols) // which is written straight to the connection
	line := fmt.Sprintf("%s - - [%s] %q %d %d %q %q %s %.3f [%s] %s",
		client, e.began.Format("02/Jan/2006:15:04:05 -0700"), r.Method+" "+r.RequestURI+" "+r.Proto, status, e.size,
		cmp.Or(r.Referer(), "-"), cmp.Or(r.UserAgent(), "-"), cmp.Or(r.Host, "-"), time.Since(e.began).Seconds(), e.backend, e.endpoint)
	if e.failure != nil {
		line += fmt.Sprintf(" %q", e.failure)
	}
	return line
}
