package learn

import (
	"context"
	"errors"
	"net/http"
	"sync"
	"time"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"

	"github.com/ckalab/ckalab/internal/cluster"
	"github.com/ckalab/ckalab/internal/explain"
	"github.com/ckalab/ckalab/internal/explain/live"
	"github.com/ckalab/ckalab/internal/lab"
	"github.com/ckalab/ckalab/web/ui"
	"github.com/ckalab/ckalab/web/visit"
)

// mapPause is the least time between two views, so that a burst of changes is drawn once.
const mapPause = 40 * time.Millisecond

// A mapped is a lab and the watch on its cluster.
type mapped struct {
	lab    *lab.Lab
	client kubernetes.Interface
	watch  *live.Watch
}

// A mapKeeper holds a watch on each lab for as long as the lab lives, so that timers and the timeline outlast a page.
type mapKeeper struct {
	mu    sync.Mutex
	byLab map[*lab.Lab]mapped
}

// whileAlive returns a context that also ends with the lab.
func whileAlive(parent context.Context, running *lab.Lab) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(parent)
	go func() {
		select {
		case <-running.Done():
			cancel()
		case <-ctx.Done():
		}
	}()
	return ctx, cancel
}

func (h *Handlers) mapped(c echo.Context) (mapped, error) {
	running, err := visit.WorkspaceOf(c).Lab()
	if err != nil {
		return mapped{}, err
	}
	h.maps.mu.Lock()
	defer h.maps.mu.Unlock()
	if m, ok := h.maps.byLab[running]; ok {
		return m, nil
	}
	config := rest.CopyConfig(running.AdminConfig())
	config.Wrap(cluster.OutlastOutages)
	client, err := explain.NewClient(config)
	if err != nil {
		return mapped{}, err
	}
	ctx, _ := whileAlive(context.Background(), running)
	if h.maps.byLab == nil {
		h.maps.byLab = map[*lab.Lab]mapped{}
	}
	h.maps.byLab[running] = mapped{lab: running, client: client, watch: live.Start(ctx, client)}
	context.AfterFunc(ctx, func() {
		h.maps.mu.Lock()
		defer h.maps.mu.Unlock()
		delete(h.maps.byLab, running)
	})
	return h.maps.byLab[running], nil
}

// StreamMap sends the cluster's map, and again whenever it changes.
func (h *Handlers) StreamMap(c echo.Context) error {
	m, err := h.mapped(c)
	if err != nil {
		return err
	}
	ctx, cancel := whileAlive(c.Request().Context(), m.lab)
	defer cancel()
	go m.watch.FollowAPI(ctx, func(ctx context.Context) bool { return cluster.AskAPIServer(ctx, m.client) == nil })
	if err := m.watch.Wait(ctx); err != nil {
		return echo.NewHTTPError(http.StatusServiceUnavailable, ui.ErrorSentence(err))
	}
	for {
		view, changed := m.watch.View()
		if err := visit.SendEvent(c, view); err != nil {
			return err
		}
		time.Sleep(mapPause)
		select {
		case <-changed:
		case <-ctx.Done():
			return nil
		}
	}
}

// A fragment is HTML for the map's side panel.
type fragment struct {
	HTML string `json:"html"`
	// The rest belong to a preview: the node that it is of, its effects, and the Pods to mark.
	ResourceVersion string   `json:"resourceVersion,omitempty"`
	Digest          string   `json:"digest,omitempty"`
	Evicted         []string `json:"evicted,omitempty"`
}

func sendFragment(c echo.Context, reply fragment, component templ.Component) error {
	html, err := templ.ToGoHTML(c.Request().Context(), component)
	if err != nil {
		return err
	}
	reply.HTML = string(html)
	return c.JSON(http.StatusOK, reply)
}

// ShowWhy explains where a Pod runs, or why it does not.
func (h *Handlers) ShowWhy(c echo.Context) error {
	m, err := h.mapped(c)
	if err != nil {
		return err
	}
	ctx := c.Request().Context()
	target := explain.Target{Kind: "Pod", Namespace: c.QueryParam("namespace"), Name: c.QueryParam("name")}
	snapshot, err := explain.ReadFor(ctx, m.client, target)
	if errors.Is(err, explain.ErrNotFound) {
		return echo.NewHTTPError(http.StatusNotFound, err.Error())
	}
	if err != nil {
		return err
	}
	snapshot.Timers = m.watch.Timers()
	why, err := explain.Explain(ctx, h.Scheduler, snapshot, target)
	if err != nil {
		return err
	}
	return sendFragment(c, fragment{}, whyView(why, target))
}
