package late

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"path"
	"strings"
	"time"

	"github.com/ckalab/ckalab/internal/cluster/embedded/programs/flags"
)

const (
	curlVersion = "8.14.1"
	curlFlags   = `s,silent S,show-error I,head i,include,show-headers k,insecure L,location f,fail o,output= O,remote-name w,write-out=
		m,max-time= connect-timeout= H,header= X,request= d,data= data-raw= data-binary= v,verbose resolve= cacert= E,cert= key=
		u,user= A,user-agent= tlsv1.2 tlsv1.3 tls-max= 4,ipv4 http1.1 N,no-buffer no-progress-meter V,version`
)

// A curlError has one of curl's exit codes.
type curlError struct {
	code    int
	message string
}

func (e curlError) Error() string { return fmt.Sprintf("(%d) %s", e.code, e.message) }

func curlErrorf(code int, format string, args ...any) error {
	return curlError{code, fmt.Sprintf(format, args...)}
}

// A transfer is curl's work on one URL.
type transfer struct {
	flags.Given
	maxTime, connectTimeout time.Duration
	tls                     *tls.Config
	body                    string

	output            string
	file              *os.File
	started           time.Time
	target            *url.URL
	status, redirects int
	size              int64
	remote            string
	header            http.Header
}

func curl(args []string) (status int) {
	const usage = 2
	given, err := flags.Parse(args, curlFlags)
	switch {
	case err != nil:
		return usage * failure(err)
	case given.Has("V"):
		fmt.Println("curl " + curlVersion + " (ckalab's stand-in)\nProtocols: http https")
		return 0
	case len(given.Operands) == 0:
		return usage * failure(curlErrorf(usage, "no URL specified"))
	}
	settings := transfer{Given: given}
	if err := settings.configure(); err != nil {
		failure(err)
		if coded, ok := errors.AsType[curlError](err); ok {
			return coded.code
		}
		return usage
	}
	for n, operand := range given.Operands {
		t := settings
		if outputs := given.All("o"); n < len(outputs) {
			t.output = outputs[n]
		}
		status = 0
		if err := t.run(operand); err != nil {
			coded := t.classify(err)
			status = coded.code
			if !given.Has("s") || given.Has("S") {
				failure(coded)
			}
		}
		fmt.Print(t.writeOut(status))
	}
	return status
}

func (t *transfer) configure() (err error) {
	if t.maxTime, err = parseSeconds(t.Value("m", "0")); err != nil {
		return err
	}
	if t.connectTimeout, err = parseSeconds(t.Value("connect-timeout", "300")); err != nil {
		return err
	}
	parts := t.All("data-raw")
	for _, flag := range []string{"d", "data-binary"} {
		for _, data := range t.All(flag) {
			if name, isFile := strings.CutPrefix(data, "@"); isFile {
				if data, err = readFileOrInput(name); err != nil {
					return curlErrorf(26, "Failed to open %s", name)
				}
				if flag == "d" {
					data = strings.NewReplacer("\r", "", "\n", "").Replace(data)
				}
			}
			parts = append(parts, data)
		}
	}
	t.body = strings.Join(parts, "&")
	return t.configureTLS()
}

func readFileOrInput(name string) (string, error) {
	if name == "-" {
		data, err := io.ReadAll(os.Stdin)
		return string(data), err
	}
	data, err := os.ReadFile(name)
	return string(data), err
}

func (t *transfer) configureTLS() error {
	t.tls = &tls.Config{InsecureSkipVerify: t.Has("k"), MaxVersion: tlsVersions["TLSv"+t.Value("tls-max", "1.3")]}
	if t.tls.MaxVersion == 0 {
		return errors.New("option --tls-max: is badly used here")
	}
	t.tls.MinVersion = min(tls.VersionTLS12, t.tls.MaxVersion)
	if t.Has("tlsv1.3") {
		t.tls.MinVersion = tls.VersionTLS13
	}
	if name := t.Value("cacert", os.Getenv("CURL_CA_BUNDLE")); name != "" {
		t.tls.RootCAs = x509.NewCertPool()
		if data, _ := os.ReadFile(name); !t.tls.RootCAs.AppendCertsFromPEM(data) {
			return curlErrorf(77, "error setting certificate file: %s", name)
		}
	}
	if name := t.Value("E", ""); name != "" {
		pair, err := tls.LoadX509KeyPair(name, t.Value("key", name))
		if err != nil {
			return curlErrorf(58, "could not load PEM client certificate from %s: %v", name, err)
		}
		t.tls.Certificates = []tls.Certificate{pair}
	}
	return nil
}

