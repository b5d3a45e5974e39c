package classroom

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/ckalab/ckalab/internal/classroom/consent"
	"github.com/ckalab/ckalab/internal/classroom/gradebook"
	"github.com/ckalab/ckalab/internal/classroom/oidc"
	"github.com/ckalab/ckalab/internal/classroom/roster"
	"github.com/ckalab/ckalab/internal/store"
)

const callers = 12

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A class is an enrolment on a real store. It also plays the server's sign-ins and labs.
type class struct {
	*Enrolment
	t    *testing.T
	db   *store.Store
	code string
	// ended has the members whose requests were ended.
	ended sync.Map
	// onDisk is called while files are moved or erased.
	onDisk func()
}

type signIns struct{ *class }

func (s signIns) EndRequests(learner string)                       { s.ended.Store(learner, true) }
func (s signIns) Revoke(ctx context.Context, learner string) error { return s.db.Revoke(ctx, learner) }
func (signIns) Pause(context.Context, string) error                { return nil }
func (signIns) Resume(string)                                      {}

type labs struct{ *class }

func (l labs) MoveFiles(context.Context, string, string) (string, error) { l.onDisk(); return "", nil }
func (l labs) Erase(context.Context, string) error                       { l.onDisk(); return nil }

func newClass(t *testing.T) *class {
	db, err := store.Open(t.Context(), filepath.Join(t.TempDir(), "db"))
	must(t, err)
	t.Cleanup(func() { must(t, db.Close()) })
	c := &class{t: t, db: db, onDisk: func() {}}
	c.Enrolment = NewEnrolment(Options{
		Store: db, Books: &gradebook.Keeper{Store: db}, Watches: &consent.Register{}, SignIns: signIns{c}, Labs: labs{c},
		InExam: func(string) bool { return false },
		School: oidc.New(oidc.Config{Issuer: "https://school.example", Session: time.Hour}),
	})
	code, err := c.Code(t.Context())
	must(t, err)
	c.code = code.Code
	return c
}

func (c *class) join(form JoinForm) (store.SignIn, error) {
	return c.Join(c.t.Context(), &form, Browser{MayReplace: true})
}

func (c *class) add(name string) string {
	c.t.Helper()
	in, err := c.join(JoinForm{Code: c.code, Name: name})
	must(c.t, err)
	return in.Learner
}

func (c *class) wantLearners(want int) {
	c.t.Helper()
	if learners, err := c.db.Learners(c.t.Context()); err != nil || len(learners) != want {
		c.t.Errorf("the class has %d learners (%v); want %d", len(learners), err, want)
	}
}

func (c *class) wantSignedOut(in store.SignIn) {
	c.t.Helper()
	_, err := c.db.SignedIn(c.t.Context(), in.Cookie)
	if _, ended := c.ended.Load(in.Learner); !ended || !errors.Is(err, store.ErrNoMember) {
		c.t.Errorf("requests ended: %t; the sign-in gives %v", ended, err)
	}
}

func reasonOf(err error) Reason {
	if refusal, ok := errors.AsType[*Refusal](err); ok {
		return refusal.Reason
	}
	return 0
}

// atOnce counts the calls that succeed.
func atOnce(call func(i int) error) int {
	errs := make([]error, callers)
	var all sync.WaitGroup
	for i := range errs {
		all.Go(func() { errs[i] = call(i) })
	}
	all.Wait()
	return len(slices.DeleteFunc(errs, func(err error) bool { return err != nil }))
}

var ada = oidc.Person{Subject: "1", Name: "Ada Lovelace", Email: "ada@school.example", Allowed: true}

func TestJoiningIsRefused(t *testing.T) {
	c := newClass(t)
	c.add("Ada Lovelace")
	for name, test := range map[string]struct {
		form JoinForm
		want Reason
	}{
		"with a wrong code":        {JoinForm{Code: "wrong", Name: "Ben Okri"}, Forbidden},
		"with no name":             {JoinForm{Code: c.code}, Invalid},
		"with a name that is used": {JoinForm{Code: c.code, Name: "ada lovelace"}, Conflict},
	} {
		if _, err := c.join(test.form); reasonOf(err) != test.want {
			t.Errorf("%s: got %v", name, err)
		}
	}
	_, err := c.ChangeCode(t.Context(), func(code *store.ClassCode) { code.Open = false })
	must(t, err)
	if _, err := c.join(JoinForm{Code: c.code, Name: "Ben Okri"}); reasonOf(err) != Forbidden {
		t.Errorf("while joining is closed: got %v", err)
	}
	c.wantLearners(1)
}

