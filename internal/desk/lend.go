package desk

import (
	"errors"
	"fmt"
	"regexp"

	"github.com/ckalab/ckalab/internal/store"
	"github.com/ckalab/ckalab/internal/workspace"
)

// ErrLent says that the desk takes no ordinary work for now.
var ErrLent = errors.New("your lab is in use for an exam: finish the exam first")

// guestID matches what NewGuestLab makes. Such labs' folders are kept until Return.
var guestID = regexp.MustCompile(`^task-[A-Z2-7]{10}$`)

// NewGuestLab returns a new id for Visit.
func NewGuestLab() string { return newID("task-") }

// Lend parks the learner's own lab, and gives the desk to guest labs until Return. Meanwhile it
// refuses other work, stores nothing, and neither sleeps nor leaves the queue by itself.
func (d *Desk) Lend() {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.state.Phase == Idle || d.state.Lent {
		return
	}
	d.own, d.state.Lent = d.record(), true
	d.sleep("")
}

// Visit parks the live guest lab, and in its seat starts another, or with resume takes it back.
func (d *Desk) Visit(id string, work Work, resume bool) error {
	if !guestID.MatchString(id) {
		return fmt.Errorf("%q is not the id of a guest lab", id)
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	switch {
	case d.state.Phase == Idle || !d.state.Lent:
		return ErrNotReady
	case d.state.Lab == id && d.state.Phase.Live():
		return nil
	}
	record := d.recordFor(id, work)
	if resume {
		record.Use = store.InProgress
	}
	d.begin(record, resume)
	return nil
}

// Guest returns a guest lab that is ready. Its grades are not recorded as attempts.
func (d *Desk) Guest(id string) (*workspace.Workspace, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if !d.state.Lent || d.state.Lab != id || d.state.Phase != Ready {
		return nil, ErrNotReady
	}
	return d.current.workspace, nil
}

// Park ends the live guest lab's processes, and frees the seat.
func (d *Desk) Park() {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.state.Phase != Idle && d.state.Lent {
		d.sleep("")
	}
}

// Return removes every guest lab, and gives the desk back to the learner's own lab, which is Asleep.
func (d *Desk) Return() {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.state.Phase == Idle || !d.state.Lent {
		return
	}
	d.state.Lent = false
	d.rest(d.own, "")
	d.follow(d.own, false, func(r *run) {
		d.removeLabs(guestID, "")
		d.vacate(r)
	})
	d.announce()
}
