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
