package classroom

import (
	"context"

	"github.com/ckalab/ckalab/internal/classroom/consent"
	"github.com/ckalab/ckalab/internal/classroom/roster"
	"github.com/ckalab/ckalab/internal/store"
)

// Import adds and updates the people of a roster. If it fails with roster.Problems, it has saved nobody.
func (e *Enrolment) Import(ctx context.Context, people []roster.Person) (plan roster.Plan, err error) {
	err = e.options.Store.Transact(ctx, "the class", func(tx *store.Store) error {
		learners, err := tx.Learners(ctx)
		if err != nil {
			return err
		}
		teachers, err := tx.Teachers(ctx)
		if err != nil {
			return err
		}
		// A platform's export lists its teachers too, who must not be added again.
		if plan, err = roster.Match(append(learners, teachers...), people); err != nil {
			return roster.AsProblems(err)
		}
		_, err = tx.Enrol(ctx, plan.Save...)
		return err
	})
	return plan, err
}

// Rename gives a member the name that the teacher has typed.
func (e *Enrolment) Rename(ctx context.Context, learner, typed string) error {
	name, err := roster.Name(typed)
	if err != nil {
		return &Refusal{Invalid, err.Error()}
	}
	return e.options.Store.Transact(ctx, "the name", func(tx *store.Store) error {
		member, err := tx.Member(ctx, learner)
		if err != nil {
			return err
		}
		member.Name = name
		_, err = tx.Enrol(ctx, member)
		return err
	})
}

// Revoke signs a member out of every browser, and replaces their link.
func (e *Enrolment) Revoke(ctx context.Context, learner string) error {
	member, err := e.options.Store.Member(ctx, learner)
	if err != nil {
		return err
	}
	e.ForgetForm(member.ID)
	return e.options.SignIns.Revoke(ctx, member.ID)
}

// Unlink frees a member for the next account that has its email.
func (e *Enrolment) Unlink(ctx context.Context, learner string) error {
	ctx = context.WithoutCancel(ctx)
	err := e.options.Store.Transact(ctx, "the unlinking", func(tx *store.Store) error {
		member, err := tx.Member(ctx, learner)
		if err != nil {
			return err
		}
		if member.Email == "" {
			return &Refusal{Conflict, "This learner has no email, so no other school account could lead to their work. It stays linked."}
		}
		if err := tx.Revoke(ctx, learner); err != nil {
			return err
		}
		return tx.Unlink(ctx, learner)
	})
	if err == nil {
		e.options.SignIns.EndRequests(learner)
	}
	return err
}

// Erase removes a member and all their work. The rows go last, so that an erasure that fails can be tried again.
func (e *Enrolment) Erase(ctx context.Context, learner string) error {
	ctx = context.WithoutCancel(ctx)
	member, err := e.options.Store.Member(ctx, learner)
	if err != nil {
		return err
	}
	// An admission that has not seen this is saved before the revocation, which then ends it.
	e.erasing.Store(member.ID, true)
	defer e.erasing.Delete(member.ID)
	if err := e.options.SignIns.Revoke(ctx, member.ID); err != nil {
		return err
	}
	e.options.Watches.End(member.ID, consent.ErrSignedOut)
	if err := e.options.Labs.Erase(ctx, member.ID); err != nil {
		return err
	}
	return e.options.Books.Erase(ctx, e.options.Store.Of(member.ID))
}
