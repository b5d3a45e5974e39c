package isolate

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"unsafe"

	seccomp "github.com/elastic/go-seccomp-bpf"
	"golang.org/x/sys/unix"

	"github.com/ckalab/ckalab/internal/confine"
)

// capabilities are containerd's default ones, without MKNOD, which a user namespace cannot use, and
// NET_RAW, which would not reach the Pod's network. Nothing adds to them.
var capabilities = map[string]int{
	"AUDIT_WRITE": unix.CAP_AUDIT_WRITE, "CHOWN": unix.CAP_CHOWN, "DAC_OVERRIDE": unix.CAP_DAC_OVERRIDE,
	"FOWNER": unix.CAP_FOWNER, "FSETID": unix.CAP_FSETID, "KILL": unix.CAP_KILL, "NET_BIND_SERVICE": unix.CAP_NET_BIND_SERVICE,
	"SETFCAP": unix.CAP_SETFCAP, "SETGID": unix.CAP_SETGID, "SETPCAP": unix.CAP_SETPCAP, "SETUID": unix.CAP_SETUID,
	"SYS_CHROOT": unix.CAP_SYS_CHROOT,
}

// Rights are who a process is, and what it may use up. Every id is the same user on the host.
type Rights struct {
	UID, GID uint32
	// Drop names capabilities, or ALL. Keep names those that stay all the same.
	Drop, Keep []string
	// Threads bounds the process and its children. LabThreads is the number in the whole lab at which
	// they can start no more. LargestFile is in bytes. Zero means no bound.
	Threads, LabThreads, LargestFile uint64
}

func (r Rights) has(capability int) bool {
	for name, number := range capabilities {
		if number == capability {
			named := func(given string) bool {
				given = strings.TrimPrefix(strings.ToUpper(given), "CAP_")
				return given == name || given == "ALL"
			}
			return !slices.ContainsFunc(r.Drop, named) || slices.ContainsFunc(r.Keep, named)
		}
	}
	return false
}

var filter = sync.OnceValues(func() ([]byte, error) {
	return confine.Filter(slices.Concat(confine.NeverNeeded, []seccomp.SyscallGroup{
		// A new user namespace would bring back every capability. A filter cannot read clone3's flags.
		{Action: confine.FailWith(unix.ENOSYS), Names: []string{"clone3"}},
		{Action: confine.FailWith(unix.EPERM), Names: []string{"unshare", "setns"}},
		// There is only one user id, and servers such as nginx exit if they cannot change theirs.
		{Action: confine.Succeed, Names: []string{
			"chown", "fchown", "lchown", "fchownat", "setuid", "setgid", "setreuid", "setregid", "setresuid", "setresgid", "setgroups",
		}},
		// This group must be last: after reading an argument, the library does not load the call's number again.
		{Action: confine.FailWith(unix.EPERM), NamesWithCondtions: []seccomp.NameWithConditions{{
			Name: "clone", Conditions: []seccomp.Condition{{Argument: 0, Operation: seccomp.BitsSet, Value: unix.CLONE_NEWUSER}},
		}}},
	}))
})

// becomeUser moves to a new user namespace. The process's other namespaces belong to the lab's, so
// from here on it has no power over them, nor over any other Pod's processes.
func (s *script) becomeUser(r Rights) {
	s.lower(unix.RLIMIT_NPROC, r.LabThreads) // the new namespace keeps this as the bound on its parent's count
	s.add("making a user namespace", unix.SYS_UNSHARE, unix.CLONE_NEWUSER)
	s.write("/proc/self/setgroups", "deny")
	s.write("/proc/self/uid_map", fmt.Sprintf("%d 0 1", r.UID))
	s.write("/proc/self/gid_map", fmt.Sprintf("%d 0 1", r.GID))
}

func (s *script) giveUpPower(r Rights) {
	s.lower(unix.RLIMIT_NPROC, min(r.Threads, r.LabThreads))
	s.lower(unix.RLIMIT_FSIZE, r.LargestFile)
	s.add("turning core files off", unix.SYS_PRLIMIT64, 0, unix.RLIMIT_CORE, address(s, unix.Rlimit{}))
	for capability := range 64 {
		if !r.has(capability) {
			// The kernel refuses numbers past its last.
			s.add("dropping a capability", unix.SYS_PRCTL, unix.PR_CAPBSET_DROP, uintptr(capability)).optional = capability > unix.CAP_AUDIT_READ
		}
	}
	program, err := filter()
	if err != nil {
		s.err = err
		return
	}
	s.add("refusing new privileges", unix.SYS_PRCTL, unix.PR_SET_NO_NEW_PRIVS, 1)
	s.add("filtering system calls", unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, 0, address(s, unix.SockFprog{
		Len: uint16(len(program) / unix.SizeofSockFilter), Filter: (*unix.SockFilter)(unsafe.Pointer(&program[0])),
	}))
}
