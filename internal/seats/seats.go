// Package seats shares a machine between labs: how many may run, how many may start at once, and
// whose turn it is. It knows nothing of what a lab is.
package seats

import (
	"slices"
	"sync"
)

// A Hall has a number of seats, and one line for those who wait. It is safe for concurrent use.
type Hall struct {
	seats, turns int

	mu               sync.Mutex
	seated, starting int
	line             []*Ticket
}

// New returns a hall in which so many labs may run, and so many start at once. Zero is no limit.
func New(seats, turns int) *Hall { return &Hall{seats: seats, turns: turns} }

// A Ticket is one learner's claim on the hall.
type Ticket struct {
	hall             *Hall
	seated, starting bool
	wait             Wait
	changed          chan struct{}
}

// Wait is where a ticket stands in the line.
type Wait struct {
	// Place is 1 for the next to be served, and 0 for a ticket that is not waiting.
	Place int
	// Full says that it waits for a seat. Otherwise it has one, and waits for its turn to start.
	Full bool
}

// Ticket returns a ticket that claims nothing yet.
func (h *Hall) Ticket() *Ticket { return &Ticket{hall: h, changed: make(chan struct{})} }

// Ask asks for a seat and a turn to start. A ticket keeps the seat, place or turn that it has.
func (t *Ticket) Ask() {
	t.hall.change(func() {
		if !t.starting && t.wait.Place == 0 {
			t.hall.line = append(t.hall.line, t)
		}
	})
}

// Watch returns where the ticket stands, and a channel that is closed when that changes.
func (t *Ticket) Watch() (Wait, <-chan struct{}) {
	t.hall.mu.Lock()
	defer t.hall.mu.Unlock()
	return t.wait, t.changed
}

// Started passes the turn on, and keeps the seat.
func (t *Ticket) Started() { t.hall.change(t.endTurn) }

// Leave gives up the seat, the turn and the place.
func (t *Ticket) Leave() {
	t.hall.change(func() {
		t.endTurn()
		if t.seated {
			t.seated = false
			t.hall.seated--
		}
		t.hall.line = slices.DeleteFunc(t.hall.line, func(other *Ticket) bool { return other == t })
		t.tell(Wait{})
	})
}

func (t *Ticket) endTurn() {
	if t.starting {
		t.starting = false
		t.hall.starting--
	}
}

func (t *Ticket) tell(wait Wait) {
	if t.wait != wait {
		t.wait = wait
		close(t.changed)
		t.changed = make(chan struct{})
	}
}

// change makes a change, and then gives out what is free in the order of the line.
func (h *Hall) change(do func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	do()
	forSeat, forTurn := 0, 0
	for _, t := range h.line {
		if !t.seated && below(h.seated, h.seats) {
			t.seated = true
			h.seated++
		}
		switch {
		case !t.seated:
			forSeat++
			t.tell(Wait{Place: forSeat, Full: true})
		case below(h.starting, h.turns):
			t.starting = true
			h.starting++
			t.tell(Wait{})
		default:
			forTurn++
			t.tell(Wait{Place: forTurn})
		}
	}
	h.line = slices.DeleteFunc(h.line, func(t *Ticket) bool { return t.starting })
}

func below(count, limit int) bool { return limit == 0 || count < limit }
