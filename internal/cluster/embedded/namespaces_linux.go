package embedded

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"net/rpc"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/ckalab/ckalab/internal/cluster"
	"github.com/ckalab/ckalab/internal/cluster/embedded/layout"
	"github.com/ckalab/ckalab/internal/confine"
)

// launchSupervisor makes a lab's namespaces. Their root is this process's user, or an unprivileged
// one if that is root: the host's root could change the whole kernel from any namespace.
func launchSupervisor(executable string, spec cluster.Spec, services *Host, sockets ...*os.File) (*supervisorProcess, error) {
	log, err := openLog(filepath.Join(spec.Dir, "supervisor.log"))
	if err != nil {
		return nil, err
	}
	owner := confine.OwnerOf(spec.ID)
	calls, theirCalls, callsErr := socketPair()
	answers, theirAnswers, answersErr := socketPair()
	defer func() { _, _ = theirCalls.Close(), theirAnswers.Close() }()
	var command *exec.Cmd
	if err = errors.Join(callsErr, answersErr, handOver(spec.Dir, owner)); err == nil {
		err = confine.OnOwnThread(func() error {
			paths, err := owner.Reachable(executable, spec.Dir)
			if err != nil {
				return err
			}
			command = exec.Command(paths[0], layout.SupervisorCommand, paths[0], paths[1])
			command.Env, command.Dir, command.Stdout, command.Stderr = append(supervisorDiet.environment(), "HOME="+spec.Dir), "/", log, log
			command.Args[0] = executable
			command.ExtraFiles, command.SysProcAttr = append([]*os.File{theirCalls, theirAnswers}, sockets...), newNamespaces(owner)
			return command.Start()
		})
	}
	if err != nil {
		_, _, _ = calls.Close(), answers.Close(), log.file.Close()
		return nil, fmt.Errorf("making the lab's namespaces: %w", err)
	}
	server := rpc.NewServer()
	_ = server.Register(services) // its methods are of the right form
	go server.ServeConn(answers)
	started := &supervisorProcess{process: command.Process, calls: rpc.NewClient(calls), exited: make(chan struct{})}
	go func() {
		defer close(started.exited)
		started.lastWords = cmp.Or(hostProcess{command}.Wait(), log.lastLine)
		_ = log.file.Close()
	}()
	return started, nil
}

func newNamespaces(owner confine.Owner) *syscall.SysProcAttr {
	attributes := &syscall.SysProcAttr{
		Cloneflags:  unix.CLONE_NEWUSER | unix.CLONE_NEWNS | unix.CLONE_NEWPID | unix.CLONE_NEWNET | unix.CLONE_NEWIPC | unix.CLONE_NEWUTS,
		UidMappings: []syscall.SysProcIDMap{{HostID: cmp.Or(int(owner), os.Geteuid()), Size: 1}},
		GidMappings: []syscall.SysProcIDMap{{HostID: cmp.Or(int(owner), os.Getegid()), Size: 1}},
	}
	if owner != confine.TheServer {
		// It takes the new id, and leaves root's groups.
		attributes.Credential, attributes.GidMappingsEnableSetgroups = &syscall.Credential{}, true
	}
	return attributes
}

func socketPair() (ours, theirs *os.File, err error) {
	pair, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_CLOEXEC|unix.SOCK_NONBLOCK, 0)
	if err != nil {
		return nil, nil, err
	}
	return os.NewFile(uintptr(pair[0]), "supervisor"), os.NewFile(uintptr(pair[1]), "host"), nil
}

// reservePort finds a free port on the loopback. Until release, only a listener that asks for it by number can have it.
func reservePort() (port int, release func(), err error) {
	socket, err := unix.Socket(unix.AF_INET, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return 0, nil, err
	}
	err = errors.Join(unix.SetsockoptInt(socket, unix.SOL_SOCKET, unix.SO_REUSEADDR, 1), unix.Bind(socket, &unix.SockaddrInet4{Addr: [4]byte{127, 0, 0, 1}}))
	bound, nameErr := unix.Getsockname(socket)
	if err = errors.Join(err, nameErr); err != nil {
		return 0, nil, errors.Join(err, unix.Close(socket))
	}
	return bound.(*unix.SockaddrInet4).Port, func() { _ = unix.Close(socket) }, nil
}

// handOver gives a cluster's directory to its owner. Nothing of the lab runs meanwhile.
func handOver(dir string, owner confine.Owner) error {
	if owner == confine.TheServer {
		return nil
	}
	return filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		return os.Lchown(path, int(owner), int(owner))
	})
}
