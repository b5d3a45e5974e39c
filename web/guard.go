package web

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/hex"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/labstack/echo/v4"
)

const (
	keyHeader  = "X-Ckalab-Key"
	cookieLife = 365 * 24 * time.Hour
)

var (
	errNoToken = echo.NewHTTPError(http.StatusUnauthorized,
		"Open the link that ckalab printed when it started. It carries the token that lets this browser in.")
	errOtherOrigin = echo.NewHTTPError(http.StatusForbidden, "This request came from another site, so it was refused.")
)

// A guard lets in only the learner, since whoever reaches a terminal runs code as the user.
//
// The token buys a browser two secrets. The cookie opens pages. But cookies ignore ports, so any
// other server on this host that the browser visits is sent it too. Actions, files and sockets
// therefore also need the key, which the page keeps in localStorage, where ports do count.
type guard struct {
	hosts      []string
	cookieName string

	token, cookie, key string

	ticket     string
	ticketUsed atomic.Bool
}

func newGuard(address, token string) *guard {
	_, port, _ := net.SplitHostPort(address)
	derive := func(purpose string) string {
		mac := hmac.New(sha256.New, []byte(token))
		mac.Write([]byte(purpose))
		return hex.EncodeToString(mac.Sum(nil))
	}
	g := &guard{
		cookieName: "ckalab-" + port, // so that two servers do not replace each other's
		token:      token, cookie: derive("cookie"), key: derive("key"), ticket: rand.Text(),
	}
	for _, host := range []string{address, "localhost:" + port} {
		g.hosts = append(g.hosts, host, strings.TrimSuffix(host, ":80"))
	}
	return g
}

// checkSource refuses another site's requests, and those sent to a name that was pointed at us.
func (g *guard) checkSource(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		request := c.Request()
		if !slices.Contains(g.hosts, strings.ToLower(request.Host)) {
			return echo.NewHTTPError(http.StatusForbidden, "This server answers only at http://"+g.hosts[0]+". Open the link that ckalab printed.")
		}
		if origin := request.Header.Get("Origin"); origin != "" && !strings.EqualFold(origin, "http://"+request.Host) {
			return errOtherOrigin
		}
		// An image, a script or a frame is fetched with no Origin.
		site := request.Header.Get("Sec-Fetch-Site")
		if (site == "same-site" || site == "cross-site") && request.Header.Get("Sec-Fetch-Dest") != "document" {
			return errOtherOrigin
		}
		return next(c)
	}
}

func (g *guard) checkLearner(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		request := c.Request()
		if c.Path() == healthRoute {
			return next(c)
		}
		if g.hasToken(c) || equal(c.QueryParam("token"), g.ticket) && !g.ticketUsed.Swap(true) {
			g.admit(c)
		} else if !g.hasCookie(request) {
			return errNoToken
		}
		if request.Method != http.MethodGet || c.IsWebSocket() {
			return g.needKey(next)(c)
		}
		return next(c)
	}
}

func (g *guard) needKey(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		// A browser cannot give a socket a header.
		if g.hasToken(c) || equal(c.Request().Header.Get(keyHeader), g.key) || equal(c.QueryParam("key"), g.key) {
			return next(c)
		}
		return errNoToken
	}
}

func (g *guard) hasToken(c echo.Context) bool { return equal(c.QueryParam("token"), g.token) }

func (g *guard) hasCookie(request *http.Request) bool {
	return slices.ContainsFunc(request.CookiesNamed(g.cookieName), func(cookie *http.Cookie) bool { return equal(cookie.Value, g.cookie) })
}

// admit sets the cookie, and has the page of this one response carry the key.
func (g *guard) admit(c echo.Context) {
	c.SetCookie(&http.Cookie{
		Name: g.cookieName, Value: g.cookie, Path: "/",
		MaxAge: int(cookieLife.Seconds()), HttpOnly: true, SameSite: http.SameSiteStrictMode,
	})
	c.SetRequest(c.Request().WithContext(context.WithValue(c.Request().Context(), keyContext{}, g.key)))
}

type keyContext struct{}

func keyToHandOver(ctx context.Context) string {
	key, _ := ctx.Value(keyContext{}).(string)
	return key
}

func equal(given, secret string) bool {
	return given != "" && subtle.ConstantTimeCompare([]byte(given), []byte(secret)) == 1
}
