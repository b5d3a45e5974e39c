package containers

import (
	"errors"
	"os"

	"github.com/ckalab/ckalab/internal/cluster/embedded/isolate"
)

// streamEnds are our ends of a process's standard streams. A terminal is both stdin and stdout, and has no stderr.
type streamEnds struct{ stdin, stdout, stderr *os.File }

type starter func(isolate.Command) (*isolate.Process, error)

func startWithStreams(command isolate.Command, wantsInput bool, start starter) (process *isolate.Process, ours streamEnds, err error) {
	if command.Terminal {
		if process, err = start(command); err != nil {
			return nil, ours, err
		}
		return process, streamEnds{stdin: process.Terminal, stdout: process.Terminal}, nil
	}
	theirs, errs := make([]*os.File, 3), make([]error, 3)
	if wantsInput {
		theirs[0], ours.stdin, errs[0] = os.Pipe()
	} else {
		theirs[0], errs[0] = os.Open(os.DevNull)
	}
	ours.stdout, theirs[1], errs[1] = os.Pipe()
	ours.stderr, theirs[2], errs[2] = os.Pipe()
	defer closeAll(theirs...)
	if command.Files, err = theirs, errors.Join(errs...); err == nil {
		process, err = start(command)
	}
	if err != nil {
		ours.close()
	}
	return process, ours, err
}

func (e streamEnds) close() { closeAll(e.stdin, e.stdout, e.stderr) }

// closeAll skips those that are nil or closed.
func closeAll(files ...*os.File) {
	for _, file := range files {
		_ = file.Close()
	}
}
