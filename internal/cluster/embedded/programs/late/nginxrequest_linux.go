package late

import (
	"cmp"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/ckalab/ckalab/internal/cluster/embedded/programs/early"
	"github.com/ckalab/ckalab/internal/cluster/embedded/programs/nginxconf"
)

// An exchange is one request to nginx. Its steps return 0 once they have answered, or else the status to answer with.
type exchange struct {
	site    *nginxSite
	w       *recorder
	r       *http.Request
	local   *net.TCPAddr
	started time.Time

	server, location *block
	uri              string
	redirects        int
	// errorStatus is what an error page is sent with.
	errorStatus int
}

func (s *nginxSite) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	e := &exchange{site: s, w: &recorder{ResponseWriter: w}, r: r, started: time.Now()}
	e.local = r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	e.server = s.serverFor(e.local, e.host())
	status := e.route(cleanPath(r.URL.Path))
	for _, page := range e.location.inherited("error_page") {
		if slices.Contains(page.Args, strconv.Itoa(status)) {
			e.errorStatus, e.redirects = status, 0
			status = e.route(page.Args[len(page.Args)-1])
			break
		}
	}
	if status != 0 {
		e.send(status, "text/html", fmt.Sprintf("<html>\r\n<head><title>%[1]d %[2]s</title></head>\r\n<body>\r\n<center><h1>%[1]d %[2]s</h1></center>\r\n"+
			"<hr><center>%s</center>\r\n</body>\r\n</html>\r\n", status, http.StatusText(status), e.product()))
	}
	e.logAccess()
}

func (e *exchange) host() string { return (&url.URL{Host: e.r.Host}).Hostname() }

func (e *exchange) product() string {
	if e.location.setting("server_tokens", "on") == "off" {
		return "nginx"
	}
	return "nginx/" + early.NginxVersion()
}

func (e *exchange) route(uri string) int {
	const mostRedirects = 10
	if e.redirects++; e.redirects > mostRedirects {
		e.logError(fmt.Sprintf("rewrite or internal redirection cycle while internally redirecting to %q", uri))
		return http.StatusInternalServerError
	}
	if strings.HasPrefix(uri, "@") {
		e.location = e.server.locate(uri)
	} else {
		e.uri, _, _ = strings.Cut(uri, "?")
		e.uri = cleanPath(e.uri)
		e.location = e.server.locate(e.uri)
	}
	if e.server.All("return") != nil {
		e.location = e.server
	}
	if found := e.location.All("return"); found != nil {
		return e.answerAsTold(found[0].Args)
	}
	if found := e.location.All("try_files"); found != nil {
		return e.tryFiles(found[0].Args)
	}
	return e.serveContent()
}

func (e *exchange) serveContent() int {
	switch {
	case e.location.upstream != nil:
		return e.proxy()
	case strings.HasSuffix(e.uri, "/"):
		return e.serveIndex()
	}
	return e.serveFile()
}

func (e *exchange) answerAsTold(args []string) int {
	const closeConnection = 444
	status, err := strconv.Atoi(args[0])
	text := e.expand(args[len(args)-1])
	switch {
	case err != nil:
		return e.redirect(http.StatusFound, text)
	case status == closeConnection:
		panic(http.ErrAbortHandler)
	case len(args) == 1 && status >= http.StatusMultipleChoices:
		return status
	case len(args) == 1:
		text = ""
	case slices.Contains([]int{301, 302, 303, 307, 308}, status):
		return e.redirect(status, text)
	}
	e.send(cmp.Or(e.errorStatus, status), e.contentType(), text)
	return 0
}

func (e *exchange) redirect(status int, target string) int {
	if strings.HasPrefix(target, "/") {
		port := ":" + strconv.Itoa(e.local.Port)
		if e.r.TLS == nil && port == ":80" || e.r.TLS != nil && port == ":443" {
			port = ""
		}
		target = e.expand("$scheme://$host") + port + target
	}
	e.w.Header().Set("Location", target)
	return status
}

