package web

import (
	"cmp"
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/hex"
	"errors"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/ckalab/ckalab/internal/classroom/oidc"
	"github.com/ckalab/ckalab/internal/pool"
	"github.com/ckalab/ckalab/internal/store"
	"github.com/ckalab/ckalab/web/visit"
)

const (
	keyHeader = "X-Ckalab-Key"
	// A page names the sign-in that it was drawn for in this header, or in this parameter of a stream or a socket.
	signInHeader, signInParameter = "X-Ckalab-Sign-In", "sign-in"
	cookieLife                    = 365 * 24 * time.Hour
)

var (
	errNoToken = echo.NewHTTPError(http.StatusUnauthorized,
		"Open the link that ckalab printed when it started. It carries the token that lets this browser in.")
	errReplaced = echo.NewHTTPError(http.StatusUnauthorized,
		"This tab is signed out, because this browser has a newer sign-in. Reload the page to see who is signed in now.")
	errMerged = echo.NewHTTPError(http.StatusUnauthorized,
		"Your teacher has merged your two accounts, and this lab's cluster has ended. Your grades and files are kept. "+
			"If both accounts had a file with the same name, this account's is now in a directory whose name starts with “merged”. Reload the page to go on.")
	errOldLink = echo.NewHTTPError(http.StatusUnauthorized,
		"This link is incomplete, or has been replaced. Ask your teacher for your new one.")
	errNotTeacher = echo.NewHTTPError(http.StatusForbidden,
		"This is for the teacher, who signs in with the link that ckalab printed when it started.")
	errNotMarked = echo.NewHTTPError(http.StatusForbidden,
		"This is for teachers, and your account was not marked as one when you signed in. If that has changed, sign out and in again.")
)

// A guard finds out who a visitor is, and holds each route to its role.
//
// A link's token buys a browser two secrets. The cookie opens pages. But cookies ignore ports, so any
// other server on this host that the browser visits is sent it too. Actions, files and sockets
// therefore also need the key, which the page keeps in localStorage, where ports do count.
//
// All tabs share both secrets. So a page also names the sign-in that it was drawn for, and is refused
// once the browser has another.
type guard struct {
	addresses
	store     *store.Store
	pool      *pool.Pool
	classroom bool
	// school is nil unless the class signs in with a provider.
	school *oidc.Provider
	inExam func(learner string) bool
	// roles holds what each route needs, by its method and path.
	roles      map[string]visit.Role
	cookieName string

	// These are the owner's. The secrets of a class are in the store.
	token        string
	metricsToken string
	ticket       string
	ticketUsed   atomic.Bool

	// signOuts counts sign-outs and merges, so that a request can tell if one fell between its look-up
	// and its entry in open.
	signOuts atomic.Uint64
	// open holds the context.CancelCauseFunc of each request in hand, by its *visitor.
	open sync.Map
	// paused holds the IDs of the learners who are being merged into others.
	paused sync.Map
}

func newGuard(options Options) *guard {
	g := &guard{
		addresses: newAddresses(options.Listener.Addr(), options.Classroom),
		store:     options.Store, pool: options.Pool, classroom: options.Classroom != nil, roles: map[string]visit.Role{},
		token: options.Token, ticket: rand.Text(),
	}
	if g.classroom {
		g.school = options.Classroom.School
	}
	g.metricsToken = g.derive("metrics")
	g.cookieName = "ckalab-" + cmp.Or(g.public.Port(), g.public.Scheme) // so that two servers do not replace each other's
	if g.classroom && options.Classroom.Fingerprint != "" {
		// The teacher may turn HTTPS off at this address, and plain HTTP cannot replace a Secure cookie.
		g.cookieName += "-tls"
	}
	return g
}

func (g *guard) derive(purpose string) string {
	mac := hmac.New(sha256.New, []byte(g.token))
	mac.Write([]byte(purpose))
	return hex.EncodeToString(mac.Sum(nil))
}

// checkVisitor runs a handler as its visitor, for as long as they stay signed in.
func (g *guard) checkVisitor(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		v := &visit.Visitor{Role: visit.RoleAnyone, InClass: g.classroom, Reading: c.Request().Method == http.MethodGet}
		ctx, cancel := context.WithCancelCause(visit.WithVisitor(c.Request().Context(), v))
		defer cancel(nil)
		defer g.open.Delete(v)
		c.SetRequest(c.Request().WithContext(ctx))
		err := g.authorise(c, v, cancel)
		if err == nil && v.Issuer != "" {
			in := v.SignIn
			defer time.AfterFunc(in.Expires.Sub(g.school.Now()), func() {
				if !g.takesExam(in) {
					cancel(visit.ErrSignedOut)
				}
			}).Stop()
		}
		if question, ask := errors.AsType[*linkQuestion](err); ask {
			err = visit.Render(c, http.StatusOK, linkPage(question))
		} else if err == nil {
			err = next(c)
		}
		if err != nil {
			c.Error(err) // while the context lives
		}
		return nil
	}
}

