package load

import (
	"context"
	"errors"
	"regexp"
	"time"

	"github.com/ckalab/ckalab/internal/browsertest"
)

const (
	// typedKeys of each command are typed, at a quick typist's pace. The rest is pasted.
	typedKeys = 40
	keyPause  = 120 * time.Millisecond
)

var prompt = regexp.MustCompile(`[$#] $`)

// enter runs a command at the prompt, and notes how long each typed key took to show.
func (l *learner) enter(ctx context.Context, shell *browsertest.Terminal, command string) error {
	for _, key := range command[:typedKeys] {
		time.Sleep(keyPause)
		pressed := time.Now()
		if err := shell.Type(ctx, string(key), func(output []byte) bool { return len(output) > 0 }); err != nil {
			return err
		}
		l.figures.echo.Since(pressed)
	}
	ran := shell.Run(ctx, command[typedKeys:])
	if ran != nil && !errors.Is(ran, browsertest.ErrCommandFailed) {
		return ran
	}
	// A late prompt would pass for the echo of the next command's first key.
	if err := shell.Await(ctx, prompt.Match); err != nil {
		return err
	}
	return ran
}
