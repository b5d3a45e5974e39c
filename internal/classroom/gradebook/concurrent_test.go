package gradebook

import (
	"sync"
	"testing"
)

func TestReadersDuringAMergeCountEachAttemptOnce(t *testing.T) {
	c := newClass(t)
	from, into := c.enrol("Ada", "a", "b"), c.enrol("Ada L", "ab", "a", "")
	var all sync.WaitGroup
	for range 8 {
		all.Go(func() {
			row, err := c.RowOf(t.Context(), into.ID())
			if tries := len(row.tries[taint.ID]); err != nil || tries != 3 && tries != 5 {
				t.Errorf("a reader saw %d attempts (%v)", tries, err)
			}
		})
	}
	_, err := c.Merge(t.Context(), from.ID(), into.ID())
	all.Wait()
	must(t, err)
	row, err := c.RowOf(t.Context(), into.ID())
	must(t, err)
	same(t, len(row.tries[taint.ID]), 5)
}
