package isolate

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"github.com/ckalab/ckalab/internal/confine"
)

// A Command is a program to run.
type Command struct {
	// Path is the program, if it is not Args[0]. One with no slash is looked for in Env's PATH.
	Path      string
	Args, Env []string
	Dir       string
	// Files are its descriptors, from 0 up. With Terminal, it gets a new terminal in their place.
	Files    []*os.File
	Terminal bool
	// Workload gives it a session of its own, and makes it the first to be killed if the machine runs out of memory.
	Workload bool
	// TimerSlack, if set, is how late the kernel may fire its timers.
	TimerSlack time.Duration
	Rights     Rights
}

// Start runs a command in the namespaces, on a root. With a nil root, it sees the supervisor's files
// and is in its process namespace: that is only for programs that run nothing of a learner's.
func Start(command Command, in Namespaces, root *Root) (started *Process, err error) {
	err = confine.OnOwnThread(func() (err error) {
		p, s := &Process{rights: command.Rights}, &script{}
		var cloneFlags uintptr
		for _, namespace := range []*os.File{in.Network, in.HostName, in.IPC} {
			s.add("joining a namespace", unix.SYS_SETNS, namespace.Fd())
		}
		if root == nil {
			p.root, err = OpenTree("/")
		} else {
			p.root, err = root.assemble(command.Dir)
		}
		if err != nil {
			return err
		}
		defer func() {
			if err != nil {
				p.release()
			}
		}()
		if root != nil {
			proc, err := p.root.open("/proc", unix.O_PATH|unix.O_DIRECTORY, 0)
			if err != nil {
				return err
			}
			defer func() { _ = proc.Close() }()
			s.enterRoot(p.root, proc)
			if p.mounts, err = os.Readlink("/proc/thread-self/ns/mnt"); err != nil {
				return err
			}
			if in.Processes == nil {
				cloneFlags = unix.CLONE_NEWPID
			} else if p.sharedMounts, err = os.Open("/proc/thread-self/ns/mnt"); err != nil {
				return err
			} else if err := in.Processes.joinProcesses(); err != nil {
				return err
			}
		}
		started = p
		if other := in.Processes; in.InOnePod && other.rights.UID == p.rights.UID && other.rights.GID == p.rights.GID {
			return withDescriptor(other.handle, func(fd int) error {
				s.add("joining the Pod's users", unix.SYS_SETNS, uintptr(fd), unix.CLONE_NEWUSER)
				return p.launch(s, command, p.root, cloneFlags)
			})
		}
		s.becomeUser(command.Rights)
		return p.launch(s, command, p.root, cloneFlags)
	})
	return started, err
}

// Enter runs another command beside a process, with its namespaces, root and rights.
func (p *Process) Enter(command Command) (*Process, error) {
	command.Rights = p.rights
	entered := &Process{rights: p.rights}
	return entered, confine.OnOwnThread(func() error {
		if err := p.joinProcesses(); err != nil {
			return err
		}
		return withDescriptor(p.handle, func(fd int) error {
			s := &script{}
			s.add("entering the container", unix.SYS_SETNS, uintptr(fd), unix.CLONE_NEWNS|unix.CLONE_NEWNET|unix.CLONE_NEWUTS|unix.CLONE_NEWIPC)
			s.add("entering the container", unix.SYS_SETNS, uintptr(fd), unix.CLONE_NEWUSER)
			return entered.launch(s, command, p.root, 0)
		})
	})
}

// joinProcesses puts the calling thread's next child in p's process namespace.
func (p *Process) joinProcesses() error {
	if err := withDescriptor(p.handle, func(fd int) error { return unix.Setns(fd, unix.CLONE_NEWPID) }); err != nil {
		return fmt.Errorf("the container is not running: %w", err)
	}
	return nil
}

// launch finishes a script that has brought the process to where it runs.
func (p *Process) launch(s *script, command Command, root Tree, cloneFlags uintptr) (err error) {
	program, err := lookPath(root, command)
	if err != nil {
		return err
	}
	if command.Terminal {
		var device *os.File
		if p.Terminal, device, err = openTerminal(root); err != nil {
			return err
		}
		defer func() {
			_ = device.Close()
			if err != nil {
				_ = p.Terminal.Close()
			}
		}()
		command.Files = []*os.File{device, device, device}
	}
	report, reporter, err := os.Pipe()
	if err != nil {
		return err
	}
	defer func() { _, _ = report.Close(), reporter.Close() }()

	s.passOnly(command.Files, reporter)
	if command.Workload {
		s.write("/proc/self/oom_score_adj", "1000")
		s.add("starting a session", unix.SYS_SETSID)
	}
	if command.Terminal {
		s.add("taking the terminal", unix.SYS_IOCTL, 0, unix.TIOCSCTTY)
	}
	if command.TimerSlack > 0 {
		s.add("setting the timers", unix.SYS_PRCTL, unix.PR_SET_TIMERSLACK, uintptr(command.TimerSlack))
	}
	s.add(fmt.Sprintf("chdir to cwd (%q)", command.Dir), unix.SYS_CHDIR, s.text(path.Join("/", command.Dir)))
	s.giveUpPower(command.Rights)
	s.resetSignals()
	s.add(fmt.Sprintf("exec: %q", program), unix.SYS_EXECVE, s.text(program), s.texts(command.Args), s.texts(command.Env))
	p.ID, p.handle, err = s.run(cloneFlags, report, reporter)
	return err
}

// passOnly closes the supervisor's descriptors now, and not at the exec: a working directory or a
// program under /proc/self/fd would otherwise lead out of the root.
func (s *script) passOnly(files []*os.File, reporter *os.File) {
	for number, file := range files {
		if file.Fd() < uintptr(len(files)) {
			s.err = errors.New("a descriptor to pass on would be overwritten first")
		}
		s.add("passing a file", unix.SYS_DUP3, file.Fd(), uintptr(number))
	}
	s.add("closing files", unix.SYS_CLOSE_RANGE, uintptr(len(files)), reporter.Fd()-1)
	s.add("closing files", unix.SYS_CLOSE_RANGE, reporter.Fd()+1, math.MaxUint32)
}

// resetSignals removes Go's handlers, which must not run in the child, and then unblocks signals.
func (s *script) resetSignals() {
	const setSize = 8
	zeros := address(s, [8]uint64{})
	for signal := range uintptr(64) {
		s.add("", unix.SYS_RT_SIGACTION, signal+1, zeros, 0, setSize).optional = true // two cannot be changed
	}
	s.add("unblocking signals", unix.SYS_RT_SIGPROCMASK, unix.SIG_SETMASK, zeros, 0, setSize)
}

func lookPath(root Tree, command Command) (string, error) {
	if len(command.Args) == 0 {
		return "", errors.New("no command specified")
	}
	name := cmp.Or(command.Path, command.Args[0])
	if strings.Contains(name, "/") {
		return name, nil
	}
	var search string
	for _, variable := range command.Env {
		if value, found := strings.CutPrefix(variable, "PATH="); found {
			search = value
		}
	}
	for _, dir := range filepath.SplitList(search) {
		if info, err := root.Stat(path.Join(dir, name)); err == nil && !info.IsDir() && info.Mode()&0o111 != 0 {
			return path.Join(dir, name), nil
		}
	}
	return "", fmt.Errorf("exec: %q: executable file not found in $PATH", name)
}
