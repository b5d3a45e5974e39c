package learn

import (
	"cmp"
	"errors"
	"net/http"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/ckalab/ckalab/internal/explain"
	"github.com/ckalab/ckalab/internal/explain/answer"
	"github.com/ckalab/ckalab/internal/explain/objects"
	"github.com/ckalab/ckalab/internal/explain/traffic"
	"github.com/ckalab/ckalab/internal/explain/why"
	"github.com/ckalab/ckalab/web/ui"
	"github.com/ckalab/ckalab/web/visit"
)

// ShowWhy explains an object of the map, or a request from one of its Pods.
func (h *Handlers) ShowWhy(c echo.Context) error {
	m, err := h.mapped(c)
	if err != nil {
		return err
	}
	ctx, cluster := c.Request().Context(), why.Cluster{Client: m.client, Scheduler: h.Scheduler, Timers: m.watch.Timers()}
	target, err := why.ParseTarget(c.QueryParam("namespace"), []string{cmp.Or(c.QueryParam("kind"), "Pod"), c.QueryParam("name")})
	var to traffic.Destination
	if typed := c.QueryParam("to"); err == nil && typed != "" {
		to, err = traffic.ParseDestination(typed)
	}
	if err != nil {
		return echo.NewHTTPError(http.StatusBadRequest, ui.ErrorSentence(err))
	}
	var found why.Finding
	if to.Host != "" {
		found, err = cluster.Trace(ctx, target, to)
	} else {
		found, err = cluster.Explain(ctx, target)
	}
	if errors.Is(err, objects.ErrNotFound) {
		return echo.NewHTTPError(http.StatusNotFound, err.Error())
	}
	if err != nil {
		return err
	}
	isHint, err := visit.WorkspaceOf(c).NoteWhy(ctx)
	if err != nil {
		return err
	}
	var view templ.Component
	var works bool
	command := target.Command()
	switch found := found.(type) {
	case *traffic.Path:
		view, works, command = pathView(found), found.Reaches, command+" --to "+to.String()
	case *explain.Explanation:
		view, works = whyView(found), found.OK
	case *answer.Answer:
		view, works, command = answerView(found), found.OK, found.Command()
	}
	return sendFragment(c, fragment{Broken: !works}, templ.Join(view, whyFooter(command, isHint)))
}
