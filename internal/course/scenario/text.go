package scenario

import (
	"encoding/base64"
	"mime"
	"net/url"
	"path"
	"regexp"
	"strings"

	"github.com/ckalab/ckalab/internal/course/markdown"
)

const largestPicture = 2 << 20

var (
	// A fold that is never closed runs to the end, as in a browser.
	fold        = regexp.MustCompile(`(?is)<details\b[^>]*>(.*?)(?:</details>|\z)`)
	foldSummary = regexp.MustCompile(`(?is)<summary\b[^>]*>(.*?)</summary>`)
	layout      = regexp.MustCompile(`(?i)<br\s*/?>|</?(?:b|strong|details|summary)>|(` + "`" + `)\{\{[a-zA-Z0-9 ]*\}\}`)
	emptyLines  = regexp.MustCompile(`\n(?:[ \t]*\n){2,}`)
)

// HTML renders a step's text so that it is safe to put in a page.
func (s *Scenario) HTML(step Step) string {
	return markdown.RenderScenario(step.Text.Content, func(address string) string {
		name, _ := url.PathUnescape(address) // a bad one names no file
		kind := mime.TypeByExtension(path.Ext(name))
		for _, dir := range []string{path.Dir(step.Text.Name), "."} {
			if content, err := s.readFile(path.Join(dir, name), largestPicture); err == nil && strings.HasPrefix(kind, "image/") {
				return "data:" + kind + ";base64," + base64.StdEncoding.EncodeToString(content)
			}
		}
		return ""
	})
}

// Task is the text of the first steps for a terminal, without what is folded away.
func (s *Scenario) Task(steps int) string {
	var parts []string
	for _, step := range s.Steps[:steps] {
		text := fold.ReplaceAllStringFunc(step.Text.Content, func(folded string) string {
			summary := append(foldSummary.FindStringSubmatch(folded), "", "More")[1]
			return "(" + strings.TrimSpace(summary) + ": run `ckalab hint`)"
		})
		parts = append(parts, "# "+step.Heading(), text)
	}
	return forTerminal(strings.Join(parts, "\n\n"))
}

// Hints are what the first steps fold away: their tips and solutions.
func (s *Scenario) Hints(steps int) (hints []string) {
	for _, step := range s.Steps[:steps] {
		for _, folded := range fold.FindAllStringSubmatch(step.Text.Content, -1) {
			hints = append(hints, forTerminal(folded[1]))
		}
	}
	return hints
}

func forTerminal(text string) string {
	return strings.TrimSpace(emptyLines.ReplaceAllString(markdown.WithoutControl(layout.ReplaceAllString(text, "$1")), "\n\n"))
}
