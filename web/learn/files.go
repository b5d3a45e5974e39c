package learn

import (
	"errors"
	"io/fs"
	"net/http"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/parser"
	"github.com/labstack/echo/v4"

	"github.com/ckalab/ckalab/internal/lab/wire"
	"github.com/ckalab/ckalab/web/visit"
)

// maxCheckedYAML keeps the check, which runs as the learner types, quick.
const maxCheckedYAML = 128 << 10

// textFile is a file of the home directory. One that does not exist has no Version.
type textFile struct {
	Path    string `json:"path"`
	Text    string `json:"text"`
	Version string `json:"version"`
}

// typeable says whether a name can be put on a terminal's command line.
func typeable(path string) bool {
	return utf8.ValidString(path) && !strings.ContainsFunc(path, unicode.IsControl)
}

var errUntypeable = echo.NewHTTPError(http.StatusBadRequest, "a file's name cannot hold control characters")

// ListFiles names the files of the home directory.
func (h *Handlers) ListFiles(c echo.Context) error {
	live, err := visit.WorkspaceOf(c).Lab()
	if err != nil {
		return err
	}
	files, err := live.Files(c.Request().Context())
	if err != nil {
		return err
	}
	paths := []string{}
	for _, file := range files {
		if typeable(file.Path) {
			paths = append(paths, file.Path)
		}
	}
	return c.JSON(http.StatusOK, paths)
}

// ReadFile gives the editor a file.
func (h *Handlers) ReadFile(c echo.Context) error {
	path := c.QueryParam("path")
	if !typeable(path) {
		return errUntypeable
	}
	live, err := visit.WorkspaceOf(c).Lab()
	if err != nil {
		return err
	}
	file, err := live.ReadFile(c.Request().Context(), path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if !utf8.Valid(file.Content) {
		return echo.NewHTTPError(http.StatusUnprocessableEntity, "the file "+path+" is not UTF-8 text, and saving it here would damage it: use the terminal")
	}
	return c.JSON(http.StatusOK, textFile{Path: path, Text: string(file.Content), Version: file.Version})
}

// WriteFile leaves a lesson's lab untouched, since the home directory outlives it. In an exercise a file
// is work in progress: a new set-up might replace it.
func (h *Handlers) WriteFile(c echo.Context) error {
	var file textFile
	if err := visit.Bind(c, &file); err != nil {
		return err
	}
	if !typeable(file.Path) {
		return errUntypeable
	}
	live, err := visit.WorkspaceOf(c).Lab()
	if err != nil {
		return err
	}
	if visit.WorkspaceOf(c).State().Work.Exercise != "" {
		visit.WorkspaceOf(c).Touch(live)
	} else {
		visit.WorkspaceOf(c).Wake()
	}
	version, err := live.WriteFile(c.Request().Context(), wire.File{Path: file.Path, Content: []byte(file.Text), Version: file.Version})
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, textFile{Path: file.Path, Version: version})
}

// ListSetAside names the files that were moved out of a set-up's way.
func (h *Handlers) ListSetAside(c echo.Context) error {
	live, err := visit.WorkspaceOf(c).Lab()
	if err != nil {
		return err
	}
	moves, err := live.SetAside(c.Request().Context())
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, moves)
}

// DismissSetAside forgets which files were set aside.
func (h *Handlers) DismissSetAside(c echo.Context) error {
	live, err := visit.WorkspaceOf(c).Lab()
	if err != nil {
		return err
	}
	if err := live.ForgetSetAside(c.Request().Context()); err != nil {
		return err
	}
	return c.NoContent(http.StatusNoContent)
}

type yamlProblem struct {
	Line    int    `json:"line"`
	Column  int    `json:"column"`
	Message string `json:"message"`
}

// CheckYAML answers with the first fault of syntax in the editor's text.
func CheckYAML(c echo.Context) error {
	var file textFile
	if err := visit.Bind(c, &file); err != nil {
		return err
	}
	return c.JSON(http.StatusOK, yamlProblems(file.Text))
}

// yamlProblems finds the first fault of syntax. It only parses, so an alias is never expanded.
func yamlProblems(text string) []yamlProblem {
	if len(text) > maxCheckedYAML {
		return []yamlProblem{{Line: 1, Column: 1, Message: "files over 128 KiB are not checked"}}
	}
	_, err := parser.ParseBytes([]byte(text), 0)
	if err == nil {
		return []yamlProblem{}
	}
	problem := yamlProblem{Line: 1, Column: 1, Message: err.Error()}
	if located, ok := errors.AsType[yaml.Error](err); ok && located.GetToken() != nil {
		at := located.GetToken().Position
		problem = yamlProblem{Line: at.Line, Column: at.Column, Message: located.GetMessage()}
	}
	return []yamlProblem{problem}
}
