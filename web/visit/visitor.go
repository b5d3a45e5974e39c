// Package visit says who made a request, and has the helpers that read a request and answer it.
// It signs nobody in, and knows no route and no page.
package visit

import (
	"context"
	"crypto/sha256"
	"fmt"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/ckalab/ckalab/internal/cluster"
	"github.com/ckalab/ckalab/internal/pool/workspace"
	"github.com/ckalab/ckalab/internal/store"
)

// A Role is what a visitor may do, and what a route needs. Each may do all that those before it may.
type Role int

// The roles, from the least to the most trusted.
const (
	RoleAnyone Role = iota + 1
	RoleLearner
	RoleTeacher
)

func (r Role) String() string { return [...]string{"unstated", "anyone", "learner", "teacher"}[r] }

// A Visitor is whoever made a request. No handler takes a learner from a path, a query or a form,
// except the teacher's.
type Visitor struct {
	// SignIn is empty for RoleAnyone.
	store.SignIn
	Role Role
	// InClass says that the server is a classroom.
	InClass bool
	// ByLink says that the request bears a link's token, which stands for both secrets.
	ByLink bool
	// Reading says that the request is a GET, as streams and sockets are.
	Reading bool

	Records   *store.Learner
	Workspace *workspace.Workspace
}

// SignInID tells a sign-in from all others, and is no secret. It is empty for no sign-in.
// A merge of learners changes only the part after the underscore, as static/js/boot.js knows.
func SignInID(in store.SignIn) string {
	if in.Key == "" {
		return ""
	}
	return fmt.Sprintf("%.8x_%s", sha256.Sum256([]byte(in.Key)), in.Learner)
}

type visitorContext struct{}

// WithVisitor returns a context that carries a visitor.
func WithVisitor(ctx context.Context, v *Visitor) context.Context {
	return context.WithValue(ctx, visitorContext{}, v)
}

// VisitorIn is for components, which have only the context.
func VisitorIn(ctx context.Context) *Visitor {
	if v, ok := ctx.Value(visitorContext{}).(*Visitor); ok {
		return v
	}
	return &Visitor{Role: RoleAnyone}
}

// VisitorOf is whoever made a request.
func VisitorOf(c echo.Context) *Visitor { return VisitorIn(c.Request().Context()) }

// LearnerOf is the visitor's own records. It is nil on a route for anyone.
func LearnerOf(c echo.Context) *store.Learner { return VisitorOf(c).Records }

// WorkspaceOf is the visitor's own workspace. It is nil on a route for anyone.
func WorkspaceOf(c echo.Context) *workspace.Workspace { return VisitorOf(c).Workspace }

// ErrSignedOut refuses a stranger in a classroom, and is the cause that ends a request whose sign-in has ended.
var ErrSignedOut = echo.NewHTTPError(http.StatusUnauthorized,
	"This browser is not signed in. Open your personal link, or ask your teacher for a new one. If you are new to the class, join with the class code.")

// HasSimulatedContainers is about the visitor's lab, or the next one that the provider would make.
func HasSimulatedContainers(c echo.Context, provider cluster.Provider) bool {
	return cluster.Require(provider, cluster.RealContainers) != nil || WorkspaceOf(c).State().Simulated
}
