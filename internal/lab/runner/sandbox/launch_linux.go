package sandbox

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"sync"
	"syscall"
	"time"

	"github.com/ckalab/ckalab/internal/confine"
)

const (
	// tmpShare is the part of a lab's memory that its /tmp may take.
	tmpShare = 4
	// smallestFileLimit leaves room for etcd's log, whose files are 64 MB long, though mostly holes.
	smallestFileLimit = 128 << 20
	maxOpenFiles      = 4096
	maxComplaints     = 4 << 10
	// exitLimit is how long killed processes get to go. One may be stuck on a disk.
	exitLimit = 30 * time.Second
)

// A plan describes a sandbox.
type plan struct {
	command []string
	shares  []share
	private []string
	// listener, if any, is the command's file descriptor 3.
	listener *os.File
	owner    confine.Owner
	limits   Limits
	// allowNamespaces is for a command that keeps them from the learner itself.
	allowNamespaces bool
}

// A share is a file or directory of the host's that belongs in the sandbox.
type share struct {
	from, to string
	writable bool
}

// A box is a running sandbox.
type box struct {
	bwrap      *exec.Cmd
	input      io.Closer
	exited     chan struct{}
	complaints complaints
	// proc and tmp are the sandbox's own, opened before anything of a learner's could run.
	proc *os.Root
	tmp  *os.File
	// firstPID is the host's number for its process 1, and namespace what /proc/PID/ns/pid reads for each.
	firstPID  int
	namespace string
}

// launch returns once the sandbox is made, as its command starts.
func launch(ctx context.Context, p plan) (*box, error) {
	program, err := exec.LookPath("bwrap")
	if err != nil {
		return nil, errNoBubblewrap
	}
	b := &box{bwrap: exec.Command(program), exited: make(chan struct{})}
	report, reporter, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer func() { _ = report.Close() }()
	err = b.start(p, reporter)
	_ = reporter.Close()
	if err != nil {
		return nil, err
	}
	defer context.AfterFunc(ctx, func() { _ = report.Close() })()
	if err := b.lookInside(report); err != nil {
		b.close()
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		return nil, diagnose(os.DirFS("/proc/sys"), b.complaints.String(), err)
	}
	return b, nil
}

func (b *box) start(p plan, reporter *os.File) (err error) {
	command := b.bwrap
	command.Env, command.Dir, command.Stdout, command.Stderr = environment, "/", reporter, &b.complaints
	// Its own session: Ctrl+C in the server's terminal is for the server.
	command.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Credential: credentialOf(p.owner)}
	command.WaitDelay = exitLimit
	// Besides --die-with-parent, the agent exits when its input closes.
	if b.input, err = command.StdinPipe(); err != nil {
		return err
	}
	started := make(chan error)
	go func() {
		defer close(b.exited)
		// The kernel kills bubblewrap when the thread that started it ends. Its standard error says more than its status.
		_ = confine.OnOwnThread(func() error {
			var data inputs
			err := b.prepare(p, reporter, &data)
			if err == nil {
				err = explainFor(p.owner, command.Start())
			}
			data.close()
			if started <- err; err != nil {
				return err
			}
			return command.Wait()
		})
	}()
	return <-started
}

// prepare writes bubblewrap's command line.
func (b *box) prepare(p plan, reporter *os.File, data *inputs) error {
	view, err := hostView(system, slices.Concat(p.private, hostHomes()))
	if err != nil {
		return err
	}
	filter, err := systemCallFilter()
	if err != nil {
		return err
	}
	shares, err := withinReach(p.owner, p.shares)
	if err != nil {
		return err
	}
	pass := func(file *os.File) string {
		b.bwrap.ExtraFiles = append(b.bwrap.ExtraFiles, file)
		return strconv.Itoa(2 + len(b.bwrap.ExtraFiles))
	}
	pass(p.listener)
	args := []string{
		"--unshare-user", "--unshare-net", "--unshare-pid", "--unshare-ipc", "--unshare-uts", "--unshare-cgroup-try",
		"--cap-drop", "ALL", "--uid", "1000", "--gid", "1000", "--hostname", "ckalab",
		"--die-with-parent", "--new-session", "--info-fd", pass(reporter), "--seccomp", pass(data.add(filter)),
		"--proc", "/proc", "--dev", "/dev", "--size", strconv.FormatInt(p.limits.Memory/tmpShare, 10), "--tmpfs", "/tmp",
		"--dir", filepath.Dir(socketInside), "--dir", stateInside,
	}
	if !p.allowNamespaces {
		// Process 1 is what dies with the server, so its memory must be out of the learner's reach.
		args = append(args, "--disable-userns", "--tmpfs", "/proc/1", "--remount-ro", "/proc/1")
	}
	args = append(args, view...)
	for _, file := range ownFiles {
		args = append(args, "--perms", "0644", "--file", pass(data.add([]byte(file.content))), file.path)
	}
	for _, s := range shares {
		args = append(args, map[bool]string{false: "--ro-bind", true: "--bind"}[s.writable], s.from, s.to)
	}
	// Both are in memory, with no limit of their own.
	args = append(args, "--remount-ro", "/dev", "--remount-ro", "/")
	b.bwrap.Args = slices.Concat(b.bwrap.Args, args, []string{"bash", "--norc", "-c", p.limits.preamble(), "bash"}, p.command)
	return data.err
}

