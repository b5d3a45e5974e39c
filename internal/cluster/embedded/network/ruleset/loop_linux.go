package ruleset

import (
	"context"
	"log/slog"
	"time"
)

const retryAfter = time.Second

// A Loop applies rules whenever it is woken. Changes that come while it works are applied together.
type Loop struct{ woken chan struct{} }

// NewLoop makes a Loop that is already woken.
func NewLoop() *Loop {
	loop := &Loop{woken: make(chan struct{}, 1)}
	loop.Wake()
	return loop
}

// Wake says that something has changed. It never blocks.
func (l *Loop) Wake() {
	select {
	case l.woken <- struct{}{}:
	default:
	}
}

// Run calls apply after each Wake, and again after an error, until the context ends.
func (l *Loop) Run(ctx context.Context, apply func() error) {
	var retry <-chan time.Time
	for {
		select {
		case <-ctx.Done():
			return
		case <-l.woken:
		case <-retry:
		}
		retry = nil
		if err := apply(); err != nil {
			slog.ErrorContext(ctx, "applying the network's rules", "error", err)
			retry = time.After(retryAfter)
		}
	}
}
