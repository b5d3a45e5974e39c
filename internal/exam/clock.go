package exam

import "time"

const (
	// beat is how often a running clock is stored. A crash gives back the time since the last one.
	beat = 5 * time.Second
	// longestStep is the most that is charged between two beats: after that, the server had stalled.
	longestStep = 3 * beat
)

// A clock counts only the time in which the learner could work. It has no deadline, so nothing has
// to notice a fault for its time to be given back.
type clock struct {
	used, limit time.Duration
	// since is the last beat, or zero while the clock is stopped.
	since time.Time
}

func (c *clock) running() bool { return !c.since.IsZero() }

func (c *clock) usedAt(now time.Time) time.Duration {
	if !c.running() {
		return c.used
	}
	// The limit can fall below what is used, if extra time is taken away.
	return max(c.used, min(c.limit, c.used+min(now.Sub(c.since), longestStep)))
}

func (c *clock) leftAt(now time.Time) time.Duration { return max(0, c.limit-c.usedAt(now)) }

// run starts the clock, or takes a beat.
func (c *clock) run(now time.Time) { c.used, c.since = c.usedAt(now), now }

func (c *clock) stop(now time.Time) { c.used, c.since = c.usedAt(now), time.Time{} }
