package isolate

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/ckalab/ckalab/internal/confine"
)

// Namespaces are those that several processes share: a node's, or a Pod's.
type Namespaces struct {
	Network, HostName, IPC *os.File
	// Processes is the process whose process namespace is joined. With none, each gets its own.
	Processes *Process
	// InOnePod lets a command with the same ids as Processes look at its files and environment under /proc.
	InOnePod bool
}

// NewNamespaces makes host name and IPC namespaces to go with a network, and applies kernel settings to them.
func NewNamespaces(network *os.File, hostName string, settings map[string]string) (Namespaces, error) {
	made := Namespaces{Network: network}
	err := confine.OnOwnThread(func() (err error) {
		err = errors.Join(unix.Setns(int(network.Fd()), unix.CLONE_NEWNET), unix.Unshare(unix.CLONE_NEWUTS|unix.CLONE_NEWIPC))
		if err != nil {
			return fmt.Errorf("making namespaces: %w", err)
		}
		if err := unix.Sethostname([]byte(hostName)); err != nil {
			return fmt.Errorf("setting the host name: %w", err)
		}
		for name, value := range settings {
			if err := applySetting(name, value); err != nil {
				return err
			}
		}
		if made.HostName, err = os.Open("/proc/thread-self/ns/uts"); err == nil {
			made.IPC, err = os.Open("/proc/thread-self/ns/ipc")
		}
		return err
	})
	return made, err
}

func applySetting(name, value string) error {
	for _, prefix := range []string{"net.", "kernel.shm", "kernel.msg", "kernel.sem", "fs.mqueue."} {
		if strings.HasPrefix(name, prefix) {
			return os.WriteFile("/proc/sys/"+strings.ReplaceAll(name, ".", "/"), []byte(value), 0)
		}
	}
	return fmt.Errorf("sysctl %q is not in a namespace of the Pod's", name)
}

// Close releases the namespaces that NewNamespaces made.
func (n Namespaces) Close() {
	_ = n.HostName.Close()
	_ = n.IPC.Close()
}
