package check

import (
	"testing"
	"time"
)

func TestAnEvictionIsOnTimeHoweverLateTheJournalHearsOfTheTaint(t *testing.T) {
	at := func(seconds float64) time.Time { return time.Unix(0, int64(seconds*float64(time.Second))) }
	for name, c := range map[string]struct {
		heard, evicted float64
		want           bool
	}{
		"on time":                  {0.2, 15.3, true},
		"the taint is heard late":  {4, 15.3, true},
		"kubectl starts slowly":    {12, 27, true},
		"a little early":           {0.2, 14.9, false},
		"early after a slow start": {20, 20.1, false},
		"late":                     {0.2, 26, false},
	} {
		if got := isOnTime(span{earliest: at(0), latest: at(c.heard)}, at(c.evicted), 15*time.Second); got != c.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
