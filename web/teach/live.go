package teach

import (
	"context"
	"regexp"
	"time"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/ckalab/ckalab/web/visit"
)

const (
	// A busy class changes many times a second. A quiet one still has learners who join, and clocks.
	shortestRedraw = 500 * time.Millisecond
	longestRedraw  = 5 * time.Second
	// redrawRate, in bytes a second, slows the redraws of a large class, whose page is megabytes.
	redrawRate = 256 << 10
)

// pieces gives the place of each piece of the HTML that a page was last sent.
type pieces map[string]int

var pieceStart = regexp.MustCompile(`<(?:tr|li|section|details)\b`)

// changeTo lists the pieces of new HTML: as its old place if the page has the piece, and otherwise as text.
func (p *pieces) changeTo(html string) (change []any) {
	next, from := pieces{}, 0
	for place, start := range append(pieceStart.FindAllStringIndex(html, -1), []int{len(html)}) {
		piece := html[from:start[0]]
		if old, isKnown := (*p)[piece]; isKnown {
			change = append(change, old)
		} else {
			change = append(change, piece)
		}
		next[piece], from = place, start[0]
	}
	*p = next
	return change
}

// streamRegion sends the content of a liveRegion, and then its changes.
func (h *Handlers) streamRegion(c echo.Context, draw func(context.Context) (templ.Component, error)) error {
	ctx := c.Request().Context()
	tick := time.NewTicker(longestRedraw)
	defer tick.Stop()
	var shown pieces
	for sent, first := "", true; ctx.Err() == nil; first = false {
		changed := h.Pool.Changed()
		region, err := draw(ctx)
		if err != nil {
			return err
		}
		html, err := templ.ToGoHTML(ctx, withUnsaved(h.Store.Unsaved(), region))
		if err == nil && (first || string(html) != sent) {
			sent = string(html)
			err = visit.SendEvent(c, shown.changeTo(sent))
		}
		if err != nil {
			return err
		}
		select {
		case <-changed:
		case <-tick.C:
		case <-ctx.Done():
		}
		visit.Pause(ctx, max(shortestRedraw, time.Duration(len(sent))*time.Second/redrawRate))
	}
	return nil
}
