// Package desk holds a learner's one live lab: it starts, replaces and resumes it, records its
// grades, and gives up no work in progress without consent. It knows nothing of pages.
package desk

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"time"

	"github.com/ckalab/ckalab/internal/cluster"
	"github.com/ckalab/ckalab/internal/course"
	"github.com/ckalab/ckalab/internal/lab"
	"github.com/ckalab/ckalab/internal/store"
)

const (
	defaultStartLimit = 3 * time.Minute
	// Real containers may first need their images.
	containerStartLimit = 20 * time.Minute
)

var (
	// ErrWorkInProgress says that the learner must first agree to give up the live lab.
	ErrWorkInProgress = errors.New("your lab holds work in progress")
	// ErrNotReady says that no lab is running.
	ErrNotReady = errors.New("the lab is not running: wait for it to start, or press Retry")
	// ErrOtherWork says that the live lab is for something else.
	ErrOtherWork = errors.New("your lab is not set up for this exercise: start the exercise first")
)

// Options are what a desk is made from.
type Options struct {
	Runner   lab.Runner
	Provider cluster.Provider
	Course   *course.Course
	Learner  *store.Learner
	// ID is the same for each lab of this learner. See wire.Spec.
	ID string
	// Home is the learner's home folder, and Labs the folder in which labs keep their state.
	Home, Labs string
	// StartLimit is how long a lab may take to start. Zero chooses one that suits the provider.
	StartLimit time.Duration
}

// A Desk is a learner's live lab. Its methods are safe for concurrent use.
type Desk struct {
	options Options

	mu      sync.Mutex
	state   State
	changed chan struct{}
	current *run
}

// New returns an idle desk.
func New(options Options) *Desk {
	limit := containerStartLimit
	if cluster.Require(options.Provider, cluster.RealContainers) != nil {
		limit = defaultStartLimit
	}
	options.StartLimit = cmp.Or(options.StartLimit, limit)
	return &Desk{options: options, state: State{Phase: Idle}, changed: make(chan struct{})}
}

// Start begins the first lab and returns at once. It takes back the last lab if the learner had
// used it, and otherwise makes a new one for the same work.
func (d *Desk) Start(ctx context.Context) error {
	last, err := d.options.Learner.Lab(ctx)
	if err != nil {
		return err
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if last.ID == "" || last.Use == store.Untouched {
		d.beginFresh(workOf(last))
	} else {
		d.begin(last, true)
	}
	return nil
}

// Open makes the live lab one for this work, unless it is already. If that would discard work in
// progress, discard must be the State.Lab that the learner agreed to give up.
func (d *Desk) Open(work Work, discard string) error {
	if err := d.Supports(work); err != nil {
		return err
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.state.Work == work && d.state.Phase != Idle {
		return nil
	}
	return d.replace(work, discard)
}

// Reset gives the same work a new cluster. discard is as for Open.
func (d *Desk) Reset(discard string) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.replace(d.state.Work, discard)
}

// Retry starts a failed lab again. If the learner had used it, it is resumed with their work.
func (d *Desk) Retry() {
	d.mu.Lock()
	defer d.mu.Unlock()
	switch {
	case d.state.Phase != Failed:
	case d.state.Use == store.Untouched:
		d.beginFresh(d.state.Work)
	default:
		d.begin(d.record(), true)
	}
}

// Lab returns the running lab, for looking at. Whoever changes it for the learner calls Touch.
func (d *Desk) Lab() (*lab.Lab, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.state.Phase != Ready {
		return nil, ErrNotReady
	}
	return d.current.workspace.Lab, nil
}

// Touch records that the learner is doing something in a lab, which then holds work in progress.
func (d *Desk) Touch(touched *lab.Lab) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.state.Phase == Ready && d.current.workspace.Lab == touched && d.state.Use != store.InProgress {
		d.state.Use = store.InProgress
		d.save()
	}
}

// Close ends the lab's processes, and keeps what the next Start needs to take it back.
func (d *Desk) Close() {
	d.mu.Lock()
	last := d.current
	d.current = nil
	d.state.Phase = Idle
	d.announce()
	d.mu.Unlock()
	if last != nil {
		last.stop()
		<-last.done
	}
}

func (d *Desk) replace(work Work, discard string) error {
	if d.state.Phase == Idle {
		return ErrNotReady
	}
	if d.state.Use == store.InProgress && discard != d.state.Lab {
		return ErrWorkInProgress
	}
	d.beginFresh(work)
	return nil
}

func (d *Desk) beginFresh(work Work) {
	// The course may have changed since the work was chosen.
	if work == (Work{}) || d.Supports(work) != nil {
		work = ForLessons("")
	}
	d.begin(store.Lab{
		ID: newLabID(), Provider: d.options.Provider.Name(), Use: store.Untouched,
		Profile: work.Profile, Exercise: work.Exercise, Variant: work.Variant,
	}, false)
}

func (d *Desk) record() store.Lab {
	work := d.state.Work
	return store.Lab{
		ID: d.state.Lab, Provider: d.current.record.Provider, Use: d.state.Use,
		Profile: work.Profile, Exercise: work.Exercise, Variant: work.Variant,
	}
}

func workOf(record store.Lab) Work {
	return Work{Profile: record.Profile, Exercise: record.Exercise, Variant: record.Variant}
}

// save stores the lab's record and announces the state. The caller holds mu.
func (d *Desk) save() {
	d.state.Unsaved = ""
	if err := d.options.Learner.SaveLab(context.Background(), d.record()); err != nil {
		d.state.Unsaved = err.Error()
	}
	d.announce()
}
