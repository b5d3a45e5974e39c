package web

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/ckalab/ckalab/internal/store"
	"github.com/ckalab/ckalab/web/visit"
)

// drainLimit is how long a merge waits for a learner's requests, such as a Check, to end.
const drainLimit = time.Minute

var errMerging = echo.NewHTTPError(http.StatusServiceUnavailable, "Your teacher is merging your two accounts. Try again in a moment.")

// EndRequests ends the requests of a member whom the store has signed out.
func (g *guard) EndRequests(learner string) {
	g.endRequestsOf(func(v *visit.Visitor) bool { return v.Learner == learner })
}

// Revoke signs a learner out of every browser, ends their streams and sockets, and replaces their link.
func (g *guard) Revoke(ctx context.Context, learner string) error {
	if err := g.store.Revoke(ctx, learner); err != nil {
		return err
	}
	g.EndRequests(learner)
	return nil
}

// Pause refuses a learner's requests until Resume, and waits for those in hand to end.
func (g *guard) Pause(ctx context.Context, learner string) error {
	g.paused.Store(learner, true)
	ctx, cancel := context.WithTimeout(ctx, drainLimit)
	defer cancel()
	for tick := time.Tick(20 * time.Millisecond); ; {
		busy := false
		g.open.Range(func(v, cancel any) bool {
			if v := v.(*visit.Visitor); v.Learner == learner {
				if busy = true; v.Reading { // a stream or a socket never ends by itself, and a save or a Check must finish
					cancel.(context.CancelCauseFunc)(errMerging)
				}
			}
			return true
		})
		if !busy {
			return nil
		}
		select {
		case <-tick:
		case <-ctx.Done():
			return echo.NewHTTPError(http.StatusConflict, "This learner's lab is still busy, so nothing was merged. Try again in a minute.")
		}
	}
}

// Resume takes a paused learner's requests again.
func (g *guard) Resume(learner string) {
	g.signOuts.Add(1)
	g.paused.Delete(learner)
}

// signOut ends one browser's sign-in, and all its requests but the one that asks.
func (g *guard) signOut(c echo.Context, in store.SignIn) error {
	if in.Cookie == "" {
		return nil
	}
	end := g.store.SignOut
	if in.Learner == ownerID {
		end = g.store.SignOutOwner
	}
	// Its streams and sockets end even if the store cannot be written.
	defer g.endRequestsOf(func(v *visit.Visitor) bool { return v != visit.VisitorOf(c) && v.Cookie == in.Cookie })
	return end(context.WithoutCancel(c.Request().Context()), in.Cookie)
}

// endDisplaced ends the requests of a learner's sign-ins that newer ones have pushed out of the store.
func (g *guard) endDisplaced(ctx context.Context, learner string) {
	g.endRequestsOf(func(v *visit.Visitor) bool {
		if learner == ownerID || v.Learner != learner || v.Cookie == "" {
			return false
		}
		_, err := g.store.SignedIn(ctx, v.Cookie)
		return errors.Is(err, store.ErrNoMember)
	})
}

// confirm looks a sign-in up again. One with no cookie is a script's, which came with a link's token.
func (g *guard) confirm(ctx context.Context, in store.SignIn, token string) (err error) {
	var now store.SignIn
	switch {
	case in.Cookie == "" && in.Learner == ownerID:
		return nil
	case in.Cookie == "":
		_, err = g.holderOf(ctx, token)
		return err
	case in.Learner == ownerID:
		now, err = g.ownerWithCookie(ctx, in.Cookie)
	default:
		now, err = g.store.SignedIn(ctx, in.Cookie)
	}
	switch {
	case err != nil && !errors.Is(err, store.ErrNoMember):
		return err
	case now.Learner == "":
		return g.refusal()
	case now.Learner != in.Learner:
		return errMerging
	}
	return nil
}

// endRequestsOf follows the change in the store. A request that it misses sees signOuts change.
func (g *guard) endRequestsOf(of func(*visit.Visitor) bool) {
	g.signOuts.Add(1)
	g.open.Range(func(v, cancel any) bool {
		if of(v.(*visit.Visitor)) {
			cancel.(context.CancelCauseFunc)(visit.ErrSignedOut)
		}
		return true
	})
}
