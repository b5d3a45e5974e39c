//go:build !linux

package sandbox

import (
	"context"
	"fmt"
	"runtime"

	"github.com/ckalab/ckalab/internal/cluster"
	"github.com/ckalab/ckalab/internal/lab"
	"github.com/ckalab/ckalab/internal/lab/wire"
)

var errNotLinux = &Unavailable{
	Cause: fmt.Sprintf("it needs Linux, and this is %s", runtime.GOOS),
	Fix:   "Run ckalab on a Linux machine, or in a Linux virtual machine.",
}

// Start implements lab.Runner.
func (*Runner) Start(context.Context, wire.Spec, func(string)) (*lab.Lab, error) {
	return nil, errNotLinux
}

// Check says that this system has no sandbox.
func (*Runner) Check(context.Context) ([]cluster.Finding, error) { return nil, errNotLinux }

// Measure says that this system cannot measure a lab's directories.
func Measure(int64, ...string) (int64, error) { return 0, errNotLinux }

// TryReal says that it cannot run here.
func (*Runner) TryReal(context.Context) *cluster.NoRealContainers {
	return &cluster.NoRealContainers{Cause: "they need Linux's namespaces", Fix: "Use Linux."}
}
