//go:build !linux

package embedded

import (
	"errors"
	"os"

	"github.com/ckalab/ckalab/internal/cluster"
)

func launchSupervisor(string, cluster.Spec, *Host, ...*os.File) (*supervisorProcess, error) {
	return nil, errors.New("only Linux has namespaces")
}

// reservePort leaves the choice to the listener, which here never stops listening.
func reservePort() (port int, release func(), err error) { return 0, func() {}, nil }
