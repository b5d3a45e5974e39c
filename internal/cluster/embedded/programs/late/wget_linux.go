package late

import (
	"context"
	"crypto/tls"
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

// BusyBox's wget accepts --tries, and tries once.
const wgetFlags = `q,quiet O,output-document= T,timeout= spider S,server-response header= no-check-certificate U,user-agent=
	post-data= P,directory-prefix= t,tries=`

type download struct {
	flags.Given
	timeout time.Duration
}

func wget(args []string) int {
	given, err := flags.Parse(args, wgetFlags)
	if err != nil {
		return failure(err)
	}
	if len(given.Operands) == 0 {
		return failure(errors.New("usage: wget [-qS] [--spider] [-O FILE] [--header STR] [--post-data STR] [-P DIR] [-U AGENT] [-T SEC] URL"))
	}
	d := download{Given: given}
	if d.timeout, err = parseSeconds(given.Value("T", "900")); err != nil {
		return failure(err)
	}
	for n, operand := range given.Operands {
		if err := d.fetch(operand, n > 0); err != nil {
			if isTimeout(err) {
				err = errors.New("download timed out")
			}
			return failure(err)
		}
	}
	return 0
}

func (d download) say(format string, args ...any) {
	if !d.Has("q") {
		fmt.Fprintf(os.Stderr, format+"\n", args...)
	}
}

func (d download) fetch(address string, appending bool) error {
	target, err := parseURL(address)
	if err != nil || !isWeb(target) {
		return fmt.Errorf("not an http or ftp url: %s", address)
	}
	_, name := path.Split(target.Path)
	if name == "" {
		name = "index.html"
	}
	const mostRedirects = 16
	for range mostRedirects {
		if target, err = d.step(target, name, appending); target == nil {
			return err
		}
	}
	return errors.New("too many redirections")
}

// step makes one request, and returns where that redirects to.
func (d download) step(target *url.URL, name string, appending bool) (*url.URL, error) {
	ip, err := lookUp(context.Background(), target.Hostname())
	if err != nil {
		return nil, fmt.Errorf("bad address '%s'", target.Host)
	}
	address := net.JoinHostPort(ip, portOf(target))
	d.say("Connecting to %s (%s)", target.Host, address)
	connection, err := net.DialTimeout("tcp", address, d.timeout)
	if isTimeout(err) {
		return nil, err
	} else if err != nil {
		return nil, fmt.Errorf("can't connect to remote host (%s): %s", ip, reason(err))
	}
	defer func() { _ = connection.Close() }()
	response, err := d.request(target, patientConn{connection, d.timeout})
	if err != nil {
		return nil, fmt.Errorf("error getting response: %w", err)
	}
	defer func() { _ = response.Body.Close() }()
	if d.Has("S") {
		fmt.Fprintf(os.Stderr, "  %s\n  \n", strings.Join(headerLines(statusLine(response), response.Header), "\n  "))
	}
	if next := redirection(response); next != nil {
		return next, nil
	}
	if response.StatusCode >= http.StatusMultipleChoices {
		return nil, fmt.Errorf("server returned error: %s", statusLine(response))
	}
	if d.Has("spider") {
		d.say("remote file exists")
		return nil, nil
	}
	return nil, d.save(response.Body, name, appending)
}

func (d download) request(target *url.URL, connection net.Conn) (*http.Response, error) {
	method := http.MethodGet
	if d.Has("post-data") {
		method = http.MethodPost
	}
	request, err := http.NewRequest(method, target.String(), strings.NewReader(d.Value("post-data", "")))
	if err != nil {
		return nil, err
	}
	request.Header.Set("User-Agent", d.Value("U", "Wget"))
	if method == http.MethodPost {
		request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	}
	setHeaders(request, d.All("header"))
	// Alpine's wget checks certificates, and BusyBox's own cannot.
	_, notAlpine := os.Stat("/etc/alpine-release")
	if target.Scheme == "https" && notAlpine != nil && !d.Has("no-check-certificate") {
		fmt.Fprintln(os.Stderr, "wget: note: TLS certificate validation not implemented")
	}
	transport := &http.Transport{
		DialContext:       func(context.Context, string, string) (net.Conn, error) { return connection, nil },
		TLSClientConfig:   &tls.Config{InsecureSkipVerify: notAlpine != nil || d.Has("no-check-certificate")},
		DisableKeepAlives: true, DisableCompression: true,
	}
	return transport.RoundTrip(request)
}

// A patientConn times out only when nothing has arrived for a while.
type patientConn struct {
	net.Conn
	patience time.Duration
}

func (c patientConn) Read(data []byte) (int, error) {
	_ = c.SetReadDeadline(time.Now().Add(c.patience))
	return c.Conn.Read(data)
}

func (d download) save(body io.Reader, name string, appending bool) error {
	name = d.Value("O", path.Join(d.Value("P", ""), name))
	out, before, after := os.Stdout, "writing to stdout", "written to stdout"
	if name != "-" {
		mode := os.O_EXCL
		if d.Has("O") && appending {
			mode = os.O_APPEND
		} else if d.Has("O") {
			mode = os.O_TRUNC
		}
		file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|mode, 0o666)
		if err != nil {
			return fmt.Errorf("can't open '%s': %s", name, reason(err))
		}
		defer func() { _ = file.Close() }()
		out, before, after = file, "saving to '"+name+"'", "'"+name+"' saved"
	}
	d.say("%s", before)
	size, err := io.Copy(out, body)
	if err != nil {
		return err
	}
	d.say("%-20.20s 100%% |%s| %5d  0:00:00 ETA\n%s", path.Base(name), strings.Repeat("*", 32), size, after)
	return nil
}
