package web

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"net/netip"
	"slices"
	"sync"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/ckalab/ckalab/internal/classcode"
	"github.com/ckalab/ckalab/internal/roster"
	"github.com/ckalab/ckalab/internal/store"
)

const (
	joinRoute = "/join"
	// A stranger may send only this much, and take only this long over it.
	maxJoinSize = 8 << 10
	joinTimeout = 10 * time.Second
	// resendWithin is how long a join form may be sent again, as a double click does.
	resendWithin = time.Minute
)

// A door is how learners get into the class.
type door struct {
	pacer *classcode.Pacer
	// mu is held from reading the class or its code to changing it.
	mu sync.Mutex
	// recent holds the form that each learner has just joined with, by their ID.
	recent sync.Map
	// erasing holds the IDs of those who are being erased, whom a provider would still sign in.
	erasing sync.Map
}

// joinForm is the form as it was sent, and what is wrong with it.
type joinForm struct {
	Code, Name string
	// ID is a secret of one copy of the form.
	ID string
	// Problem is a sentence about the field called At, if any.
	Problem, At string
	// SignedIn is the name that the browser already has.
	SignedIn string
}

// OpenClass returns the class code, making one if the class has none.
func (s *Server) OpenClass(ctx context.Context) (store.ClassCode, error) {
	return s.changeCode(ctx, func(*store.ClassCode) {})
}

func (s *Server) changeCode(ctx context.Context, change func(*store.ClassCode)) (store.ClassCode, error) {
	s.door.mu.Lock()
	defer s.door.mu.Unlock()
	was, err := s.options.Store.ClassCode(ctx)
	if err != nil {
		return was, err
	}
	code := was
	if code.Code == "" {
		code = store.ClassCode{Code: classcode.New(), Open: true}
	}
	if change(&code); code == was {
		return code, nil
	}
	return code, s.options.Store.SaveClassCode(ctx, code)
}

// JoinURL is where learners type the class code, or sign in.
func (s *Server) JoinURL() string { return s.guard.public.String() + joinRoute }

func (s *Server) showJoin(c echo.Context) error {
	if s.guard.school != nil {
		return s.showSignIn(c, http.StatusOK, "", signInForm{})
	}
	known, err := s.guard.byCookie(c.Request())
	if err != nil {
		return err
	}
	return render(c, http.StatusOK, joinPage(joinForm{Code: c.QueryParam("code"), ID: rand.Text(), SignedIn: known.Name}))
}

func (s *Server) join(c echo.Context) error {
	request := c.Request()
	request.Body = http.MaxBytesReader(c.Response(), request.Body, maxJoinSize)
	connection := http.NewResponseController(c.Response().Writer)
	_ = connection.SetReadDeadline(time.Now().Add(joinTimeout))
	if _, err := c.FormParams(); err != nil {
		return echo.NewHTTPError(http.StatusBadRequest, "the form could not be read: send a code and a name, of 8 KiB at most")
	}
	_ = connection.SetReadDeadline(time.Time{})

	form := joinForm{Code: c.FormValue("code"), Name: c.FormValue("name"), ID: c.FormValue("form")}
	in, err := s.seat(c, &form)
	if refused, ok := errors.AsType[*echo.HTTPError](err); ok {
		s.metrics.joins.WithLabelValues("refused").Inc()
		s.options.Log.Info("a join was refused", "client", c.RealIP(), "status", refused.Code, "field", form.At)
		if refused.Code == http.StatusTooManyRequests {
			c.Response().Header().Set("Retry-After", "1")
		}
		if wantsPage(c) {
			_, form.Problem = describe(refused)
			return render(c, refused.Code, joinPage(form))
		}
	}
	if err != nil {
		return err
	}
	s.metrics.joins.WithLabelValues("joined").Inc()
	s.options.Log.Info("a learner joined by code", "learner", in.Learner, "client", c.RealIP())
	return s.welcome(c, in, "/")
}

