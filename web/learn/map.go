package learn

import (
	"cmp"
	"context"
	"net/http"
	"sync"
	"time"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	gatewayclient "sigs.k8s.io/gateway-api/pkg/client/clientset/versioned/typed/apis/v1"

	"github.com/ckalab/ckalab/internal/cluster"
	"github.com/ckalab/ckalab/internal/course"
	"github.com/ckalab/ckalab/internal/explain"
	"github.com/ckalab/ckalab/internal/explain/live"
	"github.com/ckalab/ckalab/internal/lab"
	"github.com/ckalab/ckalab/web/ui"
	"github.com/ckalab/ckalab/web/visit"
)

// mapPause is the least time between two views, so that a burst of changes is drawn once.
const mapPause = 40 * time.Millisecond

const nodesView = "nodes"

// A mapped is a lab and the watch on its cluster.
type mapped struct {
	lab    *lab.Lab
	client kubernetes.Interface
	// gateways is a client of Gateway API.
	gateways rest.Interface
	watch    *live.Watch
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
	gateways, err := gatewayclient.NewForConfig(config)
	if err != nil {
		return mapped{}, err
	}
	ctx, _ := whileAlive(context.Background(), running)
	if h.maps.byLab == nil {
		h.maps.byLab = map[*lab.Lab]mapped{}
	}
	h.maps.byLab[running] = mapped{lab: running, client: client, gateways: gateways.RESTClient(), watch: live.Start(ctx, client)}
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
	drawing := m.watch.Draw(ctx, c.QueryParam("view"), m.client, m.gateways)
	for {
		view, changed := m.watch.View()
		if drawing != nil {
			view.Diagram = drawing.Diagram()
		}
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

// mapViewFor is the view that a lesson, and its exercises, open with.
func mapViewFor(lesson *course.Lesson) string {
	views := map[string]string{
		"networking": live.Traffic, "network-faults": live.Traffic, "storage": live.Storage,
		"architecture": live.ControlPlane, "control-plane-faults": live.ControlPlane, "node-faults": live.ControlPlane,
	}
	for _, competency := range lesson.Competencies {
		if view := cmp.Or(views[string(competency)], views[competency.Domain().ID]); view != "" {
			return view
		}
	}
	return nodesView
}

// A fragment is HTML for the map's side panel.
type fragment struct {
	HTML string `json:"html"`
	// Broken says that an explanation found something wrong, which may mend with no word from the map's stream.
	Broken bool `json:"broken,omitempty"`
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
