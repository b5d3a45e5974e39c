package sandbox

import (
	"cmp"
	"fmt"
	"strings"
	"sync"
	"time"
)

const (
	watchInterval = 2 * time.Second
	lastWords     = 200 * time.Millisecond
	// roundsBetweenWalks is how long the files go unmeasured while their disk is not filling.
	roundsBetweenWalks = 30
	// A lab is busy in a round in which its commands have this share of a processor, in per cent.
	busyShare = 50
	// busyRounds in a row are more than a set-up or a learner's commands take.
	busyRounds = 8
	// tidyingShare is the part of the disk limit by which a full lab may grow while it is tidied.
	tidyingShare = 8
	// firstRounds cover a lab's start and its first shell's.
	firstRounds = 30
)

// A watcher stops a lab that passes a limit.
type watcher struct {
	box    *box
	files  folders
	limits Limits

	mu      sync.Mutex
	timer   *time.Timer
	stopped bool
	cause   error
	// used is the size of the files at the last walk, and ceiling the most that they may reach.
	used, ceiling int64
	// freeBytes and freeInodes were the disk's at that walk.
	freeBytes, freeInodes int64
	rounds, sinceWalk     int
	ticks                 int64
	busyFor               int
}

func watch(b *box, files folders, limits Limits, used int64) *watcher {
	w := &watcher{box: b, files: files, limits: limits, used: used, ceiling: max(limits.Disk, used+limits.Disk/tidyingShare)}
	w.freeBytes, w.freeInodes = files.room()
	w.mu.Lock()
	defer w.mu.Unlock()
	w.timer = time.AfterFunc(watchInterval, w.round)
	return w
}

func (w *watcher) round() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.stopped || w.cause != nil {
		return
	}
	w.rounds++
	now := w.box.usage()
	if w.cause = w.judge(now); w.cause != nil {
		w.box.kill()
		return
	}
	w.shareProcessors(now.ticks)
	w.timer.Reset(watchInterval)
}

// judge returns the limit that the lab is past, if any.
func (w *watcher) judge(now usage) error {
	switch {
	case now.threads > w.limits.Processes:
		return w.limits.processError()
	case now.memory > w.limits.Memory:
		return w.limits.memoryError()
	case w.diskIsFull():
		return w.limits.diskError()
	}
	return nil
}

// diskIsFull walks the files only now and then, or when the whole disk has lost as much free space as
// this lab had left.
func (w *watcher) diskIsFull() bool {
	bytes, inodes := w.files.room()
	w.sinceWalk++
	if lost := max(w.freeBytes-bytes, w.freeInodes-inodes); w.used+lost <= w.ceiling && w.sinceWalk < roundsBetweenWalks {
		return false
	}
	used, err := w.files.measure(w.ceiling)
	if err != nil {
		return false
	}
	w.used, w.freeBytes, w.freeInodes, w.sinceWalk = used+w.box.deletedFiles(), bytes, inodes, 0
	full := w.used > w.ceiling
	w.ceiling = max(w.limits.Disk, min(w.ceiling, w.used+w.limits.Disk/tidyingShare))
	return full
}

func (w *watcher) shareProcessors(ticks int64) {
	busy := ticks-w.ticks >= busyShare*int64(watchInterval/time.Second)
	if w.ticks = ticks; !busy {
		w.busyFor = 0
	} else if w.busyFor++; w.busyFor >= busyRounds {
		w.box.demoteBusy()
	}
}

// explain puts the cause in place of its symptom. A cluster can die of a limit between two rounds.
func (w *watcher) explain(symptom error) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.cause == nil && !w.stopped {
		w.sinceWalk = roundsBetweenWalks
		w.cause = w.judge(w.box.usage())
		// The agent's last error output may not have arrived yet.
		select {
		case <-w.box.exited:
		case <-time.After(lastWords):
		}
	}
	said := strings.TrimSpace(w.box.complaints.String())
	if w.cause == nil && (strings.Contains(said, "failed to create new OS thread") || strings.Contains(said, "pthread_create failed")) {
		w.cause = w.limits.processError() // the limit killed the agent, so its threads can no longer be counted
	}
	if w.cause != nil || said == "" {
		return cmp.Or(w.cause, symptom)
	}
	firstLine, _, _ := strings.Cut(said, "\n")
	return fmt.Errorf("%w (%s)", symptom, firstLine)
}

// stop reports whether the lab passed a limit in its first minute.
func (w *watcher) stop() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.stopped = true
	w.timer.Stop()
	return w.cause != nil && w.rounds <= firstRounds
}
