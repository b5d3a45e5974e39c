// Package web is the server of the browser lab: it listens, signs visitors in, and routes each request.
// routes.go is the site map. The handlers and pages are in learn, mockexam and teach, one for each audience.
package web

import (
	"cmp"
	"context"
	"log/slog"
	"net"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/ckalab/ckalab/internal/classroom"
	"github.com/ckalab/ckalab/internal/classroom/consent"
	"github.com/ckalab/ckalab/internal/classroom/gradebook"
	"github.com/ckalab/ckalab/internal/cluster"
	"github.com/ckalab/ckalab/internal/course"
	"github.com/ckalab/ckalab/internal/exam"
	"github.com/ckalab/ckalab/internal/explain"
	"github.com/ckalab/ckalab/internal/pool"
	"github.com/ckalab/ckalab/internal/store"
	"github.com/ckalab/ckalab/web/learn"
	"github.com/ckalab/ckalab/web/mockexam"
	"github.com/ckalab/ckalab/web/teach"
)

const (
	maxBodySize   = 4 << 20
	headerTimeout = 10 * time.Second
	idleTimeout   = 2 * time.Minute
	shutdownGrace = 3 * time.Second
)

// Options are what a Server is made from.
type Options struct {
	// Listener must be on a loopback address, except in a classroom.
	Listener net.Listener
	// Token lets its bearer in: the one learner of self-study, or the teacher.
	Token string
	// Classroom is nil for self-study.
	Classroom *Classroom
	Course    *course.Course
	Store     *store.Store
	Pool      *pool.Pool
	Provider  cluster.Provider
	// ExamProvider is the embedded cluster, if Provider is another.
	ExamProvider cluster.Provider
	Scheduler    explain.Scheduler
	Log          *slog.Logger
}

// A Server serves one learner, or a class.
type Server struct {
	options   Options
	guard     *guard
	echo      *echo.Echo
	enrolment *classroom.Enrolment
	metrics   metrics
	exams     *exam.Manager
	books     *gradebook.Keeper
	watches   consent.Register
}

// New returns a server that is not yet serving.
func New(options Options) *Server {
	options.ExamProvider = cmp.Or(options.ExamProvider, options.Provider)
	s := &Server{options: options, guard: newGuard(options), echo: echo.New()}
	s.books = &gradebook.Keeper{Store: options.Store, Course: options.Course}
	s.metrics = newMetrics(options)
	s.exams = exam.New(exam.Options{
		Store: options.Store, Course: options.Course, Provider: options.ExamProvider, Workspace: exam.Workspaces(options.Pool.Workspace), Log: options.Log,
	})
	s.guard.inExam = s.exams.Running
	s.enrolment = classroom.NewEnrolment(classroom.Options{
		Store: options.Store, Books: s.books, Watches: &s.watches, SignIns: s.guard, Labs: options.Pool, InExam: s.exams.Running, School: s.guard.school,
	})
	s.echo.IPExtractor = s.guard.clientFinder()
	s.echo.HTTPErrorHandler = s.renderError
	s.echo.Pre(s.observe, securityHeaders, s.guard.preferTLS, s.guard.checkSource)
	s.echo.Use(s.guard.checkVisitor, s.keepToExam, s.keepToOwnLab)
	s.routes()
	return s
}

// URL is the address to open, token included.
func (s *Server) URL() string { return s.ownerURL(s.options.Token) }

// OneTimeURL is like URL, but lets in only the first browser to use it. It is for a command line,
// which the machine's other users can read.
func (s *Server) OneTimeURL() string { return s.ownerURL(s.guard.ticket) }

func (s *Server) ownerURL(token string) string {
	if s.options.Classroom != nil {
		return s.guard.public.String() + "/teacher?token=" + token
	}
	return s.urlWith(token)
}

func (s *Server) urlWith(token string) string {
	return s.guard.public.String() + "/?token=" + token
}

// Serve serves until the context ends, which also ends every stream and socket.
func (s *Server) Serve(ctx context.Context) error {
	defer s.exams.Close()
	if err := s.exams.Resume(ctx); err != nil && ctx.Err() == nil {
		return err
	}
	return s.listen(ctx)
}

func (s *Server) learnHandlers() *learn.Handlers {
	return &learn.Handlers{
		Course: s.options.Course, Provider: s.options.Provider, Scheduler: s.options.Scheduler, Books: s.books, Exams: s.exams, Watches: &s.watches,
	}
}

func (s *Server) examHandlers() *mockexam.Handlers {
	return &mockexam.Handlers{
		Course: s.options.Course, Store: s.options.Store, Books: s.books, Exams: s.exams, Provider: s.options.Provider, ExamProvider: s.options.ExamProvider,
	}
}

func (s *Server) teachHandlers() *teach.Handlers {
	entrance := teach.Entrance{JoinURL: s.JoinURL(), LinkURL: s.urlWith, School: s.guard.school != nil}
	if s.options.Classroom != nil {
		entrance.Fingerprint = s.options.Classroom.Fingerprint
	}
	return &teach.Handlers{
		Course: s.options.Course, Store: s.options.Store, Pool: s.options.Pool, Books: s.books, Exams: s.exams, Watches: &s.watches, Log: s.options.Log,
		Enrolment: s.enrolment, Entrance: entrance,
	}
}
