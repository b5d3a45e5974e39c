package check

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/ckalab/ckalab/grader/podexec"
	"github.com/ckalab/ckalab/plain"
)

const (
	// began is printed first, to tell a command's own failure from a failure to log in.
	began = "ckalab-began\n"
	// The system's programs come first, so that one which the learner has put in /usr/local cannot answer for them.
	onNodePrelude = "PATH=/usr/sbin:/usr/bin:/sbin:/bin:$PATH; echo ckalab-began; "

	statusCannotRun, statusNoProgram, statusTimedOut = 126, 127, 124
)

// runOnNode runs a script as a node's root. The error is a verdict.
func (v *view) runOnNode(node, script string) (podexec.Output, error) {
	if v.RunOnNode == nil {
		return podexec.Output{}, unknown("This check looks at the machine " + node + ", which can be done only in a lab.")
	}
	ctx, cancel := context.WithTimeout(v.ctx, 3*commandTimeout)
	defer cancel()
	output, err := v.RunOnNode(ctx, node, onNodePrelude+script)
	var loggedIn bool
	switch output.Stdout, loggedIn = strings.CutPrefix(output.Stdout, began); {
	case errors.Is(err, fs.ErrNotExist):
		return output, faultOfExercise(fmt.Errorf("the profile has no node %s", node))
	case err == nil && loggedIn && output.Status != 255:
		return output, nil
	case err == nil:
		err = errors.New(quoted(output.Stderr))
	}
	return output, unknown(fmt.Sprintf("The grader could not run a command on %s (%s). This is not a failed attempt: check again.", node, brief(plain.Error(err))))
}

func (want Exec) holdsOnNode(v *view) error {
	command := shellWords(want.Command)
	look := fmt.Sprintf("ssh %s %s", want.Node, shellWords([]string{command}))
	output, err := v.runOnNode(want.Node, fmt.Sprintf("timeout -k 1 %.0f %s", commandTimeout.Seconds(), command))
	if err != nil {
		return err
	}
	unmet, isSure := want.unmet(output)
	switch {
	case !isSure:
		return unknown(fmt.Sprintf("On %s, `%s` printed more than the grader reads. This is not a failed attempt.", want.Node, command))
	case unmet == "":
		return nil
	case output.Status == statusTimedOut:
		return unknown(fmt.Sprintf("On %s, `%s` did not end within %.0f seconds. This is not a failed attempt: check again.", want.Node, command, commandTimeout.Seconds()))
	case output.Status == statusCannotRun || output.Status == statusNoProgram:
		return missed(look, "%s cannot run `%s`: it has no such program, or may not run it.", want.Node, want.Command[0])
	}
	// A service that has just been started may need a moment.
	return missed(look, "On %s, `%s` %s. It printed %s.", want.Node, command, unmet, quoted(output.Stdout+output.Stderr)).unlessBy(v.started.Add(reactionTime))
}

func (v *view) readOnNode(node, path string) (string, error) {
	const absent, irregular = 70, 71
	file := shellWords([]string{path})
	output, err := v.runOnNode(node, fmt.Sprintf("[ -e %[1]s ] || exit %[2]d; [ -f %[1]s ] || exit %[3]d; head -c %[4]d %[1]s", file, absent, irregular, largestAnswer+1))
	look := fmt.Sprintf("ssh %s ls -l %s", node, file)
	switch {
	case err != nil:
		return "", err
	case output.Status == absent:
		return "", missed(look, "There is no file %s on %s.", path, node)
	case output.Status == irregular:
		return "", missed(look, "%s on %s is not a regular file.", path, node)
	case output.Status != 0:
		return "", missed(look, "%s on %s cannot be read: %s.", path, node, quoted(output.Stderr))
	case len(output.Stdout) > largestAnswer:
		return "", missed(look, "%s on %s is larger than %d KiB, which no answer is.", path, node, largestAnswer>>10)
	}
	return decodeText([]byte(output.Stdout))
}

const largestAnswer = 256 << 10
