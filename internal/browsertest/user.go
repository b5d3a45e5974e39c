package browsertest

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"testing"
	"time"
)

// patience is how long one step may take. It allows for an emulated machine.
const patience = 5 * time.Minute

// A User works on one exercise in a browser, and fails the test at the first step that goes wrong.
type User struct {
	*Browser
	Exercise string
}

func step(t testing.TB, do func(context.Context) error) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	if err := do(ctx); err != nil {
		t.Fatal(err)
	}
}

// Joins signs in as a new learner.
func (u User) Joins(t testing.TB, code, name string) {
	t.Helper()
	step(t, func(ctx context.Context) error { return u.Join(ctx, code, name) })
}

// SignsIn opens a link that signs them in.
func (u User) SignsIn(t testing.TB, link string) {
	t.Helper()
	step(t, func(ctx context.Context) error { return u.SignIn(ctx, link) })
}

// Reads returns the body of a page.
func (u User) Reads(t testing.TB, path string) (page string) {
	t.Helper()
	step(t, func(ctx context.Context) (err error) {
		page, err = u.Fetch(ctx, http.MethodGet, path, nil)
		return err
	})
	return page
}

// Presses posts a button's form, which may be nil.
func (u User) Presses(t testing.TB, path string, form url.Values) {
	t.Helper()
	step(t, func(ctx context.Context) error {
		_, err := u.Fetch(ctx, http.MethodPost, path, form)
		return err
	})
}

// Opens asks for the exercise's lab, and does not wait for it.
func (u User) Opens(t testing.TB) {
	t.Helper()
	u.Presses(t, OpenPath(u.Exercise), nil)
}

// Sees waits until the lab is in a phase, and the page shows some words over its panes.
func (u User) Sees(t testing.TB, phase, words string) {
	t.Helper()
	var report LabReport
	step(t, func(ctx context.Context) (err error) {
		report, err = u.AwaitLab(ctx, u.Exercise, phase, words)
		return err
	})
	t.Log(report)
}

// Types enters a command in the terminal, and waits for it to succeed.
func (u User) Types(t testing.TB, command string) {
	t.Helper()
	step(t, func(ctx context.Context) error {
		terminal, err := u.Terminal(ctx)
		if err == nil {
			err = terminal.Run(ctx, command)
		}
		if err != nil {
			return fmt.Errorf("running %s: %w", command, err)
		}
		return nil
	})
}

// Checks presses Check, and expects an outcome such as "passed".
func (u User) Checks(t testing.TB, want string) {
	t.Helper()
	step(t, func(ctx context.Context) error {
		result, err := u.Check(ctx, u.Exercise)
		if err == nil && result.Outcome != want {
			return fmt.Errorf("wanted %s, and was shown: %s", want, result)
		}
		return err
	})
}
