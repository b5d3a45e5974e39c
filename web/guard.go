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

	"github.com/ckalab/ckalab/internal/identity"
	"github.com/ckalab/ckalab/internal/room"
	"github.com/ckalab/ckalab/internal/store"
)

const (
	keyHeader  = "X-Ckalab-Key"
	cookieLife = 365 * 24 * time.Hour
)

var (
	errNoToken = echo.NewHTTPError(http.StatusUnauthorized,
		"Open the link that ckalab printed when it started. It carries the token that lets this browser in.")
	errSignedOut = echo.NewHTTPError(http.StatusUnauthorized,
		"This browser is not signed in. Open your personal link, or join with the class code.")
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
type guard struct {
	addresses
	store     *store.Store
	room      *room.Room
	classroom bool
	// school is nil unless the class signs in with a provider.
	school *identity.Provider
	inExam func(learner string) bool
	// roles holds what each route needs, by its method and path.
	roles      map[string]role
	cookieName string

	// These are the owner's. The secrets of a class are in the store.
	token, cookie, key string
	metricsToken       string
	ticket             string
	ticketUsed         atomic.Bool

	// admitting keeps a revocation from falling between a look-up and its entry in open.
	admitting sync.RWMutex
	// open holds the context.CancelCauseFunc of each request in hand, by its *visitor.
	open sync.Map
}

func newGuard(options Options) *guard {
	g := &guard{
		addresses: newAddresses(options.Listener.Addr(), options.Classroom),
		store:     options.Store, room: options.Room, classroom: options.Classroom != nil, roles: map[string]role{},
		token: options.Token, ticket: rand.Text(),
	}
	if g.classroom {
		g.school = options.Classroom.School
	}
	g.cookie, g.key, g.metricsToken = g.derive("cookie"), g.derive("key"), g.derive("metrics")
	g.cookieName = "ckalab-" + cmp.Or(g.public.Port(), g.public.Scheme) // so that two servers do not replace each other's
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
		v := &visitor{role: roleAnyone, inClass: g.classroom}
		ctx, cancel := context.WithCancelCause(context.WithValue(c.Request().Context(), visitorContext{}, v))
		defer cancel(nil)
		defer g.open.Delete(v)
		c.SetRequest(c.Request().WithContext(ctx))
		err := g.authorise(c, v, cancel)
		if err == nil && v.Issuer != "" {
			in := v.SignIn
			defer time.AfterFunc(in.Expires.Sub(g.school.Now()), func() {
				if !g.sitsExam(in) {
					cancel(errSignedOut)
				}
			}).Stop()
		}
		if err == nil {
			err = next(c)
		}
		if err != nil {
			c.Error(err) // while the context lives
		}
		return nil
	}
}

func (g *guard) authorise(c echo.Context, v *visitor, cancel context.CancelCauseFunc) (err error) {
	// Only a learner is told that an address has no route.
	needs := cmp.Or(g.roles[c.Request().Method+" "+c.Path()], roleLearner)
	scraper := c.Path() == metricsRoute && equal(c.Request().Header.Get("Authorization"), "Bearer "+g.metricsToken)
	if needs == roleAnyone || scraper {
		return nil
	}
	g.admitting.RLock()
	if err = g.identify(c, v); err == nil {
		g.open.Store(v, cancel)
	}
	g.admitting.RUnlock()
	switch {
	case err != nil:
		return err
	case v.role < needs && g.school != nil:
		return errNotMarked
	case v.role < needs:
		return errNotTeacher
	case (c.Request().Method != http.MethodGet || c.IsWebSocket()) && !hasKey(c):
		return g.refusal()
	}
	v.learner = g.store.Of(v.Learner)
	v.desk, err = g.room.Desk(c.Request().Context(), v.Learner)
	return err
}

// identify fills in a visitor from a link's token, or else from the cookie.
func (g *guard) identify(c echo.Context, v *visitor) error {
	ctx, token := c.Request().Context(), c.QueryParam("token")
	known, err := g.byCookie(c.Request())
	switch {
	case err != nil:
		return err
	case equal(token, g.token) || equal(token, g.ticket) && !g.ticketUsed.Swap(true):
		known, v.byLink = g.owner(), true
	case token != "" && g.school != nil:
		return errNoLinks
	case token != "" && g.classroom:
		// A dead link never falls back on the cookie: on a shared computer that is somebody else's.
		member, err := g.store.MemberWithLink(ctx, token)
		if errors.Is(err, store.ErrNoMember) {
			return errOldLink
		}
		if err == nil && member.ID != known.Learner {
			known, err = g.store.SignIn(ctx, member, time.Now())
		}
		if err != nil {
			return err
		}
		v.byLink = true
	case known.Learner == "":
		return g.refusal()
	}
	v.SignIn, v.role = known, roleLearner
	if g.classroom && (known.Learner == ownerID || known.Teacher) {
		v.role = roleTeacher
	}
	if v.byLink {
		g.setCookie(c, known.Cookie, cookieLife)
	}
	return nil
}

func (g *guard) owner() store.SignIn {
	return store.SignIn{Learner: ownerID, Name: "Teacher", Cookie: g.cookie, Key: g.key}
}

// byCookie returns an empty sign-in for a stranger.
func (g *guard) byCookie(request *http.Request) (store.SignIn, error) {
	cookies := request.CookiesNamed(g.cookieName)
	for _, cookie := range cookies[:min(len(cookies), 4)] {
		if equal(cookie.Value, g.cookie) {
			return g.owner(), nil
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
	return in.Issuer == g.school.Issuer && (g.school.Now().Before(in.Expires) || g.sitsExam(in))
}

// sitsExam keeps a learner's sign-in from running out while their clock does.
func (g *guard) sitsExam(in store.SignIn) bool { return !in.Teacher && g.inExam(in.Learner) }

func (g *guard) refusal() error {
	if g.classroom {
		return errSignedOut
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
	v := visitorOf(c)
	// A browser cannot give a socket a header.
	return v.byLink || equal(c.Request().Header.Get(keyHeader), v.Key) || equal(c.QueryParam("key"), v.Key)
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

// revoke signs a learner out of every browser, ends their streams and sockets, and replaces their link.
func (g *guard) revoke(ctx context.Context, learner string) error {
	g.admitting.Lock()
	defer g.admitting.Unlock()
	if err := g.store.Revoke(ctx, learner); err != nil {
		return err
	}
	g.endRequests(func(v *visitor) bool { return v.Learner == learner })
	return nil
}

// signOut ends one browser's sign-in, and its other requests.
func (g *guard) signOut(ctx context.Context, leaving *visitor) error {
	g.admitting.Lock()
	defer g.admitting.Unlock()
	if err := g.store.SignOut(ctx, leaving.Cookie); err != nil {
		return err
	}
	g.endRequests(func(v *visitor) bool { return v != leaving && v.Cookie == leaving.Cookie })
	return nil
}

func (g *guard) endRequests(of func(*visitor) bool) {
	g.open.Range(func(v, cancel any) bool {
		if of(v.(*visitor)) {
			cancel.(context.CancelCauseFunc)(errSignedOut)
		}
		return true
	})
}

// keyToHandOver is empty except in the page of the one response that signs a browser in.
func keyToHandOver(ctx context.Context) string {
	if v := visitorIn(ctx); v.byLink {
		return v.Key
	}
	return ""
}

func equal(given, secret string) bool {
	return given != "" && subtle.ConstantTimeCompare([]byte(given), []byte(secret)) == 1
}