func TestCallersAtOnceAddOneLearner(t *testing.T) {
	for name, test := range map[string]struct {
		call    func(c *class, i int) error
		succeed int
	}{
		"many forms with one name": {func(c *class, i int) error {
			_, err := c.join(JoinForm{Code: c.code, Name: ada.Name, ID: fmt.Sprint(i)})
			return err
		}, 1},
		"one form sent many times": {func(c *class, _ int) error {
			_, err := c.join(JoinForm{Code: c.code, Name: ada.Name, ID: "form"})
			return err
		}, callers},
		"one school account and a roster that lists it": {func(c *class, i int) (err error) {
			if i%2 == 0 {
				_, err = c.Admit(c.t.Context(), ada)
			} else {
				_, err = c.Import(c.t.Context(), []roster.Person{{Name: ada.Name, Email: ada.Email}})
			}
			return err
		}, callers},
	} {
		t.Run(name, func(t *testing.T) {
			c := newClass(t)
			if got := atOnce(func(i int) error { return test.call(c, i) }); got != test.succeed {
				t.Errorf("%d calls succeeded; want %d", got, test.succeed)
			}
			c.wantLearners(1)
		})
	}
}

func TestCallersAtOnceDoNotOverfillAClass(t *testing.T) {
	c := newClass(t)
	_, err := c.db.Enrol(t.Context(), make([]store.Member, roster.MaxLearners-1)...)
	must(t, err)
	atOnce(func(i int) error {
		_, err := c.Admit(t.Context(), oidc.Person{Subject: fmt.Sprint(i), Name: "Ben", Allowed: true})
		return err
	})
	c.wantLearners(roster.MaxLearners)
}

func TestNoChangeOfTheCodeIsLost(t *testing.T) {
	c := newClass(t)
	atOnce(func(int) error {
		_, err := c.ChangeCode(t.Context(), func(code *store.ClassCode) { code.Code += "X" })
		return err
	})
	if code, err := c.Code(t.Context()); err != nil || len(code.Code) != len(c.code)+callers {
		t.Errorf("the code %s became %s (%v)", c.code, code.Code, err)
	}
}

func TestASchoolAccountIsSignedOut(t *testing.T) {
	refused, teacher := ada, ada
	refused.Allowed, teacher.Teacher = false, true
	for name, change := range map[string]func(c *class, learner string) bool{
		"when no rule allows it": func(c *class, _ string) bool { _, err := c.Admit(c.t.Context(), refused); return err != nil },
		"when its role changes":  func(c *class, _ string) bool { in, _ := c.Admit(c.t.Context(), teacher); return in.Teacher },
		"when it is unlinked":    func(c *class, learner string) bool { return c.Unlink(c.t.Context(), learner) == nil },
	} {
		t.Run(name, func(t *testing.T) {
			c := newClass(t)
			in, err := c.Admit(t.Context(), ada)
			must(t, err)
			if !change(c, in.Learner) {
				t.Error("the change had the wrong result")
			}
			c.wantSignedOut(in)
		})
	}
}

func TestNobodySignsInWhileTheyAreErased(t *testing.T) {
	c := newClass(t)
	in, err := c.Admit(t.Context(), ada)
	must(t, err)
	c.onDisk = func() {
		if _, err := c.Admit(t.Context(), ada); err == nil {
			t.Error("they signed in")
		}
	}
	must(t, c.Erase(t.Context(), in.Learner))
	c.wantLearners(0)
}

func TestAMergeHoldsUpOnlyItsOwnLearners(t *testing.T) {
	c := newClass(t)
	from, into, third := c.add("Ada Lovelace"), c.add("Ben Okri"), c.add("Chen Wei")
	c.onDisk = func() {
		c.onDisk = func() {}
		if _, err := c.Merge(t.Context(), into, third); reasonOf(err) != Conflict {
			t.Errorf("a second merge of one learner gave %v", err)
		}
		_, err := c.Merge(t.Context(), c.add("Dara Singh"), third)
		must(t, err)
	}
	_, err := c.Merge(t.Context(), from, into)
	must(t, err)
	c.wantLearners(2)
	if _, err := c.Merge(t.Context(), into, into); reasonOf(err) != Invalid {
		t.Errorf("merging a learner with themselves gave %v", err)
	}
}
