package teach

import (
	"fmt"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/ckalab/ckalab/internal/classroom"
)

// RenameLearner changes a learner's name.
func (h *Handlers) RenameLearner(c echo.Context) error {
	if err := h.Enrolment.Rename(c.Request().Context(), c.Param("id"), c.FormValue("name")); err != nil {
		return err
	}
	return c.NoContent(http.StatusNoContent)
}

// RevokeLearner signs a learner out of every browser, and replaces their link.
func (h *Handlers) RevokeLearner(c echo.Context) error {
	if err := h.Enrolment.Revoke(c.Request().Context(), c.Param("id")); err != nil {
		return err
	}
	h.Log.Info("a learner's sign-ins were revoked", "learner", c.Param("id"))
	return c.NoContent(http.StatusNoContent)
}

// UnlinkLearner frees a member for the next account that has its email.
func (h *Handlers) UnlinkLearner(c echo.Context) error {
	if err := h.Enrolment.Unlink(c.Request().Context(), c.Param("id")); err != nil {
		return err
	}
	h.Log.Info("a learner's account was unlinked", "learner", c.Param("id"))
	return c.NoContent(http.StatusNoContent)
}

// EraseLearner removes a learner and all their work.
func (h *Handlers) EraseLearner(c echo.Context) error {
	if err := h.Enrolment.Erase(c.Request().Context(), c.Param("id")); err != nil {
		return err
	}
	h.Log.Info("the teacher erased a learner", "learner", c.Param("id"))
	c.Response().Header().Set("HX-Redirect", "/teacher")
	return c.NoContent(http.StatusNoContent)
}

// MergeLearner gives all the work of the learner in the path to the one in the form.
func (h *Handlers) MergeLearner(c echo.Context) error {
	merged, err := h.Enrolment.Merge(c.Request().Context(), c.Param("id"), c.FormValue("into"))
	if err != nil {
		return err
	}
	h.Log.Info("two learners were merged", "learner", merged.From.ID, "into", merged.Into.ID)
	return c.JSON(http.StatusOK, mergeReport(merged))
}

func mergeReport(merged classroom.Merged) []string {
	lines := []string{fmt.Sprintf("%s now has all the work of %s.", merged.Into.Name, merged.From.Name)}
	if merged.Aside != "" {
		lines = append(lines, fmt.Sprintf("Some files had the same name for both learners. Those of %s are in the directory ~/%s.", merged.From.Name, merged.Aside))
	}
	for _, title := range merged.TakenTwice {
		lines = append(lines, fmt.Sprintf("Both had taken %s. The earlier result counts, and the later one is kept as a practice exam.", title))
	}
	if merged.AccountDropped {
		lines = append(lines, fmt.Sprintf("A learner has one school account, so that of %s no longer leads to this work.", merged.From.Name))
	}
	return lines
}
