package crowd

import (
	"fmt"
	"math"
	"slices"
	"sync"
	"time"
)

// Timings are the times that one kind of thing took.
type Timings struct {
	mu  sync.Mutex
	all []time.Duration
}

// Add is safe for concurrent use.
func (t *Timings) Add(took time.Duration) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.all = append(t.all, took)
}

// Since adds the time since then.
func (t *Timings) Since(began time.Time) { t.Add(time.Since(began)) }

// Count is how many were added.
func (t *Timings) Count() int {
	t.mu.Lock()
	defer t.mu.Unlock()
	return len(t.all)
}

func (t *Timings) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	if len(t.all) == 0 {
		return "none"
	}
	slices.Sort(t.all)
	at := func(share float64) time.Duration {
		return t.all[int(math.Ceil(share*float64(len(t.all))))-1].Round(100 * time.Microsecond)
	}
	return fmt.Sprintf("p95 %s (median %s, longest %s, of %d)", at(0.95), at(0.5), at(1), len(t.all))
}
