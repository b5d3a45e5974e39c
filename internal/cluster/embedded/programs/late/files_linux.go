package late

import (
	"crypto/tls"
	"errors"
	"fmt"
	"io/fs"
	"mime"
	"net"
	"net/http"
	"os"
	"path"
	"strings"
	"time"

	"github.com/ckalab/ckalab/internal/cluster/embedded/programs/early"
)

const logTime = "02/Jan/2006:15:04:05 -0700"

// A recorder notes what a response was, for the log.
type recorder struct {
	http.ResponseWriter
	status, size int
}

func (r *recorder) WriteHeader(status int) {
	r.status = status
	r.ResponseWriter.WriteHeader(status)
}

func (r *recorder) Write(data []byte) (int, error) {
	n, err := r.ResponseWriter.Write(data)
	r.size += n
	return n, err
}

func (r *recorder) Unwrap() http.ResponseWriter { return r.ResponseWriter }

// cleanPath keeps a request inside the root, and keeps its final slash.
func cleanPath(name string) string {
	clean := path.Clean("/" + name)
	if clean != "/" && strings.HasSuffix(name, "/") {
		clean += "/"
	}
	return clean
}

func statusOfFileError(err error) int {
	if errors.Is(err, fs.ErrPermission) {
		return http.StatusForbidden
	}
	return http.StatusNotFound
}

// A fileSite is BusyBox's httpd, Apache or Caddy.
type fileSite struct{ *early.Server }

func (fileSite) tlsConfig(int) *tls.Config { return nil }

func (s fileSite) ServeHTTP(plain http.ResponseWriter, r *http.Request) {
	w := &recorder{ResponseWriter: plain}
	if s.Product != "" {
		w.Header().Set("Server", s.Product)
	}
	if status := s.serveFile(w, r); status != 0 {
		w.WriteHeader(status)
		_, _ = fmt.Fprintf(w, "<html><head><title>%[1]d %[2]s</title></head>\n<body><h1>%[1]d %[2]s</h1></body></html>\n", status, http.StatusText(status))
	}
	if s.Logs {
		client, _, _ := net.SplitHostPort(r.RemoteAddr)
		fmt.Printf("%s - - [%s] %q %d %d\n", client, time.Now().Format(logTime), r.Method+" "+r.RequestURI+" "+r.Proto, w.status, w.size)
	}
}

// serveFile answers, or returns the status to answer with.
func (s fileSite) serveFile(w http.ResponseWriter, r *http.Request) int {
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		return http.StatusMethodNotAllowed
	}
	page := cleanPath(r.URL.Path)
	if strings.HasSuffix(page, "/") {
		page += "index.html"
	}
	file, err := os.Open(s.Root + page)
	if err != nil {
		return statusOfFileError(err)
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return statusOfFileError(err)
	}
	if info.IsDir() {
		w.Header().Set("Location", page+"/")
		return http.StatusMovedPermanently
	}
	if kind, _, _ := strings.Cut(mime.TypeByExtension(path.Ext(page)), ";"); kind != "" {
		w.Header().Set("Content-Type", kind)
	}
	http.ServeContent(w, r, page, info.ModTime(), file)
	return 0
}
