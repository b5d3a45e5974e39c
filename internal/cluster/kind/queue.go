package kind

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"time"
)

const (
	// creationsAtOnce is as many as kind makes side by side without timing out.
	creationsAtOnce = 2
	queueInterval   = 250 * time.Millisecond
)

// A queue is a directory of numbered tickets. A ticket counts while its process holds it locked, so a
// lab that is killed keeps nobody waiting.
type queue string

// await returns when it is the caller's turn, which lasts until the ticket is released.
// It reports each new place in the queue; 1 is next.
func (q queue) await(ctx context.Context, report func(place int)) (*lock, error) {
	var ticket *lock
	for reported := 0; ; {
		ahead, err := q.look(ctx, &ticket)
		place := ahead - creationsAtOnce + 1
		if err == nil && place < 1 {
			return ticket, nil
		}
		if err == nil {
			if place != reported {
				reported = place
				report(place)
			}
			err = pause(ctx, queueInterval)
		}
		if err != nil {
			if ticket != nil {
				ticket.release()
			}
			return nil, fmt.Errorf("waiting for a turn to make the cluster: %w", err)
		}
	}
}

// look counts the live tickets before ours, and takes ours if we have none.
func (q queue) look(ctx context.Context, ticket **lock) (ahead int, err error) {
	looking, err := awaitLock(ctx, string(q)+".lock", func() {})
	if err != nil {
		return 0, err
	}
	defer looking.release()
	entries, err := os.ReadDir(string(q))
	if err != nil {
		return 0, err
	}
	last := 0
	for _, entry := range entries {
		path := filepath.Join(string(q), entry.Name())
		if *ticket != nil && path == (*ticket).file.Path() {
			return ahead, nil
		}
		abandoned, err := tryLock(path)
		if err != nil {
			return 0, err
		}
		if abandoned != nil {
			abandoned.release()
			continue
		}
		ahead++
		last, _ = strconv.Atoi(entry.Name())
	}
	*ticket, err = awaitLock(ctx, filepath.Join(string(q), fmt.Sprintf("%09d", last+1)), func() {})
	return ahead, err
}
