package sandbox

import (
	"encoding/binary"
	"runtime"
	"testing"

	"golang.org/x/net/bpf"
	"golang.org/x/sys/unix"
)

// emulateFilter returns the filter's verdict on a call, without giving the filter to the kernel.
func emulateFilter(t *testing.T) func(architecture, number uint32) uint32 {
	t.Helper()
	encoded, err := systemCallFilter()
	if err != nil {
		t.Fatal(err)
	}
	raw := make([]bpf.RawInstruction, len(encoded)/unix.SizeofSockFilter)
	if _, err := binary.Decode(encoded, binary.NativeEndian, raw); err != nil {
		t.Fatal(err)
	}
	program, _ := bpf.Disassemble(raw)
	machine, err := bpf.NewVM(program)
	if err != nil {
		t.Fatal(err)
	}
	return func(architecture, number uint32) uint32 {
		// BPF is made for packets, so it loads words in network order.
		verdict, err := machine.Run(binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, number), architecture))
		if err != nil {
			t.Fatal(err)
		}
		return uint32(verdict)
	}
}

func TestTheFilterRefusesItsListAndEvery32BitCall(t *testing.T) {
	const x32Bit, noSuchCall = 0x4000_0000, unix.SECCOMP_RET_ERRNO | uint32(unix.ENOSYS)
	refused := map[uint32]unix.Errno{
		unix.SYS_KEYCTL: unix.ENOSYS, unix.SYS_ADD_KEY: unix.ENOSYS, unix.SYS_REQUEST_KEY: unix.ENOSYS,
		unix.SYS_PTRACE: unix.EPERM, unix.SYS_PROCESS_VM_WRITEV: unix.EPERM, unix.SYS_PIDFD_GETFD: unix.EPERM,
		unix.SYS_MEMFD_CREATE: unix.ENOSYS, unix.SYS_SHMGET: unix.ENOSYS, unix.SYS_MSGGET: unix.ENOSYS, unix.SYS_SEMGET: unix.ENOSYS,
		unix.SYS_FALLOCATE: unix.EOPNOTSUPP, unix.SYS_INOTIFY_INIT1: unix.EMFILE, unix.SYS_IO_URING_SETUP: unix.ENOSYS,
		unix.SYS_BPF: unix.EPERM, unix.SYS_PERF_EVENT_OPEN: unix.EPERM, unix.SYS_USERFAULTFD: unix.EPERM, unix.SYS_SYSLOG: unix.EPERM,
	}
	native := map[string]uint32{"amd64": unix.AUDIT_ARCH_X86_64, "arm64": unix.AUDIT_ARCH_AARCH64}[runtime.GOARCH]
	verdict := emulateFilter(t)
	for number := range uint32(1024) {
		want := uint32(unix.SECCOMP_RET_ALLOW)
		if answer, listed := refused[number]; listed {
			want = unix.SECCOMP_RET_ERRNO | uint32(answer)
		}
		if got := verdict(native, number); got != want {
			t.Errorf("call %d: got %#x, want %#x", number, got, want)
		}
		for name, got := range map[string]uint32{
			"i386": verdict(unix.AUDIT_ARCH_I386, number),
			"arm":  verdict(unix.AUDIT_ARCH_ARM, number),
			"x32":  verdict(unix.AUDIT_ARCH_X86_64, x32Bit|number),
		} {
			if got != noSuchCall {
				t.Errorf("call %d of %s: got %#x, want %#x", number, name, got, noSuchCall)
			}
		}
	}
}
