package confine

import (
	"encoding/binary"
	"fmt"
	"runtime"
	"slices"
	"unsafe"

	seccomp "github.com/elastic/go-seccomp-bpf"
	"github.com/elastic/go-seccomp-bpf/arch"
	"golang.org/x/net/bpf"
	"golang.org/x/sys/unix"
)

// Succeed makes a call return 0 and do nothing. The library would turn errno 0 into EPERM, so this
// stands for it until the program is assembled.
const Succeed = seccomp.ActionErrno | 0xfff

// FailWith makes a call return an error.
func FailWith(answer unix.Errno) seccomp.Action { return seccomp.ActionErrno | seccomp.Action(answer) }

// NeverNeeded are system calls that no lab needs, each with the error that makes programs do without.
var NeverNeeded = []seccomp.SyscallGroup{
	// They would reach the server's keyring, which a new namespace keeps.
	{Action: FailWith(unix.ENOSYS), Names: []string{"keyctl", "add_key", "request_key"}},
	// It fills a disk in an instant. Without it, etcd's log also takes only what is written.
	{Action: FailWith(unix.EOPNOTSUPP), Names: []string{"fallocate"}},
	// They open much of the kernel, or read its log.
	{Action: FailWith(unix.ENOSYS), Names: []string{"io_uring_setup"}},
	{Action: FailWith(unix.EPERM), Names: []string{"bpf", "perf_event_open", "userfaultfd", "syslog"}},
}

// NotInAClass are the calls that a lab may not make on a machine that it shares with other learners.
var NotInAClass = slices.Concat(NeverNeeded, []seccomp.SyscallGroup{
	// They would take over the process that ends the lab when the server dies.
	{Action: FailWith(unix.EPERM), Names: []string{"ptrace", "process_vm_writev", "pidfd_getfd"}},
	// They hold memory that no process shows.
	{Action: FailWith(unix.ENOSYS), Names: []string{"memfd_create", "shmget", "msgget", "semget"}},
	// A cluster would hold 14 of the 128 instances that a user often has. Without any, Kubernetes polls.
	{Action: FailWith(unix.EMFILE), Names: []string{"inotify_init1"}},
})

// FilterThisProcess refuses NotInAClass to every thread of this process, and to all that it starts.
func FilterThisProcess() error {
	program, err := Filter(NotInAClass)
	if err != nil {
		return err
	}
	// The kernel gives the other threads both settings of the one that installs the filter.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		return err
	}
	filter := unix.SockFprog{Len: uint16(len(program) / unix.SizeofSockFilter), Filter: (*unix.SockFilter)(unsafe.Pointer(&program[0]))}
	const everyThread = unix.SECCOMP_FILTER_FLAG_TSYNC | unix.SECCOMP_FILTER_FLAG_TSYNC_ESRCH
	if _, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, everyThread, uintptr(unsafe.Pointer(&filter))); errno != 0 {
		return errno
	}
	return nil
}

// Filter builds a seccomp program that allows every other call, as the kernel and bubblewrap read it.
// It leaves out the names that this processor lacks.
func Filter(groups []seccomp.SyscallGroup) ([]byte, error) {
	if runtime.GOARCH != "amd64" && runtime.GOARCH != "arm64" {
		return nil, fmt.Errorf("there is no system call filter for %s", runtime.GOARCH)
	}
	processor, err := arch.GetInfo("")
	if err != nil {
		return nil, err
	}
	groups = slices.Clone(groups)
	for i, group := range groups {
		groups[i].Names = slices.DeleteFunc(slices.Clone(group.Names), func(name string) bool {
			_, exists := processor.SyscallNames[name]
			return !exists
		})
	}
	policy := seccomp.Policy{DefaultAction: seccomp.ActionAllow, Syscalls: groups}
	rules, err := policy.Assemble()
	if err != nil {
		return nil, fmt.Errorf("building the system call filter: %w", err)
	}
	for i, rule := range rules {
		if rule == (bpf.RetConstant{Val: uint32(Succeed)}) {
			rules[i] = bpf.RetConstant{Val: uint32(seccomp.ActionErrno)}
		}
	}
	// The 32-bit interfaces number their calls differently, so they are refused whole. The library
	// does that for x32, but would give i386 and arm the default action.
	const architectureField = 4 // its offset in struct seccomp_data
	program, err := bpf.Assemble(append([]bpf.Instruction{
		bpf.LoadAbsolute{Off: architectureField, Size: 4},
		bpf.JumpIf{Cond: bpf.JumpEqual, Val: uint32(processor.ID), SkipTrue: 1},
		bpf.RetConstant{Val: uint32(FailWith(unix.ENOSYS))},
	}, rules...))
	if err != nil {
		return nil, fmt.Errorf("encoding the system call filter: %w", err)
	}
	return binary.Append(nil, binary.NativeEndian, program)
}
