package e2e

import (
	"context"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/ckalab/ckalab/internal/lab/labtest"
)

func TestServeSaysWhyItCannotStart(t *testing.T) {
	t.Parallel()
	running := startServer(t)
	taken, err := (&net.ListenConfig{}).Listen(t.Context(), "tcp", "127.0.0.1:0")
	must(t, err)
	defer func() { _ = taken.Close() }()
	file := filepath.Join(t.TempDir(), "file")
	must(t, os.WriteFile(file, nil, 0o600))

	for name, test := range map[string]struct {
		args, want []string
	}{
		"a port in use":           {[]string{"--addr", taken.Addr().String()}, []string{taken.Addr().String() + " is already in use", "--addr"}},
		"an unwritable directory": {[]string{"--data", filepath.Join(file, "data")}, []string{"cannot write to the data directory " + file, "--data"}},
		"a second server":         {[]string{"--data", running.Data}, []string{"another ckalab server at " + running.Base, running.Data}},
		"every interface":         {[]string{"--addr", ":0"}, []string{"not a loopback address", "ssh -L"}},
		"an address of any host":  {[]string{"--addr", "0.0.0.0:0"}, []string{"not a loopback address"}},
		"a bare port":             {[]string{"--addr", "8080"}, []string{"not a host and a port"}},
		"a port out of range":     {[]string{"--addr", "localhost:99999"}, []string{"no valid port"}},
		"an unknown runner":       {[]string{"--runner", "boat"}, []string{`no runner "boat"`, "--runner process"}},
		"no seats":                {[]string{"--max-labs", "0"}, []string{"--max-labs 0 would let no lab run"}},
		"no time to warn":         {[]string{"--sleep-after", "-1s"}, []string{"too short", "0 for never"}},
		"an unknown cluster":      {[]string{"--cluster", "boat"}, []string{`no cluster "boat"`}},
		"missing content":         {[]string{"--content", file + ".d"}, []string{"content directory", file + ".d"}},
	} {
		t.Run(name, func(t *testing.T) {
			ctx, cancel := context.WithTimeout(t.Context(), patience)
			defer cancel()
			args := append([]string{"serve", "--no-open", "--addr", "127.0.0.1:0", "--data", t.TempDir()}, test.args...)
			command := exec.CommandContext(ctx, labtest.Binary(t), args...)
			var stdout, stderr strings.Builder
			command.Stdout, command.Stderr = &stdout, &stderr
			if err := command.Run(); command.ProcessState.ExitCode() != 1 || stdout.Len() > 0 {
				t.Errorf("it ended with %v and printed %q", err, stdout.String())
			}
			for _, want := range test.want {
				if !strings.Contains(stderr.String(), want) {
					t.Errorf("%q lacks %q", stderr.String(), want)
				}
			}
		})
	}

	// Its lab is still starting, or only just ready.
	running.stop(syscall.SIGTERM)
}

func TestWithNoArgumentsItOpensABrowserOnALinkThatWorksOnce(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	opened := filepath.Join(dir, "opened")
	must(t, os.WriteFile(filepath.Join(dir, "xdg-open"), []byte("#!/bin/sh\necho \"$1\" > \"$0.tmp\" && mv \"$0.tmp\" \"$OPENED\"\n"), 0o700))
	command := exec.Command(labtest.Binary(t), "--addr", "localhost:0")
	command.Env = append(os.Environ(), "PATH="+dir+":"+os.Getenv("PATH"), "XDG_DATA_HOME="+dir, "OPENED="+opened)
	must(t, command.Start())
	defer func() {
		_ = command.Process.Signal(syscall.SIGTERM)
		_ = command.Wait()
	}()

	var link []byte
	eventually(t, "the browser is opened", func() bool {
		link, _ = os.ReadFile(opened)
		return len(link) > 0
	})
	for _, want := range []int{http.StatusOK, http.StatusUnauthorized} {
		request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, strings.TrimSpace(string(link)), nil)
		must(t, err)
		response, err := http.DefaultClient.Do(request)
		must(t, err)
		_ = response.Body.Close()
		if response.StatusCode != want {
			t.Errorf("got status %d, want %d", response.StatusCode, want)
		}
	}
	if _, err := os.Stat(filepath.Join(dir, "ckalab", "ckalab.db")); err != nil {
		t.Errorf("the store is not in the default directory: %v", err)
	}
}
