package sandbox

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/ckalab/ckalab/internal/cluster"
	"github.com/ckalab/ckalab/internal/confine"
)

var errNoBubblewrap = &Unavailable{
	Cause: "bwrap is not on PATH",
	Fix:   "Install bubblewrap: sudo apt install bubblewrap",
}

// Check makes a sandbox, and says how this machine enforces each limit. A finding that is not OK
// does not stop labs from running. If the machine is at fault, the error is an *Unavailable.
func (r *Runner) Check(ctx context.Context) ([]cluster.Finding, error) {
	limits, labOwner := r.Limits.orDefaults(), confine.OwnerOf("")
	b, err := launch(ctx, plan{
		// It waits on its input, so that it is there to be looked at.
		command: []string{"bash", "--norc", "-c", "read -r"},
		shares:  []share{{from: r.Executable, to: executableInside}},
		private: r.Private, owner: labOwner, limits: limits,
	})
	if err != nil {
		return nil, err
	}
	b.close()
	if info, err := os.Stat(r.Executable); err == nil && labOwner != confine.TheServer && info.Mode()&0o005 != 0o005 {
		return nil, &Unavailable{Cause: "labs do not run as root, and only root may run " + r.Executable, Fix: "Run: chmod a+rx " + r.Executable}
	}
	return enforcement(limits, kernelRelease()), nil
}

func enforcement(limits Limits, release string) []cluster.Finding {
	processes := cluster.Finding{Subject: "processes", OK: true,
		Detail: fmt.Sprintf("%d per lab, threads included; the kernel refuses more than %d", limits.Processes, limits.mostProcesses())}
	if !countsProcessesApart(release) {
		processes.OK, processes.Fix = false, "Use Linux 5.14 or later."
		processes.Detail = fmt.Sprintf("%d per lab, enforced only by polling: Linux %s cannot count one lab's, so a fork bomb can stall the machine", limits.Processes, release)
	}
	return []cluster.Finding{
		{Subject: "memory", OK: true, Detail: fmt.Sprintf("%s per lab, checked every %s; the kernel limits each process to %s",
			Size(limits.Memory), watchInterval, Size(2*limits.Memory))},
		processes,
		{Subject: "disk", OK: true, Detail: fmt.Sprintf("%s per lab, checked every %s; the kernel limits each file to %s",
			Size(limits.Disk), watchInterval, Size(limits.largestFile()))},
		{Subject: "processor", OK: true, Detail: fmt.Sprintf("no limit; commands that stay busy for %s get the lowest priority", busyRounds*watchInterval)},
	}
}

// diagnose explains a sandbox that was not made, from what bubblewrap said and the kernel's settings.
func diagnose(settings fs.FS, said string, failure error) error {
	said, _, _ = strings.Cut(strings.TrimSpace(said), "\n")
	because := func(cause, fix string) error {
		return &Unavailable{Cause: fmt.Sprintf("%s (%s)", cause, cmp.Or(said, failure.Error())), Fix: fix}
	}
	mentions := func(words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(said, word) })
	}
	refused := mentions("namespace", "uid map", "loopback")
	switch {
	case mentions("Unknown option", "setuid"):
		return because("this bubblewrap is too old, or is installed setuid", "Install bubblewrap 0.8 or later, as in Debian 12 and Ubuntu 24.04.")
	case refused && setting(settings, "user/max_user_namespaces") == "0":
		return because("user namespaces are turned off", "Run: sudo sysctl user.max_user_namespaces=15000")
	case refused && setting(settings, "kernel/unprivileged_userns_clone") == "0":
		return because("user namespaces are turned off for ordinary users", "Run: sudo sysctl kernel.unprivileged_userns_clone=1")
	case refused && setting(settings, "kernel/apparmor_restrict_unprivileged_userns") == "1":
		return because("AppArmor does not let bubblewrap use user namespaces",
			"Run: echo 'abi <abi/4.0>, profile bwrap /usr/bin/bwrap flags=(unconfined) { userns, }' | sudo tee /etc/apparmor.d/bwrap && sudo apparmor_parser -r /etc/apparmor.d/bwrap")
	case mentions("Function not implemented"):
		return because("a system call that bubblewrap needs is filtered out", "Run it without systemd's DynamicUser or RestrictSUIDSGID.")
	case refused || mentions("mount proc"):
		return because("ckalab may not make namespaces here, as in a container or a confined service",
			"Run it on the machine itself or in a virtual machine, and without systemd's RestrictNamespaces or ProtectKernelTunables.")
	}
	return because("bubblewrap could not make it", "Check that this works for the same user: bwrap --unshare-all --ro-bind / / true")
}

func setting(settings fs.FS, name string) string {
	value, _ := fs.ReadFile(settings, name) // this kernel may not have it
	return strings.TrimSpace(string(value))
}

func kernelRelease() string {
	var name unix.Utsname
	_ = unix.Uname(&name) // it fails only on a bad pointer
	return unix.ByteSliceToString(name.Release[:])
}

// countsProcessesApart reports whether RLIMIT_NPROC counts each user namespace by itself.
func countsProcessesApart(release string) bool {
	var major, minor int
	_, _ = fmt.Sscanf(release, "%d.%d", &major, &minor)
	return major > 5 || major == 5 && minor >= 14
}
