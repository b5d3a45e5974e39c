package scale

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/ckalab/ckalab/internal/browsertest"
)

// A server is the server's process, seen from outside.
type server struct {
	greeting
	input   io.Writer
	output  *json.Decoder
	scraper *browsertest.Browser
	stop    func()
}

func startServer(t testing.TB, agents *standIns, profiles string) *server {
	t.Helper()
	self, err := os.Executable()
	must(t, err)
	encoded, err := json.Marshal(settings{Data: t.TempDir(), Profiles: profiles, Agents: agents.address, Identity: agents.identity})
	must(t, err)
	command := exec.Command(self)
	command.Env, command.Stderr = append(os.Environ(), serverEnv+"="+string(encoded)), os.Stderr
	input, err := command.StdinPipe()
	must(t, err)
	output, err := command.StdoutPipe()
	must(t, err)
	must(t, command.Start())
	s := &server{input: input, output: json.NewDecoder(output)}
	s.stop = sync.OnceFunc(func() {
		_ = input.Close()
		defer time.AfterFunc(time.Minute, func() { _ = command.Process.Kill() }).Stop()
		if err := command.Wait(); err != nil {
			t.Errorf("stopping the server: %v", err)
		}
	})
	t.Cleanup(s.stop)
	must(t, s.output.Decode(&s.greeting))
	s.scraper = s.newBrowser()
	s.scraper.Header.Set("Authorization", "Bearer "+s.MetricsToken)
	return s
}

func (s *server) newBrowser() *browsertest.Browser { return browsertest.New("http://"+s.Address, nil) }

// collect has the server collect its garbage, and write its profiles.
func (s *server) collect() error {
	if _, err := fmt.Fprintln(s.input); err != nil {
		return err
	}
	return s.output.Decode(&struct{}{})
}

// usage is what the server's /metrics say at one moment. Memory is in bytes, and cpu in seconds.
type usage struct {
	at                      time.Time
	resident, heap, stacks  float64
	goroutines, files, labs float64
	cpu                     float64
}

func (s *server) usage(ctx context.Context) (usage, error) {
	text, err := s.scraper.Fetch(ctx, http.MethodGet, "/metrics", nil)
	u := usage{at: time.Now()}
	fields := map[string]*float64{
		"process_resident_memory_bytes": &u.resident, "go_memstats_heap_alloc_bytes": &u.heap, "go_memstats_stack_inuse_bytes": &u.stacks,
		"go_goroutines": &u.goroutines, "process_open_fds": &u.files, `ckalab_labs{phase="running"}`: &u.labs,
		"process_cpu_seconds_total": &u.cpu,
	}
	for line := range strings.Lines(text) {
		if name, value, _ := strings.Cut(strings.TrimSpace(line), " "); fields[name] != nil && err == nil {
			*fields[name], err = strconv.ParseFloat(value, 64)
		}
	}
	return u, err
}
