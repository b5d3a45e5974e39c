package web

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/ckalab/ckalab/internal/store"
	"github.com/ckalab/ckalab/web/visit"
)

const linkRoute = joinRoute + "/link"

// A linkQuestion asks before a link signs a browser in. Mail scanners fetch links, and press no button.
type linkQuestion struct {
	Token, Next string
	// Name is whose link it is.
	Name     string
	Replaces presentSignIn
}

func (*linkQuestion) Error() string { return "the link needs an answer before it signs in" }

// A presentSignIn is the one that a browser has, as a form that would replace it shows it. It is empty if there is none.
type presentSignIn struct{ Name, ID string }

func present(in store.SignIn) presentSignIn {
	return presentSignIn{Name: in.Name, ID: visit.SignInID(in)}
}

// isOwners does not use up the one-time link.
func (g *guard) isOwners(token string) bool {
	return equal(token, g.token) || equal(token, g.ticket) && !g.ticketUsed.Load()
}

// holderOf returns whose link a token is.
func (g *guard) holderOf(ctx context.Context, token string) (store.Member, error) {
	switch {
	case g.isOwners(token):
		return store.Member{ID: ownerID, Name: ownerName}, nil
	case g.school != nil:
		return store.Member{}, errNoLinks
	}
	member, err := g.store.MemberWithLink(ctx, token)
	if errors.Is(err, store.ErrNoMember) {
		return member, errOldLink
	}
	return member, err
}

// spend says false if the token is that of the one-time link, and has been used.
func (g *guard) spend(token string) bool { return !equal(token, g.ticket) || !g.ticketUsed.Swap(true) }

// byToken returns who a request with a token acts as, and whether its browser is to keep that
// sign-in. It never replaces the sign-in that the browser has, and never joins a learner to the class.
func (g *guard) byToken(c echo.Context, token string, known store.SignIn) (in store.SignIn, keep bool, err error) {
	holder, err := g.holderOf(c.Request().Context(), token)
	opened := c.Request().Method == http.MethodGet && (wantsPage(c) || c.Path() == "/" && holder.ID != ownerID)
	switch {
	case err != nil:
		// A dead link never falls back on the cookie: on a shared computer that is somebody else's.
		return in, false, err
	case holder.ID == known.Learner:
		in, keep = known, true
	case holder.ID == ownerID && known.Learner == "":
		in, keep = g.newOwnerSignIn(), true
	case opened:
		return in, false, &linkQuestion{Token: token, Next: localPath(c.Request().URL.RequestURI()), Name: holder.Name, Replaces: present(known)}
	default:
		in = store.SignIn{Learner: holder.ID, Name: holder.Name} // a script, for this request alone
	}
	if !g.spend(token) {
		return store.SignIn{}, false, g.refusal()
	}
	return in, keep, nil
}

// acceptLink takes the answer to a linkQuestion.
func (s *Server) acceptLink(c echo.Context) error {
	if err := readStrangersForm(c); err != nil {
		return err
	}
	ctx, token, next := context.WithoutCancel(c.Request().Context()), c.FormValue("link"), localPath(c.FormValue("next"))
	known, err := s.guard.byCookie(c.Request())
	if err != nil {
		return err
	}
	in, err := s.guard.signInByLink(ctx, token, known, c.FormValue("replaces"))
	if question, ask := errors.AsType[*linkQuestion](err); ask {
		question.Next = next
		return visit.Render(c, http.StatusConflict, linkPage(question))
	}
	if err != nil {
		return err
	}
	return s.welcome(c, known, in, cmp.Or(next, "/"))
}

// signInByLink asks again if the browser's sign-in is not the one that its user agreed to replace.
func (g *guard) signInByLink(ctx context.Context, token string, known store.SignIn, agreed string) (store.SignIn, error) {
	holder, err := g.holderOf(ctx, token)
	switch {
	case err != nil:
		return store.SignIn{}, err
	case holder.ID == known.Learner:
		return known, nil
	case !mayReplace(known, agreed):
		return store.SignIn{}, &linkQuestion{Token: token, Name: holder.Name, Replaces: present(known)}
	case !g.spend(token):
		return store.SignIn{}, errOldLink
	case holder.ID == ownerID:
		return g.newOwnerSignIn(), nil
	}
	var in store.SignIn
	err = g.store.Transact(ctx, "the sign-in", func(tx *store.Store) (err error) {
		if holder, err = tx.MemberWithLink(ctx, token); err == nil { // it may just have been revoked
			in, err = tx.SignIn(ctx, holder, time.Now())
		}
		return err
	})
	if errors.Is(err, store.ErrNoMember) {
		err = errOldLink
	}
	return in, err
}

// mayReplace says that a browser has no sign-in, or has the one that a form named.
func mayReplace(known store.SignIn, agreed string) bool {
	return known.Learner == "" || agreed == visit.SignInID(known)
}
