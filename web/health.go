package web

import (
	"net/http"

	"github.com/labstack/echo/v4"
)

// showHealth fails while the store refuses writes. A probe that restarts the server, or takes it out
// of service, adds ?exclude=storage: what waits to be saved is only in this process.
func (s *Server) showHealth(c echo.Context) error {
	if s.options.Store.Unsaved().Cause != nil && c.QueryParam("exclude") != "storage" {
		return c.String(http.StatusServiceUnavailable, "The database refuses writes. Free some space on its disk, and do not restart the server: it holds unsaved work.\n")
	}
	return c.String(http.StatusOK, "ok\n")
}
