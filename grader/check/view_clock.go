package check

import (
	"net/http"
	"sync"
	"time"
)

// A clusterClock relates the times in a cluster's objects to ours. The two may be minutes apart: the
// virtual machine that runs kind stands still while a laptop sleeps.
type clusterClock struct {
	mu     sync.Mutex
	behind time.Duration
}

func (c *clusterClock) lag() time.Duration {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.behind
}

// now has no monotonic reading, which a change of the lag would make wrong.
func (c *clusterClock) now() time.Time { return time.Now().Round(0).Add(-c.lag()) }

// ours gives a time of the cluster's by our clock.
func (c *clusterClock) ours(at time.Time) time.Time { return at.Add(c.lag()) }

func (c *clusterClock) since(at time.Time) time.Duration { return c.now().Sub(at) }

// follow corrects the lag by as little as each reply's Date demands, so it stays 0 where the clock is shared.
func (c *clusterClock) follow(next http.RoundTripper) http.RoundTripper {
	return clockReader{c, next}
}

type clockReader struct {
	clock *clusterClock
	next  http.RoundTripper
}

func (r clockReader) RoundTrip(request *http.Request) (*http.Response, error) {
	sent := time.Now()
	reply, err := r.next.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	if date, err := http.ParseTime(reply.Header.Get("Date")); err == nil {
		least, most := sent.Sub(date)-time.Second, time.Since(date) // a Date is in whole seconds
		r.clock.mu.Lock()
		defer r.clock.mu.Unlock()
		r.clock.behind = min(max(r.clock.behind, least), most)
	}
	return reply, nil
}

// WrappedRoundTripper lets client-go find the transport's dialer and TLS settings.
func (r clockReader) WrappedRoundTripper() http.RoundTripper { return r.next }
