package exam

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
)

var shortPlan = Plan{Tasks: 2, Minutes: 10, PassMark: 30}

func TestStartsAtOnceBeginOneExam(t *testing.T) {
	onFakeTime(t, "and the others are told so", func(t *testing.T, h *harness) {
		var begun atomic.Int32
		var all sync.WaitGroup
		for range 8 {
			all.Go(func() {
				if err := h.Start(t.Context(), learner, shortPlan); err == nil {
					begun.Add(1)
				} else if !errors.Is(err, ErrRunning) {
					t.Error(err)
				}
			})
		}
		all.Wait()
		if begun.Load() != 1 {
			t.Errorf("%d exams began", begun.Load())
		}
	})
}

func TestASlowStart(t *testing.T) {
	onFakeTime(t, "holds up no other learner", func(t *testing.T, h *harness) {
		usual, loaded, failed := h.options.Workspace, make(chan struct{}), make(chan error)
		h.options.Workspace = func(ctx context.Context, id string) (Workspace, error) {
			if id == learner {
				return usual(ctx, id)
			}
			<-loaded
			return nil, context.DeadlineExceeded
		}
		go func() { failed <- h.Start(t.Context(), "slow", shortPlan) }()
		synctest.Wait()
		h.start(10)
		close(loaded)
		if err := <-failed; !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("the slow start gave %v", err)
		}
	})
}

func TestChangesAtOnce(t *testing.T) {
	onFakeTime(t, "leave the newest paper in the store", func(t *testing.T, h *harness) {
		h.start(10)
		var all sync.WaitGroup
		for i := range 16 {
			all.Go(func() {
				if err := h.Flag(learner, i%2, i%4 < 2); err != nil {
					t.Error(err)
				}
			})
		}
		all.Wait()
		stored, err := h.options.Store.RunningExams(t.Context())
		must(t, err)
		paper, err := ReadPaper(stored[0].Report)
		must(t, err)
		for i, task := range h.view().Tasks {
			if paper.Tasks[i].Flagged != task.Flagged {
				t.Errorf("the stored flag of task %d is out of date", i)
			}
		}
	})
}