// welcome gives a browser its two secrets, and sends it on.
func (s *Server) welcome(c echo.Context, in store.SignIn, next string) error {
	v := visitorOf(c)
	v.SignIn, v.byLink = in, true
	s.guard.setCookie(c, in.Cookie, cookieLife)
	c.Response().Header().Set("Refresh", "0; url="+next) // a redirect could not hand the key over
	return render(c, http.StatusOK, welcomePage(in.Name))
}

// seat adds a learner and signs them in. It tells nothing of the class before the code is right.
func (s *Server) seat(c echo.Context, form *joinForm) (store.SignIn, error) {
	ctx := c.Request().Context()
	refuse := func(status int, field, message string) (store.SignIn, error) {
		form.At = field
		return store.SignIn{}, echo.NewHTTPError(status, message)
	}
	client, _ := netip.ParseAddr(c.RealIP()) // any that are not addresses share one allowance
	held, err := s.door.pacer.Wait(ctx, client)
	if err != nil {
		return refuse(http.StatusTooManyRequests, "", err.Error())
	}
	s.door.mu.Lock()
	defer s.door.mu.Unlock()
	code, err := s.options.Store.ClassCode(ctx)
	if err != nil {
		return store.SignIn{}, err
	}
	switch right := classcode.Matches(form.Code, code.Code); {
	case !code.Open:
		return refuse(http.StatusForbidden, "", "Joining by code is closed. Ask your teacher to open it, or for your personal link.")
	case !right && held:
		return refuse(http.StatusTooManyRequests, "code", "That is not the class code. Many have been tried from this network, so each try now waits its turn.")
	case !right:
		return refuse(http.StatusForbidden, "code", "That is not the class code. Check it against your teacher's.")
	}
	name, err := roster.Name(form.Name)
	if err != nil {
		return refuse(http.StatusUnprocessableEntity, "name", err.Error()+": type the one that your teacher knows you by")
	}
	class, err := s.options.Store.Learners(ctx)
	if err != nil {
		return store.SignIn{}, err
	}
	if member, found := namesake(class, name); found {
		if sent, _ := s.door.recent.Load(member.ID); form.ID != "" && sent == form.ID {
			return s.options.Store.SignIn(ctx, member, time.Now())
		}
		return refuse(http.StatusConflict, "name", "This class already has somebody of that name. If that is you, "+
			"ask your teacher for your personal link, which leads back to your work. If not, add a middle name or an initial.")
	}
	if len(class) >= roster.MaxLearners {
		return refuse(http.StatusConflict, "", fmt.Sprintf("This class is full, with %d learners. Tell your teacher.", len(class)))
	}
	// A browser drops the first request of a double click, and that must not leave half a seat.
	ctx = context.WithoutCancel(ctx)
	added, err := s.options.Store.Enrol(ctx, store.Member{Name: name})
	if err != nil {
		return store.SignIn{}, err
	}
	s.door.recent.Store(added[0].ID, form.ID)
	time.AfterFunc(resendWithin, func() { s.door.recent.Delete(added[0].ID) })
	return s.options.Store.SignIn(ctx, added[0], time.Now())
}

func namesake(class []store.Member, name string) (store.Member, bool) {
	key := roster.NameKey(name)
	at := slices.IndexFunc(class, func(member store.Member) bool { return roster.NameKey(member.Name) == key })
	if at < 0 {
		return store.Member{}, false
	}
	return class[at], true
}

// signOut is for a shared computer. The learner's other browsers stay signed in.
func (s *Server) signOut(c echo.Context) error {
	ctx := c.Request().Context()
	idToken, err := s.options.Store.IDToken(ctx, visitorOf(c).Cookie)
	if err != nil {
		return err
	}
	if err := s.guard.signOut(ctx, visitorOf(c)); err != nil {
		return err
	}
	s.door.recent.Delete(visitorOf(c).Learner)
	s.guard.setCookie(c, "", -time.Second)
	c.Response().Header().Set("HX-Redirect", s.guard.afterSignOut(ctx, idToken))
	return c.NoContent(http.StatusNoContent)
}
