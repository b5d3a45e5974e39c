package classroom

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/ckalab/ckalab/internal/classroom/consent"
	"github.com/ckalab/ckalab/internal/store"
)

var errInExam = &Refusal{Conflict, store.ErrInExam.Error()}

// Merged is what a merge of two learners did.
type Merged struct {
	store.Merged
	From, Into store.Member
	// Aside is the directory that holds From's files whose names were taken, if any were.
	Aside string
}

// Merge gives all the work of one learner to another, and removes the first.
// The rows go last, so that a merge that fails can be tried again.
func (e *Enrolment) Merge(ctx context.Context, fromID, intoID string) (Merged, error) {
	ctx = context.WithoutCancel(ctx)
	pair := []string{fromID, intoID}
	slices.Sort(pair) // so that one of two opposite merges goes ahead
	pair = slices.Compact(pair)
	for i, id := range pair {
		if _, busy := e.merging.LoadOrStore(id, true); busy {
			e.endMerge(pair[:i])
			return Merged{}, &Refusal{Conflict, "One of these learners is being merged already. Wait a moment, and reload the page."}
		}
	}
	defer e.endMerge(pair)
	from, err := e.options.Store.Member(ctx, fromID)
	if err != nil {
		return Merged{}, err
	}
	into, err := e.options.Store.Member(ctx, intoID)
	switch {
	case err != nil:
		return Merged{}, err
	case from.ID == into.ID, from.Teacher, into.Teacher:
		return Merged{}, &Refusal{Invalid, "Choose two different learners to merge. A teacher cannot be merged."}
	case e.options.InExam(from.ID), e.options.InExam(into.ID):
		return Merged{}, errInExam
	case e.options.Store.Unsaved().Cause != nil:
		return Merged{}, &Refusal{Conflict, "Some work is not saved yet, so nothing was merged. Free some space on the server's disk, and try again."}
	}
	defer e.options.SignIns.Resume(from.ID)
	if err := e.options.SignIns.Pause(ctx, from.ID); err != nil {
		return Merged{}, err
	}
	if e.options.InExam(from.ID) { // one of those requests began it
		return Merged{}, errInExam
	}
	aside, err := e.options.Labs.MoveFiles(ctx, from.ID, into.ID)
	if err != nil {
		return Merged{}, fmt.Errorf("the learners are not merged, and nothing is lost (%w): try again", err)
	}
	merged, err := e.options.Books.Merge(ctx, from.ID, into.ID)
	if errors.Is(err, store.ErrInExam) {
		return Merged{}, errInExam
	} else if err != nil {
		return Merged{}, fmt.Errorf("the files have moved to %s, but the grades have not (%w): merge again", into.Name, err)
	}
	e.options.Watches.End(from.ID, consent.ErrSignedOut)
	return Merged{Merged: merged, From: from, Into: into, Aside: aside}, nil
}

func (e *Enrolment) endMerge(learners []string) {
	for _, id := range learners {
		e.merging.Delete(id)
	}
}
