package kind

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
)

const queueEnv = "CKALAB_TEST_QUEUE"

// TestMain lets this binary be a lab that queues, and keeps its turn until its input ends.
func TestMain(m *testing.M) {
	dir := os.Getenv(queueEnv)
	if dir == "" {
		os.Exit(m.Run())
	}
	ticket, err := queue(dir).await(context.Background(), func(place int) { fmt.Println("place", place) })
	if err != nil {
		fmt.Println(err)
		os.Exit(1)
	}
	fmt.Println("turn")
	_, _ = io.Copy(io.Discard, os.Stdin)
	ticket.release()
}

func newQueue(t *testing.T) queue {
	dir := filepath.Join(t.TempDir(), "queue")
	must(t, os.Mkdir(dir, 0o700))
	return queue(dir)
}

type queuer struct {
	t       *testing.T
	process *exec.Cmd
	input   io.Closer
	lines   *bufio.Scanner
}

func join(t *testing.T, q queue) *queuer {
	self, err := os.Executable()
	must(t, err)
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	process := exec.CommandContext(ctx, self)
	process.Env = append(os.Environ(), queueEnv+"="+string(q))
	input, err := process.StdinPipe()
	must(t, err)
	output, err := process.StdoutPipe()
	must(t, err)
	must(t, process.Start())
	t.Cleanup(func() { cancel(); _ = process.Wait() })
	return &queuer{t: t, process: process, input: input, lines: bufio.NewScanner(output)}
}

func (q *queuer) says(want string) *queuer {
	q.t.Helper()
	if q.lines.Scan(); q.lines.Text() != want {
		q.t.Fatalf("got %q, want %q", q.lines.Text(), want)
	}
	return q
}

func TestProcessesTakeTurnsInOrderAndTheDeadLoseTheirs(t *testing.T) {
	q := newQueue(t)
	first, second := join(t, q).says("turn"), join(t, q).says("turn")
	third, fourth, fifth := join(t, q).says("place 1"), join(t, q).says("place 2"), join(t, q).says("place 3")

	must(t, second.input.Close())
	third.says("turn")
	fourth.says("place 1")
	fifth.says("place 2")

	must(t, fourth.process.Process.Kill())
	fifth.says("place 1")
	sixth := join(t, q).says("place 2")

	must(t, first.process.Process.Kill())
	fifth.says("turn")
	sixth.says("place 1")
}

func TestACancelledWaitGivesUpItsPlace(t *testing.T) {
	q := newQueue(t)
	join(t, q).says("turn")
	join(t, q).says("turn")
	ctx, cancel := context.WithCancel(t.Context())
	if _, err := q.await(ctx, func(int) { cancel() }); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	join(t, q).says("place 1")
}

func TestAClassThatArrivesAtOnceNeverExceedsTheLimit(t *testing.T) {
	q := newQueue(t)
	var (
		class  sync.WaitGroup
		making atomic.Int32
	)
	for range 12 {
		class.Go(func() {
			ticket, err := q.await(t.Context(), func(int) {})
			if err != nil {
				t.Error(err)
				return
			}
			defer ticket.release()
			if now := making.Add(1); now > creationsAtOnce {
				t.Errorf("%d at once", now)
			}
			_ = pause(t.Context(), queueInterval/2)
			making.Add(-1)
		})
	}
	class.Wait()
}
