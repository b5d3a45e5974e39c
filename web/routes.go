package web

import (
	"net/http"

	"github.com/labstack/echo/v4"
)

const healthRoute = "/healthz"

// routes is the site map. Every route checks Host and Origin, and all but healthRoute need the
// cookie. Sockets, methods other than GET and routes marked needKey also need the key: see guard.
func (s *Server) routes(e *echo.Echo) {
	e.GET(healthRoute, func(c echo.Context) error { return c.String(http.StatusOK, "ok\n") })
	e.GET("/static/*", serveStatic)

	e.GET("/", s.showCourse)
	e.GET("/search", s.showSearch)
	e.GET("/about", s.showAbout)

	e.GET("/lessons/:id", s.showLesson)
	e.POST("/lessons/:id/open", s.openLesson)
	e.POST("/lessons/:id/finished", s.finishLesson)

	e.GET("/exercises/:id", s.showExercise)
	e.POST("/exercises/:id/open", s.openExercise)
	e.POST("/exercises/:id/check", s.checkExercise)
	e.GET("/exercises/:id/results", s.showResults)
	e.POST("/exercises/:id/hints", s.openHint)

	e.GET("/lab/events", s.streamLab)
	e.POST("/lab/reset", s.resetLab)
	e.POST("/lab/retry", s.retryLab)

	e.GET("/lab/shells", s.listShells, s.guard.needKey)
	e.GET("/lab/shells/:name", s.attachShell, s.guard.needKey)
	e.DELETE("/lab/shells/:name", s.closeShell)

	e.GET("/lab/files", s.listFiles, s.guard.needKey)
	e.GET("/lab/file", s.readFile, s.guard.needKey)
	e.PUT("/lab/file", s.writeFile)
	e.POST("/lab/yaml", checkYAML)

	e.GET("/lab/map", s.streamMap)
	e.GET("/lab/map/why", s.showWhy, s.guard.needKey)
	e.POST("/lab/nodes/:name/preview", s.previewNode)
	e.POST("/lab/nodes/:name/change", s.changeNode)
}

// tools are the tabs of the workspace's upper pane. The first is chosen at first.
func (s *Server) tools() []tool {
	return []tool{
		{ID: "map", Title: "Cluster map", Icon: "map", Body: mapTool(), Script: "/static/js/map.js", Style: "/static/map.css", Open: true},
		{ID: "editor", Title: "Editor", Icon: "file", Body: editorTool()},
	}
}
