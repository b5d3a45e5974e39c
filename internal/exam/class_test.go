package exam

import (
	"errors"
	"strings"
	"testing"
	"time"
)

func TestLessExtraTimeEndsNoExam(t *testing.T) {
	onFakeTime(t, "in the extra time", func(t *testing.T, h *harness) {
		ctx := t.Context()
		id, err := h.Set(ctx, "Final", Plan{Tasks: 1, Minutes: 1, PassMark: 66})
		must(t, err)
		must(t, h.SetExtraTime(ctx, id, learner, 10))
		must(t, h.StartClassExam(ctx, learner, id))
		h.await(Working)
		time.Sleep(210 * time.Second)
		for _, minutes := range []int{0, 3} {
			if err := h.SetExtraTime(ctx, id, learner, minutes); !errors.As(err, new(Refusal)) || !strings.Contains(err.Error(), "at least 4 min") {
				t.Fatalf("%d extra minutes gave %v", minutes, err)
			}
		}
		must(t, h.SetExtraTime(ctx, id, learner, 4))
		if result, _ := h.result(); result.Used != 5*time.Minute {
			t.Errorf("the exam took %v", result.Used)
		}
	})
}