func (g *guard) authorise(c echo.Context, v *visit.Visitor, cancel context.CancelCauseFunc) (err error) {
	// Only a learner is told that an address has no route.
	needs := cmp.Or(g.roles[c.Request().Method+" "+c.Path()], visit.RoleLearner)
	scraper := c.Path() == metricsRoute && equal(c.Request().Header.Get("Authorization"), "Bearer "+g.metricsToken)
	if needs == visit.RoleAnyone || scraper {
		return nil
	}
	signOuts := g.signOuts.Load()
	if err = g.identify(c, v); err == nil {
		g.open.Store(v, cancel)
	}
	if _, paused := g.paused.Load(v.Learner); paused {
		err = errMerging
	} else if err == nil && g.signOuts.Load() != signOuts {
		err = g.confirm(c.Request().Context(), v.SignIn, c.QueryParam("token"))
	}
	switch {
	case err != nil:
		return err
	case v.Role < needs && g.school != nil:
		return errNotMarked
	case v.Role < needs:
		return errNotTeacher
	case (c.Request().Method != http.MethodGet || c.IsWebSocket()) && !hasKey(c):
		return g.refusal()
	}
	v.Records = g.store.Of(v.Learner)
	v.Workspace, err = g.pool.Workspace(c.Request().Context(), v.Learner)
	return err
}

// identify fills in a visitor from a link's token, or else from the cookie.
func (g *guard) identify(c echo.Context, v *visit.Visitor) error {
	in, err := g.byCookie(c.Request())
	if err != nil {
		return err
	}
	token, keep := c.QueryParam("token"), false
	if !g.classroom && !g.isOwners(token) {
		token = "" // in self-study the cookie can be nobody else's, so an old link falls back on it
	}
	if token != "" {
		if in, keep, err = g.byToken(c, token, in); err != nil {
			return err
		}
	}
	switch drawnFor := cmp.Or(c.Request().Header.Get(signInHeader), c.QueryParam(signInParameter)); {
	case in.Learner == "":
		return g.refusal()
	case wasMerged(drawnFor, in):
		return errMerged
	case drawnFor != "" && drawnFor != visit.SignInID(in):
		return errReplaced
	}
	v.SignIn, v.Role, v.ByLink = in, visit.RoleLearner, token != ""
	if g.classroom && (in.Learner == ownerID || in.Teacher) {
		v.Role = visit.RoleTeacher
	}
	if keep {
		g.setCookie(c, in.Cookie, cookieLife)
	}
	return nil
}

// byCookie returns an empty sign-in for a stranger.
func (g *guard) byCookie(request *http.Request) (store.SignIn, error) {
	cookies := request.CookiesNamed(g.cookieName)
	for _, cookie := range cookies[:min(len(cookies), 4)] {
		if owner, err := g.ownerWithCookie(request.Context(), cookie.Value); err != nil || owner.Learner != "" {
			return owner, err
		}
		if g.classroom {
			known, err := g.store.SignedIn(request.Context(), cookie.Value)
			if err == nil && g.honours(known) || err != nil && !errors.Is(err, store.ErrNoMember) {
				return known, err
			}
		}
	}
	return store.SignIn{}, nil
}

// honours says that a sign-in was made in the way that the class now uses, and has not run out.
func (g *guard) honours(in store.SignIn) bool {
	if g.school == nil {
		return in.Issuer == ""
	}
	return in.Issuer == g.school.Issuer && (g.school.Now().Before(in.Expires) || g.takesExam(in))
}

// takesExam keeps a learner's sign-in from running out while their clock does.
func (g *guard) takesExam(in store.SignIn) bool { return !in.Teacher && g.inExam(in.Learner) }

func (g *guard) refusal() error {
	if g.classroom {
		return visit.ErrSignedOut
	}
	return errNoToken
}

func (g *guard) needKey(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if !hasKey(c) {
			return g.refusal()
		}
		return next(c)
	}
}

func hasKey(c echo.Context) bool {
	v := visit.VisitorOf(c)
	// A browser cannot give a socket a header.
	return v.ByLink || equal(c.Request().Header.Get(keyHeader), v.Key) || equal(c.QueryParam("key"), v.Key)
}

// setCookie removes the cookie if life is negative.
func (g *guard) setCookie(c echo.Context, value string, life time.Duration) {
	cookie := &http.Cookie{
		Name: g.cookieName, Value: value, Path: "/", MaxAge: int(life.Seconds()), HttpOnly: true, SameSite: http.SameSiteStrictMode,
		Secure: strings.HasPrefix(g.originAt(c.Request().Host), "https:"),
	}
	if g.classroom {
		cookie.SameSite = http.SameSiteLaxMode // a class follows links from its learning platform
	}
	c.SetCookie(cookie)
}

func equal(given, secret string) bool {
	return given != "" && subtle.ConstantTimeCompare([]byte(given), []byte(secret)) == 1
}

// wasMerged says that a page was drawn for this same sign-in, when it led to another learner.
func wasMerged(drawnFor string, in store.SignIn) bool {
	_, learner, named := strings.Cut(drawnFor, "_")
	return named && learner != in.Learner && drawnFor == visit.SignInID(store.SignIn{Key: in.Key, Learner: learner})
}