func (e *exchange) tryFiles(args []string) int {
	for _, arg := range args[:len(args)-1] {
		uri := cleanPath(e.expand(arg))
		if info, err := os.Stat(e.file(uri)); err == nil && info.IsDir() == strings.HasSuffix(arg, "/") {
			if !info.IsDir() {
				e.uri = uri
			}
			return e.serveContent()
		}
	}
	last := args[len(args)-1]
	if status, err := strconv.Atoi(strings.TrimPrefix(last, "=")); err == nil {
		return status
	}
	return e.route(e.expand(last))
}

func (e *exchange) file(uri string) string {
	if alias := e.location.Value("alias", ""); alias != "" {
		_, prefix := e.location.Location()
		return nginxconf.Resolve(e.site.Prefix, alias) + strings.TrimPrefix(uri, prefix)
	}
	return strings.TrimSuffix(nginxconf.Resolve(e.site.Prefix, e.location.setting("root", "html")), "/") + uri
}

func (e *exchange) serveIndex() int {
	names := e.location.words("index", "index.html")
	for _, name := range names {
		if path.IsAbs(name) {
			return e.route(name)
		}
		if _, err := os.Stat(e.file(e.uri + name)); err == nil {
			return e.route(e.uri + name)
		}
	}
	if _, err := os.Stat(e.file(e.uri)); err != nil {
		e.logError(nginxconf.Failed(fmt.Sprintf("stat() %q", e.file(e.uri+names[0])), err).Error())
		return statusOfFileError(err)
	}
	e.logError(fmt.Sprintf("directory index of %q is forbidden", e.file(e.uri)))
	return http.StatusForbidden
}

func (e *exchange) serveFile() int {
	file, err := os.Open(e.file(e.uri))
	if err != nil {
		e.logError(nginxconf.Failed(fmt.Sprintf("open() %q", e.file(e.uri)), err).Error())
		return statusOfFileError(err)
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	switch {
	case err != nil:
		return statusOfFileError(err)
	case info.IsDir():
		return e.redirect(http.StatusMovedPermanently, e.uri+"/")
	case e.errorStatus != 0:
		page, _ := io.ReadAll(file)
		e.send(e.errorStatus, e.contentType(), string(page))
	case e.r.Method != http.MethodGet && e.r.Method != http.MethodHead:
		return http.StatusMethodNotAllowed
	default:
		e.w.Header().Set("Content-Type", e.contentType())
		e.w.Header().Set("ETag", fmt.Sprintf(`"%x-%x"`, info.ModTime().Unix(), info.Size()))
		e.addHeaders(http.StatusOK)
		http.ServeContent(e.w, e.r, "", info.ModTime(), file)
	}
	return 0
}

func (e *exchange) contentType() string {
	extension := strings.TrimPrefix(path.Ext(e.uri), ".")
	tables := e.location.inherited("types")
	if tables == nil && extension == "html" {
		return "text/html"
	}
	for _, table := range tables {
		for _, kind := range table.Children {
			if slices.Contains(kind.Args, extension) {
				return kind.Name
			}
		}
	}
	return e.location.setting("default_type", "text/plain")
}

func (e *exchange) addHeaders(status int) {
	e.w.Header().Set("Server", e.product())
	for _, d := range e.location.inherited("add_header") {
		if status < http.StatusBadRequest || len(d.Args) == 3 { // the third is "always"
			e.w.Header().Add(d.Args[0], e.expand(d.Args[1]))
		}
	}
}

func (e *exchange) send(status int, contentType, body string) {
	e.w.Header().Set("Content-Type", contentType)
	e.w.Header().Set("Content-Length", strconv.Itoa(len(body)))
	e.addHeaders(status)
	e.w.WriteHeader(status)
	if e.r.Method != http.MethodHead {
		_, _ = io.WriteString(e.w, body)
	}
}
