package late

import (
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// program is the test binary, called by another name.
func program(t *testing.T, args ...string) *exec.Cmd {
	command := exec.CommandContext(t.Context(), "/proc/self/exe")
	command.Args, command.Dir = args, t.TempDir()
	return command
}

// expect runs a program to its end.
func expect(t *testing.T, status int, want string, args ...string) {
	t.Helper()
	command := program(t, args...)
	output, _ := command.CombinedOutput()
	if command.ProcessState.ExitCode() != status || !strings.Contains(string(output), want) {
		t.Errorf("%q: %v and %q; want status %d and %q", args, command.ProcessState, output, status, want)
	}
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

type process struct {
	*exec.Cmd
	log string
}

// start runs a program until the test ends, and waits for it to log that it is ready.
func start(t *testing.T, ready string, args ...string) process {
	t.Helper()
	p := process{program(t, args...), filepath.Join(t.TempDir(), "log")}
	log, err := os.Create(p.log)
	must(t, err)
	p.Stdout, p.Stderr = log, log
	must(t, p.Start())
	must(t, log.Close())
	t.Cleanup(func() { _ = p.Wait() })
	p.awaitLog(t, ready)
	return p
}

func (p process) awaitLog(t *testing.T, want string) {
	t.Helper()
	var text []byte
	defer func() {
		if t.Failed() {
			t.Logf("the log has %q", text)
		}
	}()
	eventually(t, want, func() bool {
		text, _ = os.ReadFile(p.log)
		return strings.Contains(string(text), want)
	})
}

func (p process) expectCleanStop(t *testing.T, signal syscall.Signal) {
	t.Helper()
	must(t, p.Process.Signal(signal))
	must(t, p.Wait())
}

func freePort(t *testing.T) string {
	listener, err := net.Listen("tcp4", "127.0.0.1:0")
	must(t, err)
	must(t, listener.Close())
	return strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
}

func TestAFlagThatAProgramLacksIsRefusedByName(t *testing.T) {
	for name := range strings.FieldsSeq("wget nslookup dig host telnet nc ping httpd stress nginx caddy redis-server") {
		expect(t, 1, "option --frobnicate is unknown", name, "--frobnicate")
	}
	expect(t, 2, "option -Z is unknown", "curl", "-sZ")
}

func TestStandIns(t *testing.T) {
	start(t, "stand-in", "kube-proxy", "--config=/dev/null").expectCleanStop(t, syscall.SIGINT)
	expect(t, 1, "open /nowhere: no such file", "kube-proxy", "--config=/nowhere")
	expect(t, 1, "MYSQL_ROOT_PASSWORD", "mysqld")
	expect(t, 1, "cannot honour /etc/redis.conf", "redis-server", "/etc/redis.conf")
	expect(t, 0, "successful run completed in 1s", "stress", "--vm", "1", "--vm-bytes", "1M", "--vm-hang", "0", "-t", "1")

	port := freePort(t)
	redis := start(t, "stand-in", "redis-server", "--port", "127.0.0.1:"+port)
	expect(t, 0, "open", "nc", "-zv", "127.0.0.1", port)
	redis.expectCleanStop(t, syscall.SIGQUIT)
	expect(t, 1, "Connection refused", "nc", "-zv", "127.0.0.1", port)
}