func (t *transfer) trace(format string, args ...any) {
	if t.Has("v") {
		fmt.Fprintf(os.Stderr, format+"\n", args...)
	}
}

func (t *transfer) run(address string) (err error) {
	t.started = time.Now()
	if t.target, err = parseURL(address); err != nil || t.target.Host == "" {
		return curlErrorf(3, "URL rejected: Malformed input to a URL function")
	}
	if t.Has("O") && t.output == "" {
		t.output = path.Base(t.target.Path)
	}
	defer func() { _ = t.file.Close() }()
	ctx, cancel := context.WithTimeout(context.Background(), t.maxTime)
	defer cancel()
	const mostRedirects = 50
	first, posts := t.target.Host, t.Has("d") || t.Has("data-raw") || t.Has("data-binary")
	for ; t.redirects <= mostRedirects; t.redirects++ {
		request, err := t.request(ctx, posts, t.target.Host == first)
		if err != nil {
			return err
		}
		next, err := t.step(request)
		if next == nil {
			return err
		}
		t.target, posts = next, posts && t.status >= http.StatusTemporaryRedirect
	}
	return curlErrorf(47, "Maximum (%d) redirects followed", mostRedirects)
}

func (t *transfer) request(ctx context.Context, posts, firstHost bool) (*http.Request, error) {
	if !isWeb(t.target) {
		return nil, curlErrorf(1, "Protocol %q not supported", t.target.Scheme)
	}
	method, body := http.MethodGet, ""
	if posts {
		method, body = http.MethodPost, t.body
	} else if t.Has("I") {
		method = http.MethodHead
	}
	request, err := http.NewRequestWithContext(ctx, t.Value("X", method), t.target.String(), strings.NewReader(body))
	if err != nil {
		return nil, curlErrorf(3, "%v", err)
	}
	request.Header.Set("User-Agent", t.Value("A", "curl/"+curlVersion))
	request.Header.Set("Accept", "*/*")
	if posts {
		request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	}
	if t.Has("u") {
		user, password, _ := strings.Cut(t.Value("u", ""), ":")
		request.SetBasicAuth(user, password)
	}
	setHeaders(request, t.All("H"))
	if !firstHost {
		request.Host = t.target.Host
		request.Header.Del("Authorization")
		request.Header.Del("Cookie")
	}
	return request, nil
}

func (t *transfer) connect(ctx context.Context) (net.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, t.connectTimeout)
	defer cancel()
	host, port := t.target.Hostname(), portOf(t.target)
	name := host
	for _, entry := range t.All("resolve") {
		if parts := strings.SplitN(entry, ":", 3); len(parts) == 3 && (parts[0] == host || parts[0] == "*") && parts[1] == port {
			name = strings.Trim(parts[2], "[]")
		}
	}
	ip, err := lookUp(ctx, name)
	if deadline, _ := ctx.Deadline(); err != nil && !time.Now().Before(deadline) {
		return nil, curlErrorf(28, "Resolving timed out after %d milliseconds", t.elapsed())
	} else if err != nil {
		return nil, curlErrorf(6, "Could not resolve host: %s", host)
	}
	t.trace("*   Trying %s:%s...", ip, port)
	connection, err := (&net.Dialer{}).DialContext(ctx, "tcp", net.JoinHostPort(ip, port))
	if isTimeout(err) {
		return nil, curlErrorf(28, "Connection timed out after %d milliseconds", t.elapsed())
	} else if err != nil {
		t.trace("* connect to %s port %s failed: %s", ip, port, reason(err))
		return nil, curlErrorf(7, "Failed to connect to %s port %s after %d ms: Could not connect to server", host, port, t.elapsed())
	}
	t.remote = ip
	t.trace("* Connected to %s (%s) port %s", host, ip, port)
	if t.target.Scheme == "https" {
		return t.secure(ctx, connection)
	}
	return connection, nil
}

func (t *transfer) secure(ctx context.Context, plain net.Conn) (net.Conn, error) {
	config := t.tls.Clone()
	config.ServerName = t.target.Hostname()
	connection := tls.Client(plain, config)
	if err := connection.HandshakeContext(ctx); err != nil {
		_ = plain.Close()
		if _, wrongName := errors.AsType[x509.HostnameError](err); wrongName {
			return nil, curlErrorf(60, "SSL: no alternative certificate subject name matches target hostname '%s'", config.ServerName)
		}
		if _, untrusted := errors.AsType[*tls.CertificateVerificationError](err); untrusted {
			return nil, curlErrorf(60, "SSL certificate problem: %v", errors.Unwrap(err))
		}
		if isTimeout(err) {
			return nil, curlErrorf(28, "SSL connection timeout")
		}
		return nil, curlErrorf(35, "TLS connect error: %v", err)
	}
	state := connection.ConnectionState()
	t.trace("* SSL connection using %s / %s\n* Server certificate:\n*  subject: %s\n*  issuer: %s",
		tlsVersionName(&state), tls.CipherSuiteName(state.CipherSuite), state.PeerCertificates[0].Subject, state.PeerCertificates[0].Issuer)
	return connection, nil
}

