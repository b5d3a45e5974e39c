package learn

import (
	"cmp"
	"errors"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/ckalab/ckalab/internal/explain"
	"github.com/ckalab/ckalab/internal/explain/nodechange"
	"github.com/ckalab/ckalab/web/ui"
	"github.com/ckalab/ckalab/web/visit"
)

var (
	errNodeChanged    = echo.NewHTTPError(http.StatusConflict, "The node has changed since the preview, so nothing was done.")
	errEffectsChanged = echo.NewHTTPError(http.StatusConflict, "The cluster has changed since the preview, so nothing was done.")
)

// nodeEdit is what the node panel sends. Its form fills in Edit; JSON is what was typed in its place.
type nodeEdit struct {
	explain.Edit
	JSON   *string `json:"json"`
	Remove bool    `json:"remove"`
	// ResourceVersion and Digest are those of the preview that was shown.
	ResourceVersion string `json:"resourceVersion"`
	Digest          string `json:"digest"`
}

func (h *Handlers) readNodeEdit(c echo.Context) (edit nodeEdit, change explain.Change, err error) {
	if err := visit.Bind(c, &edit); err != nil {
		return edit, change, err
	}
	if edit.JSON != nil {
		edit.Edit, err = explain.ParseEdit(*edit.JSON)
	}
	if err == nil {
		change, err = edit.Change(h.Scheduler, c.Param("name"), edit.Remove)
	}
	if err != nil {
		return edit, change, echo.NewHTTPError(http.StatusBadRequest, err.Error())
	}
	return edit, change, nil
}

func (h *Handlers) nodeEditor(c echo.Context) (nodechange.Editor, error) {
	m, err := h.mapped(c)
	return nodechange.Editor{
		Lab: m.lab, Client: m.client, Watch: m.watch, Scheduler: h.Scheduler, OnChange: func() { visit.WorkspaceOf(c).Touch(m.lab) },
	}, err
}

// withNodeStatus gives the errors of a node's change their status.
func withNodeStatus(err error) error {
	switch invalid, isInvalid := errors.AsType[nodechange.InvalidError](err); {
	case isInvalid:
		return echo.NewHTTPError(http.StatusBadRequest, ui.ErrorSentence(invalid.Unwrap()))
	case errors.Is(err, nodechange.ErrNodeChanged):
		return errNodeChanged
	case errors.Is(err, nodechange.ErrEffectsChanged):
		return errEffectsChanged
	}
	return err
}

// PreviewNode shows what a change to a node would do.
func (h *Handlers) PreviewNode(c echo.Context) error {
	_, change, err := h.readNodeEdit(c)
	if err != nil {
		return err
	}
	editor, err := h.nodeEditor(c)
	if err != nil {
		return err
	}
	preview, err := editor.Preview(c.Request().Context(), change)
	if err != nil {
		return withNodeStatus(err)
	}
	reply := fragment{ResourceVersion: preview.ResourceVersion, Digest: preview.Digest()}
	for _, pod := range preview.Evicted {
		reply.Evicted = append(reply.Evicted, pod.Name)
	}
	return sendFragment(c, reply, previewView(preview))
}

// ChangeNode makes a change to a node, if its preview still holds.
func (h *Handlers) ChangeNode(c echo.Context) error {
	edit, change, err := h.readNodeEdit(c)
	if err != nil {
		return err
	}
	editor, err := h.nodeEditor(c)
	if err != nil {
		return err
	}
	err = editor.Apply(c.Request().Context(), change, nodechange.Shown{Node: c.Param("name"), ResourceVersion: edit.ResourceVersion, Digest: edit.Digest})
	if refused, ok := errors.AsType[nodechange.RefusedError](err); ok { // in the API's own words, untouched
		return c.String(http.StatusUnprocessableEntity, cmp.Or(refused.Error(), "kubectl failed without a word."))
	}
	if err != nil {
		return withNodeStatus(err)
	}
	return c.NoContent(http.StatusNoContent)
}
