package isolate

import (
	"errors"
	"fmt"
	"os"
	"strconv"
	"time"

	"golang.org/x/sys/unix"
)

// A Process is a command that has started. Its owner must call Wait.
type Process struct {
	// ID is its number in the supervisor's process namespace.
	ID int
	// Terminal is the other side of its terminal, if it has one. The owner closes it.
	Terminal *os.File

	handle *os.File
	root   Tree
	mounts string
	// sharedMounts holds the mount namespace of a process in a shared process namespace, so that its name is not used again too soon.
	sharedMounts *os.File
	rights       Rights
}

// MountNamespace is what /proc/ID/ns/mnt reads for this process, its children and those that enter it.
func (p *Process) MountNamespace() string { return p.mounts }

// MountNamespaces lists the lab's processes, each with its mount namespace.
func MountNamespaces() map[int]string {
	namespaces := map[int]string{}
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		if id, err := strconv.Atoi(entry.Name()); err == nil {
			if namespace, err := os.Readlink("/proc/" + entry.Name() + "/ns/mnt"); err == nil {
				namespaces[id] = namespace
			}
		}
	}
	return namespaces
}

// killOthers ends the rest of a container whose first process has ended. The kernel does that only
// if they had a process namespace of their own.
func (p *Process) killOthers() {
	for found := true; found; time.Sleep(time.Millisecond) {
		found = false
		for id, namespace := range MountNamespaces() {
			if namespace == p.mounts {
				found = true
				_ = unix.Kill(id, unix.SIGKILL)
			}
		}
	}
}

// Signal does nothing to a process that has ended.
func (p *Process) Signal(signal unix.Signal) {
	_ = withDescriptor(p.handle, func(fd int) error { return unix.PidfdSendSignal(fd, signal, nil, 0) })
}

// Wait returns the exit status as a shell reports it: 128 plus the signal, if one ended it.
func (p *Process) Wait() int {
	defer p.release()
	var status unix.WaitStatus
	raw, _ := p.handle.SyscallConn() // only release closes it
	_ = raw.Read(func(uintptr) bool {
		id, err := unix.Wait4(p.ID, &status, unix.WNOHANG, nil)
		return id != 0 || err != nil
	})
	if p.sharedMounts != nil {
		p.killOthers()
	}
	if status.Signaled() {
		return 128 + int(status.Signal())
	}
	return status.ExitStatus()
}

func (p *Process) release() {
	_ = p.handle.Close()
	_ = p.sharedMounts.Close()
	p.root.Close()
}

// Resize sets the size of its terminal.
func (p *Process) Resize(columns, rows uint16) {
	_ = withDescriptor(p.Terminal, func(fd int) error {
		return unix.IoctlSetWinsize(fd, unix.TIOCSWINSZ, &unix.Winsize{Col: columns, Row: rows})
	})
}

// openTerminal takes one from the root's own /dev/pts, so that programs there can find its name.
func openTerminal(root Tree) (master, device *os.File, err error) {
	if master, err = root.open("/dev/pts/ptmx", unix.O_RDWR|unix.O_NOCTTY|unix.O_NONBLOCK, 0); err != nil {
		return nil, nil, err
	}
	err = withDescriptor(master, func(fd int) error {
		if err := unix.IoctlSetPointerInt(fd, unix.TIOCSPTLCK, 0); err != nil {
			return err
		}
		peer, _, errno := unix.Syscall(unix.SYS_IOCTL, uintptr(fd), unix.TIOCGPTPEER, unix.O_RDWR|unix.O_NOCTTY|unix.O_CLOEXEC)
		if errno != 0 {
			return errno
		}
		device = os.NewFile(peer, "terminal")
		return nil
	})
	if err != nil {
		return nil, nil, errors.Join(fmt.Errorf("opening a terminal: %w", err), master.Close())
	}
	return master, device, nil
}
