package course_test

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/ckalab/ckalab/internal/course"
	"github.com/ckalab/ckalab/internal/lab/wire"
	"github.com/ckalab/ckalab/lessons"
)

// inBash runs commands as a lab would, but in a directory with no cluster behind it.
func inBash(t *testing.T) func(context.Context, wire.Command) (wire.Output, error) {
	home := t.TempDir()
	return func(ctx context.Context, command wire.Command) (wire.Output, error) {
		var stdout, stderr bytes.Buffer
		bash := exec.CommandContext(ctx, "bash", "-c", "kubectl() { :; }\n"+command.Script)
		bash.Dir, bash.Stdin, bash.Stdout, bash.Stderr = home, bytes.NewReader(command.Stdin), &stdout, &stderr
		if err := bash.Run(); bash.ProcessState == nil {
			return wire.Output{}, err
		}
		return wire.Output{Stdout: stdout.String(), Stderr: stderr.String(), Status: bash.ProcessState.ExitCode()}, nil
	}
}

func block(script, expect string) string {
	if expect != "" {
		expect = "´´´expect\n" + expect + "\n´´´\n"
	}
	return "´´´sh run\n" + script + "\n´´´\n" + expect
}

func TestCheckHoldsBlocksToWhatTheyExpect(t *testing.T) {
	for name, c := range map[string]struct{ body, want string }{
		"spaces and dots match":     {block("echo 'a    (b) c d' >&2", "prints: [a (b) ... d]\nomits: [e]"), ""},
		"a match keeps to a line":   {block("echo a; echo d", "prints: [a ... d]"), `a.md:5: the block should print "a ... d"`},
		"what must be absent":       {block("true", "") + block("echo a", "omits: [a]"), `a.md:8: the block should not print "a"`},
		"any command may not fail":  {block("false\ntrue", ""), "failed with status 1"},
		"a failure that is wanted":  {block("echo no; false", "fails: true\nprints: ['no']"), ""},
		"a failure that is missing": {block("true", "fails: true"), "should fail, but succeeded"},
		"files are written":         {"´´´yaml file=d/f.yaml\na: $b\n´´´\n" + block("cat d/f.yaml", "prints: ['a: $b']"), ""},
		"shown blocks do not run":   {"´´´sh\nfalse\n´´´\n", ""},
		"a look is repeated":        {block("echo -n x >> tries; cat tries", "prints: [xx]\neventually: true"), ""},
		"one shell": {
			block("a='1 2'; export B=3; f() { echo \"$a $B\"; }; mkdir d; cd d", "") + block("true", "") + block("f; pwd", "prints: [1 2 3, /d]\nomits: [declare]"), "",
		},
	} {
		err := course.ProveLesson(t.Context(), lessonOf(t, header+c.body), inBash(t))
		if (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", name, err, c.want)
		}
	}
}

func TestCheckNamesWhatALessonLeavesBehind(t *testing.T) {
	const tidy = "---\ntitle: T\nsummary: S\ncleansUp: true\n---\n"
	if err := course.ProveLesson(t.Context(), lessonOf(t, tidy+block("touch a; rm a", "")), inBash(t)); err != nil {
		t.Error(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	run, calls := inBash(t), 0
	err := course.ProveLesson(ctx, lessonOf(t, tidy+block("touch litter", "")), func(ctx context.Context, command wire.Command) (wire.Output, error) {
		if calls++; calls == 3 {
			defer cancel() // one look at the end is enough
		}
		return run(ctx, command)
	})
	if err == nil || !strings.Contains(err.Error(), "At its end only:\n    litter") {
		t.Errorf("got %v", err)
	}
}

func TestADeadLabIsNotAFailureThatALessonExpects(t *testing.T) {
	dead := errors.New("the lab does not answer")
	err := course.ProveLesson(t.Context(), lessonOf(t, header+block("false", "fails: true")), func(context.Context, wire.Command) (wire.Output, error) {
		return wire.Output{Status: 1}, dead
	})
	if !errors.Is(err, dead) {
		t.Errorf("got %v", err)
	}
}

func TestTheEnvironmentStaysOffTheCommandLine(t *testing.T) {
	const private = "for-my-eyes-only"
	t.Setenv("PRIVATE", private)
	run := inBash(t)
	lesson := lessonOf(t, header+block("copy=$PRIVATE", "")+block("cat; echo $copy", "prints: ["+private+"]\nomits: [declare]"))
	err := course.ProveLesson(t.Context(), lesson, func(ctx context.Context, command wire.Command) (wire.Output, error) {
		if strings.Contains(command.Script, private) {
			t.Error("a script holds the value of a variable")
		}
		return run(ctx, command)
	})
	if err != nil {
		t.Error(err)
	}
}

// kubectl wait gives up after 30 seconds, which an overloaded machine can need.
func TestBuiltinLessonsWaitLongEnough(t *testing.T) {
	files, _ := fs.Glob(lessons.Files, "*/*.md")
	if len(files) == 0 {
		t.Fatal("there are no built-in lessons")
	}
	for _, file := range files {
		text, _ := fs.ReadFile(lessons.Files, file)
		for line := range strings.Lines(string(text)) {
			if strings.HasPrefix(line, "kubectl wait ") && !strings.Contains(line, "--timeout=") {
				t.Errorf("%s: give a --timeout to %s", file, line)
			}
		}
	}
}