// preamble sets the kernel's limits, which catch what grows too fast for the watcher. It runs inside, so
// that the count of processes is the lab's alone.
func (l Limits) preamble() string {
	script := fmt.Sprintf("set -e; ulimit -c 0 -d %d -f %d; ulimit -n %d 2>/dev/null || true; ",
		2*l.Memory>>10, l.largestFile()>>10, maxOpenFiles)
	if countsProcessesApart(kernelRelease()) {
		script += fmt.Sprintf("ulimit -u %d 2>/dev/null || true; ", l.mostProcesses())
	}
	// A machine that runs out of memory kills a lab, and not the server.
	return script + `echo 1000 >/proc/self/oom_score_adj; echo made; exec "$@" >/dev/null`
}

func (l Limits) largestFile() int64 { return max(l.Disk, smallestFileLimit) }

// mostProcesses is above the limit, so that the watcher can tell a lab that is past it.
func (l Limits) mostProcesses() int64 { return l.Processes + l.Processes/4 }

// lookInside reads bubblewrap's report and then the preamble's output, and opens what the watcher needs.
func (b *box) lookInside(report *os.File) (err error) {
	lines := bufio.NewScanner(report)
	var text []byte
	for lines.Scan() && lines.Text() != "made" {
		text = append(text, lines.Bytes()...)
	}
	if lines.Text() != "made" {
		return errors.New("bubblewrap ended")
	}
	var info struct {
		PID int `json:"child-pid"`
	}
	if err := json.Unmarshal(text, &info); err != nil {
		return fmt.Errorf("reading bubblewrap's report: %w", err)
	}
	b.firstPID = info.PID
	first := fmt.Sprintf("/proc/%d/", info.PID)
	if b.namespace, err = os.Readlink(first + "ns/pid"); err != nil {
		return err
	}
	if b.tmp, err = os.Open(first + "root/tmp"); err != nil {
		return err
	}
	b.proc, err = os.OpenRoot(first + "root/proc")
	return err
}

// kill takes every process with it: the sandbox's first dies with bubblewrap, and the rest with that.
func (b *box) kill() { _ = b.bwrap.Process.Kill() }

// close returns when nothing is left that could write to the lab's directories.
func (b *box) close() {
	b.kill()
	<-b.exited
	if b.proc != nil {
		for began := time.Now(); len(b.processIDs()) > 0 && time.Since(began) < exitLimit; {
			time.Sleep(10 * time.Millisecond)
		}
		_ = b.proc.Close()
	}
	_ = b.tmp.Close()
}

// inputs are pipes that hold a few bytes for bubblewrap to read.
type inputs struct {
	files []*os.File
	err   error
}

func (in *inputs) add(content []byte) *os.File {
	reader, writer, err := os.Pipe()
	if err == nil {
		_, err = writer.Write(content)
		_ = writer.Close()
		in.files = append(in.files, reader)
	}
	in.err = errors.Join(in.err, err)
	return reader
}

func (in *inputs) close() {
	for _, file := range in.files {
		_ = file.Close()
	}
}

// complaints keep the start of a sandbox's standard error.
type complaints struct {
	mu   sync.Mutex
	text []byte
}

func (c *complaints) Write(text []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.text = append(c.text, text[:min(len(text), maxComplaints-len(c.text))]...)
	return len(text), nil
}

func (c *complaints) String() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return string(c.text)
}
