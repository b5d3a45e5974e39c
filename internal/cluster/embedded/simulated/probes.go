package simulated

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	api "k8s.io/cri-api/pkg/apis/runtime/v1"
	utilexec "k8s.io/utils/exec"
)

// ExecSync implements the CRI. It is how the kubelet runs exec probes and hooks.
func (r *Runtime) ExecSync(ctx context.Context, id string, command []string, timeout time.Duration) (stdout, stderr []byte, err error) {
	playing := r.playing(id)
	if playing == nil || playing.life.Err() != nil {
		return nil, nil, fmt.Errorf("container %q is not running", id)
	}
	status, output := playing.execute(ctx, command, timeout)
	if status != 0 {
		err = utilexec.CodeExitError{Code: status, Err: fmt.Errorf("command '%s' exited with %d: %s", strings.Join(command, " "), status, output)}
	}
	return []byte(output), nil, err
}

// execute acts out another command in the container. A timeout of 0 is none.
func (p *performance) execute(ctx context.Context, command []string, timeout time.Duration) (status int, output string) {
	second := p.program
	second.Command, second.Interactive = command, false
	show := second.prepare(ctx, time.Now())
	show.brief = true
	defer show.end(nil)
	defer context.AfterFunc(p.life, func() { show.end(nil) })()
	timedOut := fmt.Errorf("command timed out: %q timed out after %s", strings.Join(command, " "), timeout)
	if timeout > 0 {
		defer time.AfterFunc(timeout, func() { show.end(timedOut) }).Stop()
	}
	var printed transcript
	if status, _ = show.play(&printed, &printed); errors.Is(context.Cause(show.life), timedOut) {
		return statusKilled, timedOut.Error()
	}
	return status, printed.String()
}

// A transcript keeps the start of what a command and its background jobs print.
type transcript struct {
	mu   sync.Mutex
	text []byte
}

func (t *transcript) Write(data []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.text = append(t.text, data[:min(len(data), maxLogSize-len(t.text))]...)
	return len(data), nil
}

func (t *transcript) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return string(t.text)
}

// Connect says what a TCP connection from the node would meet. Nothing is dialled.
func (r *Runtime) Connect(host string, port int) error {
	_, err := r.listener(host, port)
	return err
}

// Speak is Connect for a protocol, such as gRPC, that no simulated server speaks. It always fails.
func (r *Runtime) Speak(protocol, host string, port int) error {
	if err := r.Connect(host, port); err != nil {
		return err
	}
	return limitError("answer " + protocol)
}

// RoundTrip answers a probe's or a hook's request with the status that the image's server would give.
func (r *Runtime) RoundTrip(request *http.Request) (*http.Response, error) {
	port, _ := strconv.Atoi(request.URL.Port()) // the kubelet has checked it
	server, err := r.listener(request.URL.Hostname(), port)
	switch {
	case err != nil:
		return nil, err
	case server.image.Pages == "":
		return nil, limitError("tell how " + server.image.Server + " answers HTTP")
	case request.URL.Scheme == "https":
		return nil, http.ErrSchemeMismatch
	}
	status, err := server.statusOf(path.Clean("/" + request.URL.Path))
	if err != nil {
		return nil, err
	}
	return &http.Response{StatusCode: status, Body: http.NoBody}, nil
}

func (p *performance) statusOf(page string) (int, error) {
	name := path.Join(p.image.Site, page)
	if page == "/" {
		name = path.Join(name, "index.html")
	}
	if _, mounted := p.files.mountOf(name); !mounted && listed(p.image.Pages, page) {
		return http.StatusOK, nil
	} else if !mounted {
		return http.StatusNotFound, nil
	}
	var info fs.FileInfo
	file, err := p.files.open(name)
	if err == nil {
		info, err = file.Stat()
		_ = file.Close()
	}
	switch missing := errors.Is(err, fs.ErrNotExist); {
	case err == nil && !info.IsDir():
		return http.StatusOK, nil
	case missing && page != "/":
		return http.StatusNotFound, nil
	case missing && p.image.Server == "nginx": // it lists no directory
		return http.StatusForbidden, nil
	}
	return 0, limitError("serve " + page + " from this volume")
}

// listener finds the container that listens at an address. What a Pod declares under ports plays no part.
func (r *Runtime) listener(host string, port int) (*performance, error) {
	containers := r.containersAt(host)
	var failure error = &net.OpError{Op: "dial", Net: "tcp", Addr: &net.TCPAddr{IP: net.ParseIP(host), Port: port}, Err: errRefused}
	if len(containers) == 0 {
		failure = limitError("be reached at " + host)
	}
	for _, c := range containers {
		switch c.awaitSettled(c.life); {
		case !c.serving.Load() || c.life.Err() != nil:
		case c.reconfigured.Load() || len(c.image.Ports) == 0:
			failure = limitError("tell where this " + c.image.Server + " listens")
		case slices.Contains(c.image.Ports, port):
			return c, nil
		}
	}
	return nil, failure
}

var errRefused = errors.New("connect: connection refused")

// containersAt lists the started containers that have an address: one Pod's, or all on the node's network.
func (r *Runtime) containersAt(host string) (found []*performance) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, c := range r.containers {
		if s := r.sandboxes[c.Sandbox]; s != nil && c.playing != nil {
			onNode := s.Status.GetLinux().GetNamespaces().GetOptions().GetNetwork() == api.NamespaceMode_NODE
			if host == s.Status.GetNetwork().GetIp() || onNode && host == r.node.Address {
				found = append(found, c.playing)
			}
		}
	}
	return found
}
