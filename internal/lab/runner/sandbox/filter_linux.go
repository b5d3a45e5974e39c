package sandbox

import "github.com/ckalab/ckalab/internal/confine"

// systemCallFilter is the seccomp program of every process in a sandbox.
func systemCallFilter() ([]byte, error) {
	program, err := confine.Filter(confine.NotInAClass)
	if err != nil {
		return nil, &Unavailable{Cause: err.Error(), Fix: "Use an amd64 or arm64 machine."}
	}
	return program, nil
}
