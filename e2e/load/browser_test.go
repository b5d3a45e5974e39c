package load

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"html"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"regexp"
	"strings"
	"time"

	"github.com/coder/websocket"
)

const (
	// typedKeys of each command are typed, at a quick typist's pace. The rest is pasted.
	typedKeys = 40
	keyPause  = 120 * time.Millisecond
)

var (
	keyTag  = regexp.MustCompile(`<meta name="ckalab-key" content="([^"]+)"`)
	anyTag  = regexp.MustCompile(`<[^>]*>`)
	prompt  = regexp.MustCompile(`[$#] $`)
	outcome = regexp.MustCompile(`\[status (\d+)\](?s:.*)[$#] $`)
)

// textOf is what a reader sees of some HTML.
func textOf(markup string) string {
	return strings.Join(strings.Fields(html.UnescapeString(anyTag.ReplaceAllString(markup, " "))), " ")
}

// A browser makes the requests that a learner's pages make.
type browser struct {
	client       *http.Client
	address, key string
}

func newBrowser(address string) *browser {
	jar, _ := cookiejar.New(nil) // it never fails
	return &browser{client: &http.Client{Jar: jar, Transport: &http.Transport{}}, address: address}
}

func (b *browser) headers() http.Header {
	return http.Header{"Origin": {"http://" + b.address}, "X-Ckalab-Key": {b.key}, "Content-Type": {"application/x-www-form-urlencoded"}}
}

// open returns the body of a reply that is no refusal.
func (b *browser) open(ctx context.Context, method, path string, form url.Values) (io.ReadCloser, error) {
	request, err := http.NewRequestWithContext(ctx, method, "http://"+b.address+path, strings.NewReader(form.Encode()))
	if err != nil {
		return nil, err
	}
	request.Header = b.headers()
	response, err := b.client.Do(request) //nolint:bodyclose // the caller does
	if err != nil {
		return nil, err
	}
	if response.StatusCode >= http.StatusBadRequest {
		defer func() { _ = response.Body.Close() }()
		refusal, _ := io.ReadAll(response.Body)
		return nil, fmt.Errorf("%s %s was answered with %s: %.500s", method, path, response.Status, textOf(string(refusal)))
	}
	return response.Body, nil
}

func (b *browser) fetch(ctx context.Context, method, path string, form url.Values) (string, error) {
	body, err := b.open(ctx, method, path, form)
	if err != nil {
		return "", err
	}
	defer func() { _ = body.Close() }()
	text, err := io.ReadAll(body)
	return string(text), err
}

func (b *browser) join(ctx context.Context, code, name string) error {
	page, err := b.fetch(ctx, http.MethodPost, "/join", url.Values{"code": {code}, "name": {name}})
	if err != nil {
		return err
	}
	key := keyTag.FindStringSubmatch(page)
	if key == nil {
		return fmt.Errorf("the page holds no key: %.500s", textOf(page))
	}
	b.key = key[1]
	return nil
}

// A report is labReport of web/lab.go.
type report struct {
	Phase, ID string
	Ours      bool
	Regions   map[string]string
}

func (r report) String() string {
	return fmt.Sprintf("%s is %s: %q", r.ID, r.Phase, textOf(r.Regions["lab-gate"]+r.Regions["lab-notice"]))
}

// nextReport reads one event of the lab's stream.
func nextReport(stream *bufio.Reader) (report, error) {
	for {
		line, err := stream.ReadString('\n')
		if data, ok := strings.CutPrefix(line, "data: "); ok || err != nil {
			var next report
			if err == nil {
				err = json.Unmarshal([]byte(data), &next)
			}
			return next, err
		}
	}
}

// A terminal is a page's socket to a shell.
type terminal struct {
	socket *websocket.Conn
	// screen is what has arrived since the last command ended.
	screen []byte
}

// terminal returns one that shows a prompt.
func (b *browser) terminal(ctx context.Context) (*terminal, error) {
	options := &websocket.DialOptions{HTTPClient: b.client, HTTPHeader: b.headers()}
	socket, _, err := websocket.Dial(ctx, "ws://"+b.address+"/lab/shells/1", options) //nolint:bodyclose // Dial closes it
	if err != nil {
		return nil, err
	}
	context.AfterFunc(ctx, func() { _ = socket.CloseNow() })
	t := &terminal{socket: socket}
	return t, t.until(ctx, func() bool { return prompt.Match(t.screen) })
}

func (t *terminal) until(ctx context.Context, holds func() bool) error {
	for !holds() {
		kind, data, err := t.socket.Read(ctx)
		if err == nil && kind == websocket.MessageBinary {
			t.screen = append(t.screen, data...)
			err = t.socket.Write(ctx, websocket.MessageText, fmt.Appendf(nil, `{"type":"drawn","bytes":%d}`, len(data)))
		}
		if err != nil {
			return fmt.Errorf("%w; the terminal shows %q", err, t.screen)
		}
	}
	return nil
}

// run enters a command, and waits for it to succeed. It tells how long each typed key took to show.
func (t *terminal) run(ctx context.Context, command string, echoed func(time.Duration)) error {
	line := []byte(command + `; echo "[status $?]"` + "\r")
	t.screen = nil
	for i := range typedKeys {
		time.Sleep(keyPause)
		shown, pressed := len(t.screen), time.Now()
		if err := t.socket.Write(ctx, websocket.MessageBinary, line[i:i+1]); err != nil {
			return err
		}
		if err := t.until(ctx, func() bool { return len(t.screen) > shown }); err != nil {
			return err
		}
		echoed(time.Since(pressed))
	}
	if err := t.socket.Write(ctx, websocket.MessageBinary, line[typedKeys:]); err != nil {
		return err
	}
	if err := t.until(ctx, func() bool { return outcome.Match(t.screen) }); err != nil {
		return err
	}
	if string(outcome.FindSubmatch(t.screen)[1]) != "0" {
		return fmt.Errorf("%w: %q", errCommand, t.screen)
	}
	return nil
}
