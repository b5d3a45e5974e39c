package course

import (
	"context"
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/ckalab/ckalab/internal/course/markdown"
	"github.com/ckalab/ckalab/internal/lab/wire"
)

const (
	blockTimeout  = 5 * time.Minute
	patience      = 2 * time.Minute
	retryInterval = time.Second
)

// A learner clicks every block into one shell, so each script ends by reporting its variables,
// functions and directory after stateMark, and the next begins with that report. It comes on standard
// input: it holds the user's environment, and anybody can read a command line.
const (
	stateMark = "\x1e"
	keepState = `__known=" $(compgen -v | tr '\n' ' ') __known __name __status BASH_ARGC BASH_ARGV FUNCNAME PIPESTATUS "
trap '__status=$?; set +e; {
  printf "\036"
  for __name in $(compgen -v); do [[ $__known == *" $__name "* ]] || declare -p "$__name"; done
  export -p; declare -f; printf "cd %q\n" "$PWD"
} >&2; exit $__status' EXIT
eval "$(cat)"
`
)

// inventory lists what a lesson that cleans up must leave as it was.
const inventory = `set -e
kubectl get nodes --no-headers -o custom-columns=:.metadata.name,:.spec.unschedulable,:.spec.taints,:.metadata.labels | tr -s ' '
kubectl get namespaces,all,poddisruptionbudgets -n default -o name
ls`

// ProveLesson does what a learner would who clicked each of the lesson's blocks in order, and stops at
// the first that does not do what the lesson expects. run needs a new lab of the lesson's profile.
func ProveLesson(ctx context.Context, lesson *Lesson, run func(context.Context, wire.Command) (wire.Output, error)) error {
	shell := &shell{run: run}
	// Before the inventory, since a lesson need not remove them.
	if script := lesson.Addons.Script(); script != "" {
		if err := shell.prove(ctx, markdown.Block{Text: script}); err != nil {
			return fmt.Errorf("%s: installing its add-ons: %w", lesson.File, err)
		}
	}
	var before []string
	if lesson.CleansUp {
		var err error
		if before, err = shell.inventory(ctx); err != nil {
			return err
		}
	}
	for _, block := range lesson.blocks {
		if err := shell.prove(ctx, block); err != nil {
			return fmt.Errorf("%s:%d: %w", lesson.File, block.Line, err)
		}
	}
	if lesson.CleansUp {
		if err := shell.proveTidy(ctx, before); err != nil {
			return fmt.Errorf("%s: %w", lesson.File, err)
		}
	}
	return nil
}

type shell struct {
	run   func(context.Context, wire.Command) (wire.Output, error)
	state string
}

func (s *shell) prove(ctx context.Context, block markdown.Block) error {
	return try(ctx, block.Expect.Eventually, func(ctx context.Context) (string, error) {
		output, err := s.click(ctx, block)
		if unmet := unmet(block.Expect, output); err == nil && unmet != "" {
			return fmt.Sprintf("the block %s.\n%s\nIt printed:\n%s", unmet, indent(block.Text), indent(output.Stdout+output.Stderr)), nil
		}
		return "", err
	})
}

func (s *shell) proveTidy(ctx context.Context, before []string) error {
	return try(ctx, true, func(ctx context.Context) (string, error) {
		after, err := s.inventory(ctx)
		if err != nil || slices.Equal(before, after) {
			return "", err
		}
		only := func(these, others []string) string {
			return indent(strings.Join(slices.DeleteFunc(slices.Clone(these), func(line string) bool { return slices.Contains(others, line) }), "\n"))
		}
		return fmt.Sprintf("the lesson does not clean up. At its start only:\n%s\nAt its end only:\n%s", only(before, after), only(after, before)), nil
	})
}

func (s *shell) inventory(ctx context.Context) ([]string, error) {
	output, err := s.run(ctx, wire.Command{Script: inventory, AsAdmin: true})
	if err == nil && output.Status != 0 {
		err = fmt.Errorf("listing what the lab holds: %s", output.Stderr)
	}
	return strings.Split(output.Stdout, "\n"), err
}

// try makes an attempt, which returns a complaint or nothing. If again is set, it is repeated for
// as long as it complains and patience lasts.
func try(ctx context.Context, again bool, attempt func(context.Context) (string, error)) error {
	ctx, cancel := context.WithTimeout(ctx, blockTimeout)
	defer cancel()
	for giveUp := time.Now().Add(patience); ; {
		complaint, err := attempt(ctx)
		if err != nil || complaint == "" {
			return err
		}
		if !again || time.Now().After(giveUp) {
			return errors.New(complaint)
		}
		select {
		case <-ctx.Done():
			return fmt.Errorf("%w: %s", ctx.Err(), complaint)
		case <-time.After(retryInterval):
		}
	}
}

func (s *shell) click(ctx context.Context, block markdown.Block) (wire.Output, error) {
	if block.Path != "" {
		script := fmt.Sprintf("mkdir -p %s && cat > %s", path.Dir(block.Path), block.Path) // the loader allows only plain names
		return s.run(ctx, wire.Command{Script: script, Stdin: []byte(block.Text)})
	}
	options := "set -e\n"
	if block.Expect.Fails {
		options = ""
	}
	output, err := s.run(ctx, wire.Command{Script: keepState + options + block.Text, Stdin: []byte(s.state)})
	if at := strings.LastIndex(output.Stderr, stateMark); at >= 0 {
		output.Stderr, s.state = output.Stderr[:at], output.Stderr[at+len(stateMark):]
	}
	return output, err
}

// unmet completes the sentence "the block …", or is empty if the output is as expected.
func unmet(expect markdown.Expect, output wire.Output) string {
	if expect.Fails && output.Status == 0 {
		return "should fail, but succeeded"
	}
	if !expect.Fails && output.Status != 0 {
		return fmt.Sprintf("failed with status %d", output.Status)
	}
	printed := output.Stdout + "\n" + output.Stderr
	for _, text := range expect.Prints {
		if !pattern(text).MatchString(printed) {
			return fmt.Sprintf("should print %q", text)
		}
	}
	for _, text := range expect.Omits {
		if pattern(text).MatchString(printed) {
			return fmt.Sprintf("should not print %q", text)
		}
	}
	return ""
}

// pattern matches text within one line, where a space stands for any spaces and ... for anything.
func pattern(text string) *regexp.Regexp {
	parts := strings.Split(text, "...")
	for i, part := range parts {
		parts[i] = strings.Join(strings.Fields(regexp.QuoteMeta(part)), `[ \t]+`)
	}
	return regexp.MustCompile(strings.Join(parts, ".*"))
}

func indent(text string) string {
	return "    " + strings.ReplaceAll(strings.TrimRight(text, "\n"), "\n", "\n    ")
}
