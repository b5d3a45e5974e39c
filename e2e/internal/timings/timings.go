// Package timings sums up the times that the benchmarks of many learners measure.
package timings

import (
	"fmt"
	"math"
	"slices"
	"sync"
	"time"
)

// A Series is the times that one kind of thing took.
type Series struct {
	mu  sync.Mutex
	all []time.Duration
}

// Add is safe for concurrent use.
func (s *Series) Add(took time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.all = append(s.all, took)
}

// Since adds the time since then.
func (s *Series) Since(began time.Time) { s.Add(time.Since(began)) }

// Count is how many were added.
func (s *Series) Count() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.all)
}

func (s *Series) String() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.all) == 0 {
		return "none"
	}
	slices.Sort(s.all)
	at := func(share float64) time.Duration {
		return s.all[int(math.Ceil(share*float64(len(s.all))))-1].Round(100 * time.Microsecond)
	}
	return fmt.Sprintf("p95 %s (median %s, longest %s, of %d)", at(0.95), at(0.5), at(1), len(s.all))
}
