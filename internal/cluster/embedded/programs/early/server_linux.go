package early

import (
	"encoding/json"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"github.com/ckalab/ckalab/internal/cluster/embedded/programs/nginxconf"
)

// A Server is a web server with its sockets bound and its configuration read.
type Server struct {
	Sockets []Socket
	// Nginx is nil for the others, which only serve the directory Root.
	Nginx *Nginx
	Root  string
	// Product is the Server header, if there is one.
	Product string
	// Logs says whether to log requests, as Apache does.
	Logs bool
}

// An Nginx is a configuration as it was read, and where to read it again.
type Nginx struct {
	Prefix, File, Globals string
	Config                *nginxconf.Directive
	// Certificates holds the files of certificates and keys, by their names in Config.
	Certificates map[string][]byte
}

// wait returns when there is work: a connection, or a reload, which stays in Reloads.
func (s *Server) wait() {
	// The kernel names a process after the file that it executed, and pkill goes by that name.
	_ = os.WriteFile("/proc/self/comm", []byte(Name), 0)
	connected := make(chan struct{})
	go func(sockets []Socket) {
		awaitConnection(sockets)
		close(connected)
	}(s.Sockets)
	select {
	case <-connected:
	case hangUp := <-Reloads:
		select {
		case Reloads <- hangUp:
		default:
		}
	}
}

const (
	self = "/proc/self/exe"
	// stateVariable begins the names of the variables that carry a Server to a new process, in parts that Linux allows.
	stateVariable = "CKALAB_SERVER_STATE_"
	statePartSize = 100_000
)

func (s *Server) environment() ([]string, error) {
	state, err := json.Marshal(s)
	env := os.Environ()
	for n, part := range slices.Collect(slices.Chunk(state, statePartSize)) {
		env = append(env, stateVariable+strconv.Itoa(n)+"="+string(part))
	}
	return env, err
}

func inherited() (*Server, error) {
	var state strings.Builder
	for n := 0; ; n++ {
		name := stateVariable + strconv.Itoa(n)
		part, found := os.LookupEnv(name)
		if !found {
			break
		}
		state.WriteString(part)
		_ = os.Unsetenv(name)
	}

	if state.Len() == 0 {
		return nil, nil
	}
	server := &Server{}
	return server, json.Unmarshal([]byte(state.String()), server)
}

// ReturnToWaiting frees this process's memory by executing it again, with the same id, sockets and configuration.
// It returns only if that fails.
func (s *Server) ReturnToWaiting() error {
	env, err := s.environment()
	if err != nil {
		return err
	}
	if s.Nginx != nil {
		// Until the new process has its handler, a reload would end it.
		signal.Ignore(syscall.SIGHUP)
		defer signal.Notify(Reloads, syscall.SIGHUP)
	}
	return syscall.Exec(self, os.Args, env)
}

// daemonise hands the server to a process in a session of its own, and returns that one's id.
func (s *Server) daemonise(stdout, stderr *os.File) (int, error) {
	env, err := s.environment()
	if err != nil {
		return 0, err
	}
	pid, err := syscall.ForkExec(self, os.Args, &syscall.ProcAttr{
		Env: env, Files: []uintptr{0, stdout.Fd(), stderr.Fd()}, Sys: &syscall.SysProcAttr{Setsid: true},
	})
	if err != nil {
		return 0, fmt.Errorf("starting in the background: %w", err)
	}
	return pid, nil
}