// step makes one request, and returns the redirection to follow.
func (t *transfer) step(request *http.Request) (*url.URL, error) {
	connection, err := t.connect(request.Context())
	if err != nil {
		return nil, err
	}
	defer func() { _ = connection.Close() }()
	dial := func(context.Context, string, string) (net.Conn, error) { return connection, nil }
	opening := request.Method + " " + request.URL.RequestURI() + " HTTP/1.1\nHost: " + request.Host
	t.trace("> %s\n>", strings.Join(headerLines(opening, request.Header), "\n> "))
	response, err := (&http.Transport{DialContext: dial, DialTLSContext: dial, DisableCompression: true}).RoundTrip(request)
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }()
	t.status, t.header = response.StatusCode, response.Header
	header := headerLines(statusLine(response), response.Header)
	t.trace("< %s\n<", strings.Join(header, "\n< "))
	if t.Has("i") || t.Has("I") {
		if _, err := io.WriteString(t, strings.Join(header, "\r\n")+"\r\n\r\n"); err != nil {
			return nil, err
		}
	}
	if next := redirection(response); next != nil && t.Has("L") {
		return next, nil
	}
	if t.Has("f") && t.status >= http.StatusBadRequest {
		return nil, curlErrorf(22, "The requested URL returned error: %d", t.status)
	}
	if t.size, err = io.Copy(t, response.Body); err == nil {
		_, err = t.Write(nil) // an empty body makes an empty file
	}
	return nil, err
}

// Write makes the output file only when there is something to put in it.
func (t *transfer) Write(data []byte) (n int, err error) {
	if t.output == "" || t.output == "-" {
		return os.Stdout.Write(data)
	}
	if t.file == nil {
		t.file, err = os.Create(t.output)
	}
	if err == nil {
		n, err = t.file.Write(data)
	}
	if err != nil {
		return n, curlErrorf(23, "Failure writing output to destination %s: %s", t.output, reason(err))
	}
	return n, nil
}

func (t *transfer) elapsed() int64 { return time.Since(t.started).Milliseconds() }

func (t *transfer) classify(err error) curlError {
	coded, ok := errors.AsType[curlError](err)
	switch {
	case ok:
		return coded
	case isTimeout(err):
		return curlError{28, fmt.Sprintf("Operation timed out after %d milliseconds with %d bytes received", t.elapsed(), t.size)}
	case errors.Is(err, io.EOF), strings.Contains(err.Error(), "server closed idle connection"):
		return curlError{52, "Empty reply from server"}
	case errors.Is(err, io.ErrUnexpectedEOF):
		return curlError{18, "end of response with bytes missing"}
	}
	return curlError{56, "Recv failure: " + reason(err)}
}

// writeOut fills in the text of -w.
func (t *transfer) writeOut(exitCode int) string {
	target := cmp.Or(t.target, &url.URL{})
	values := map[string]any{
		"http_code": fmt.Sprintf("%03d", t.status), "response_code": fmt.Sprintf("%03d", t.status), "exitcode": exitCode,
		"time_total": fmt.Sprintf("%.6f", time.Since(t.started).Seconds()), "size_download": t.size, "content_type": t.header.Get("Content-Type"),
		"remote_ip": t.remote, "remote_port": portOf(target), "url_effective": target, "num_redirects": t.redirects,
	}
	rest := strings.NewReplacer(`\n`, "\n", `\r`, "\r", `\t`, "\t").Replace(t.Value("w", ""))
	rest = strings.ReplaceAll(rest, "%header{", "%{header:")
	var text strings.Builder
	for {
		before, after, found := strings.Cut(rest, "%{")
		text.WriteString(strings.ReplaceAll(before, "%%", "%"))
		if !found {
			return text.String()
		}
		var name string
		name, rest, _ = strings.Cut(after, "}")
		if value, known := values[name]; known {
			fmt.Fprint(&text, value)
		} else if header, is := strings.CutPrefix(name, "header:"); is {
			text.WriteString(t.header.Get(header))
		} else {
			failure(fmt.Errorf("unknown --write-out variable: '%s'", name))
		}
	}
}
