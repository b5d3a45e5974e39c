package lessons

import (
	"context"
	"fmt"
	"path"
	"regexp"
	"strings"
	"time"

	"github.com/ckalab/ckalab/internal/lab/wire"
	"github.com/ckalab/ckalab/internal/markdown"
)

const (
	blockTimeout  = 5 * time.Minute
	patience      = 2 * time.Minute
	retryInterval = time.Second
)

// A learner clicks every block into one shell, so each script ends by reporting its variables,
// functions and folder after stateMark, and the next begins with that report.
const (
	stateMark = "\x1e"
	keepState = `__known=" $(compgen -v | tr '\n' ' ') __known __name __status BASH_ARGC BASH_ARGV FUNCNAME PIPESTATUS "
trap '__status=$?; set +e; {
  printf "\036"
  for __name in $(compgen -v); do [[ $__known == *" $__name "* ]] || declare -p "$__name"; done
  export -p; declare -f; printf "cd %q\n" "$PWD"
} >&2; exit $__status' EXIT
`
)

// Check does what a learner would who clicked each of the lesson's blocks in order, and stops at
// the first that does not do what the lesson expects. run needs a new lab of the lesson's profile.
func Check(ctx context.Context, lesson *Lesson, run func(context.Context, wire.Command) (wire.Output, error)) error {
	shell := &shell{run: run}
	for _, block := range lesson.blocks {
		if err := shell.prove(ctx, block); err != nil {
			return fmt.Errorf("%s:%d: %w", lesson.File, block.Line, err)
		}
	}
	return nil
}

type shell struct {
	run   func(context.Context, wire.Command) (wire.Output, error)
	state string
}

func (s *shell) prove(ctx context.Context, block markdown.Block) error {
	ctx, cancel := context.WithTimeout(ctx, blockTimeout)
	defer cancel()
	for giveUp := time.Now().Add(patience); ; {
		output, err := s.click(ctx, block)
		if err != nil {
			return fmt.Errorf("running the block: %w", err)
		}
		unmet := unmet(block.Expect, output)
		if unmet == "" {
			return nil
		}
		failure := fmt.Errorf("the block %s.\n%s\nIt printed:\n%s", unmet, indent(block.Text), indent(output.Stdout+output.Stderr))
		if !block.Expect.Eventually || time.Now().After(giveUp) {
			return failure
		}
		select {
		case <-ctx.Done():
			return fmt.Errorf("%w: %w", ctx.Err(), failure)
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
	output, err := s.run(ctx, wire.Command{Script: keepState + s.state + options + block.Text})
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
