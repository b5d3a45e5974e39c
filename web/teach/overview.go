package teach

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"time"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/ckalab/ckalab/internal/classroom/gradebook"
	"github.com/ckalab/ckalab/internal/course"
	"github.com/ckalab/ckalab/internal/pool/workspace"
	"github.com/ckalab/ckalab/internal/readiness"
	"github.com/ckalab/ckalab/plain"
	"github.com/ckalab/ckalab/web/ui"
	"github.com/ckalab/ckalab/web/visit"
)

const troublesShown = 20

// A pupil is a learner, as the teacher sees them.
type pupil struct {
	gradebook.Row
	Lab workspace.State
	// Readiness is set where a page shows it.
	Readiness readiness.Report
}

func learnerPath(id string) string { return "/teacher/learners/" + id }

func (p pupil) path() string { return learnerPath(p.ID) }

func (p pupil) attemptsPath(exercise *course.Exercise) string {
	return p.path() + ui.ExercisePath(exercise.ID)
}

// isOn reports whether their lab holds an exercise. An exam's tasks are not the class's exercises.
func (p pupil) isOn(exercise *course.Exercise) bool {
	return !p.Lab.InExam && p.Lab.Work.Exercise == exercise.ID
}

func (p pupil) labBadge() ui.Badge {
	switch lab := p.Lab; {
	case lab.Phase == workspace.Failed:
		return ui.Badge{Text: "Failed", Tone: "bad"}
	case lab.Phase == workspace.Queued:
		return ui.Badge{Text: fmt.Sprintf("Queued, %d", lab.Wait.Place), Tone: "warn"}
	case lab.InExam:
		return ui.Badge{Text: "In an exam", Tone: "ok"}
	case lab.Phase == workspace.Ready:
		return ui.Badge{Text: "Running", Tone: "ok"}
	case lab.Phase == workspace.Starting:
		return ui.Badge{Text: "Starting", Tone: "warn"}
	case lab.Lab != "":
		return ui.Badge{Text: "Asleep"}
	case p.Joined.IsZero():
		return ui.Badge{Text: "Not joined"}
	}
	return ui.Badge{Text: "Not running"}
}

func (h *Handlers) pupilOf(row gradebook.Row) pupil {
	state, _ := h.Pool.Peek(row.ID)
	return pupil{Row: row, Lab: state}
}

// stuck is a learner who keeps failing a check of the exercise in their lab.
type stuck struct {
	Who      pupil
	Exercise *course.Exercise
	gradebook.Snag
}

// overview is the teacher's live page.
type overview struct {
	*gradebook.Book
	Pupils []pupil
	Stuck  []stuck
	// Groups are the grid's columns. Open is the one that shows its exercises instead, if any.
	Groups []group
	Open   group
}

func (h *Handlers) overview(ctx context.Context, open string) (templ.Component, error) {
	book, err := h.Books.Book(ctx, time.Now())
	if err != nil {
		return nil, err
	}
	inExams, err := h.Exams.Tries(ctx)
	if err != nil {
		return nil, err
	}
	o := overview{Book: book, Groups: groupsOf(h.Course)}
	if at := slices.IndexFunc(o.Groups, func(g group) bool { return g.ID == open }); at >= 0 {
		o.Open = o.Groups[at]
	}
	for _, row := range book.Rows {
		p := h.pupilOf(row)
		p.Readiness = readiness.Of(h.Course, slices.Concat(row.Tries(), inExams[row.ID]), book.At)
		o.Pupils = append(o.Pupils, p)
		if at := slices.IndexFunc(book.Exercises, p.isOn); at >= 0 {
			if snag, ok := row.Snag(book.Exercises[at].ID); ok {
				o.Stuck = append(o.Stuck, stuck{p, book.Exercises[at], snag})
			}
		}
	}
	// Those who can be helped now come before those who have left.
	away := map[bool]int{false: 1}
	slices.SortStableFunc(o.Stuck, func(a, b stuck) int {
		return cmp.Or(away[a.Who.Lab.Phase.Live()]-away[b.Who.Lab.Phase.Live()], a.Since.Compare(b.Since))
	})
	return overviewRegion(o), nil
}

func (o overview) summary() string {
	phases := map[workspace.Phase]int{}
	for _, p := range o.Pupils {
		phases[p.Lab.Phase]++
	}
	text := plain.Count(len(o.Pupils), "learner") + " · " + plain.Count(phases[workspace.Ready], "lab") + " running"
	for _, phase := range []workspace.Phase{workspace.Starting, workspace.Queued, workspace.Failed} {
		if phases[phase] > 0 {
			text += fmt.Sprintf(" · %d %s", phases[phase], phase)
		}
	}
	return text
}

func roughly(d time.Duration) string {
	const day = 24 * time.Hour
	switch {
	case d < time.Minute:
		return "under 1 min"
	case d < time.Hour:
		return fmt.Sprintf("%d min", d/time.Minute)
	case d < day:
		return fmt.Sprintf("%d h %d min", d/time.Hour, d%time.Hour/time.Minute)
	}
	return plain.Count(int(d/day), "day")
}

// ShowOverview shows the class at a glance.
func (h *Handlers) ShowOverview(c echo.Context) error {
	region, err := h.overview(c.Request().Context(), c.QueryParam("domain"))
	if err != nil {
		return err
	}
	return visit.Render(c, http.StatusOK, overviewPage(region, "/teacher/events?domain="+url.QueryEscape(c.QueryParam("domain"))))
}

// StreamOverview keeps the overview up to date.
func (h *Handlers) StreamOverview(c echo.Context) error {
	return h.streamRegion(c, func(ctx context.Context) (templ.Component, error) { return h.overview(ctx, c.QueryParam("domain")) })
}
