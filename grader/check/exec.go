package check

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/ckalab/ckalab/grader/podexec"
)

// Exec holds when a command, in each of some ready Pods or on a node, ends with a status and prints some texts.
type Exec struct {
	Of Ref `json:"of,omitempty"`
	// Node stands in place of Of. The command runs as root on that machine.
	Node string `json:"node,omitempty"`
	// Container is the one that kubectl exec would choose, unless given.
	Container string `json:"container,omitempty"`
	// Command is a program and its arguments, with no shell. It may run many times, so it must change nothing.
	Command []string `json:"command"`
	// Status is 0 unless given.
	Status int `json:"status,omitempty"`
	// Prints must all be in its output or its errors, and none of Omits may.
	Prints []string `json:"prints,omitempty"`
	Omits  []string `json:"omits,omitempty"`
}

// Validate reports what is wrong with the assertion.
func (want Exec) Validate() error {
	switch {
	case len(want.Command) == 0 || want.Command[0] == "":
		return errors.New("command needs a program, as in [cat, /etc/hostname]")
	case want.Status > 255:
		return errors.New("status must be from 0 to 255")
	case slices.Contains(want.Prints, "") || slices.Contains(want.Omits, ""):
		return errors.New("an empty text would match any output")
	case (want.Of == "") == (want.Node == ""):
		return errors.New("exec takes either of or node")
	case want.Node != "" && (want.Container != "" || want.Status == 255):
		return errors.New("a command on a node has no container, and the status 255 is ssh's own")
	case want.Node != "":
		return nil
	}
	return want.Of.needLastingPods()
}

func (want Exec) needs() Needs {
	onNode := want.Node != ""
	return Needs{RealContainers: !onNode, NodeShell: onNode, withoutAPI: onNode}
}

func (want Exec) evaluate(v *view) error {
	if want.Node != "" {
		return want.holdsOnNode(v)
	}
	pods, err := v.readyPods(want.Of)
	if err != nil {
		return err
	}
	for _, pod := range pods {
		in, err := v.containerOf(pod, want.Container)
		if err == nil {
			err = want.holdsIn(v, in)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (want Exec) holdsIn(v *view, in container) error {
	command := shellWords(want.Command)
	look := in.kubectlExec() + " " + command
	output, err := v.run(in, want.Command...)
	switch {
	case errors.Is(err, errNoProgram):
		return missed(describePod(in.pod), "%s cannot run `%s`: it has no such program, or may not run it.", capital(in.String()), want.Command[0])
	case errors.Is(err, errTimedOut):
		return missed(look, "In %s, `%s` did not end within %.0f seconds.", in, command, commandTimeout.Seconds())
	case err != nil:
		return err
	}
	unmet, isSure := want.unmet(output)
	switch {
	case !isSure:
		return unknown(fmt.Sprintf("In %s, `%s` printed more than the grader reads. This is not a failed attempt.", in, command))
	case unmet == "":
		return nil
	}
	if err := v.mountsAreCurrent(in); err != nil {
		return err
	}
	return v.allowStart(missed(look, "In %s, `%s` %s. It printed %s.", in, command, unmet, quoted(output.Stdout+output.Stderr)), in.started)
}

// unmet completes the sentence "the command …", or is empty if the output is as wanted. It is not
// sure if the part that was cut off could change that.
func (want Exec) unmet(output podexec.Output) (_ string, isSure bool) {
	if output.Status != want.Status {
		return fmt.Sprintf("ended with status %d, not %d", output.Status, want.Status), true
	}
	printed := func(text string) bool {
		return strings.Contains(output.Stdout, text) || strings.Contains(output.Stderr, text)
	}
	if at := slices.IndexFunc(want.Omits, printed); at >= 0 {
		return fmt.Sprintf("should not print %q", want.Omits[at]), true
	}
	for _, text := range want.Prints {
		if !printed(text) {
			return fmt.Sprintf("should print %q", text), !output.Cut
		}
	}
	return "", !output.Cut || len(want.Omits) == 0
}

func shellWords(words []string) string {
	line := make([]string, len(words))
	for i, word := range words {
		line[i], _ = syntax.Quote(word, syntax.LangBash) // fails only on NUL, which loading refuses
	}
	return strings.Join(line, " ")
}

// quoted puts what a program printed on one short line.
func quoted(text string) string {
	if text = strings.Join(strings.Fields(text), " "); text == "" {
		return "nothing"
	}
	return fmt.Sprintf("%q", brief(text))
}
