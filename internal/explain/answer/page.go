package answer

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/ckalab/ckalab/plain"
)

// MostShown is how long a list may be, unless Style.All is set.
const MostShown = 12

// A Style says how to lay text out.
type Style struct {
	// Width is where lines are wrapped. Zero means never.
	Width  int
	Colour bool
	// All shows every node of a large cluster.
	All bool
}

// The terminal's codes for the few text styles that are used.
const (
	Normal = ""
	Bold   = "1"
	Faint  = "2"
	Red    = "1;31"
	Green  = "1;32"
	Yellow = "33"
	Cyan   = "36"
)

// A Page collects lines. All text passes through Paragraph, which makes it Printable.
type Page struct {
	Style
	strings.Builder
}

func (p *Page) paint(look, text string) string {
	if !p.Colour || look == Normal || strings.TrimSpace(text) == "" {
		return text
	}
	return "\x1b[" + look + "m" + text + "\x1b[0m"
}

// Paragraph adds a paragraph with a hanging indent after its lead.
func (p *Page) Paragraph(leadLook, lead, look, text string) {
	lead = plain.Printable(lead)
	indent := utf8.RuneCountInString(lead)
	margin, line := p.paint(leadLook, lead), ""
	for word := range strings.SplitSeq(plain.Printable(text), " ") {
		switch {
		case line == "":
			line = word
		case p.Width > 0 && indent+utf8.RuneCountInString(line+word) >= p.Width:
			p.WriteString(margin + p.paint(look, line) + "\n")
			margin, line = strings.Repeat(" ", indent), word
		default:
			line += " " + word
		}
	}
	p.WriteString(margin + p.paint(look, line) + "\n")
}

// Gap leaves an empty line.
func (p *Page) Gap() { p.WriteString("\n") }

// Opening writes an answer and its facts.
func (p *Page) Opening(summary string, facts []string) {
	p.Paragraph(Normal, "", Bold, summary)
	for _, fact := range facts {
		p.Paragraph(Normal, "", Normal, fact)
	}
}

// Unknowns writes what could not be known.
func (p *Page) Unknowns(sentences []string) {
	if len(sentences) > 0 {
		p.Gap()
	}
	for _, sentence := range sentences {
		p.Paragraph(Yellow, "? ", Faint, sentence)
	}
}

// Marked writes a line that starts with a tick or a cross.
func (p *Page) Marked(ok bool, text string) {
	if ok {
		p.Paragraph(Green, "✓ ", Bold, text)
	} else {
		p.Paragraph(Red, "✗ ", Bold, text)
	}
}

// Items writes each item, with its detail below it.
func (p *Page) Items(items []Item) {
	for i, item := range items {
		if i == 0 {
			p.Gap()
		}
		if i == MostShown && !p.All {
			p.Paragraph(Normal, "", Faint, fmt.Sprintf("Add --all to see %d more.", len(items)-i))
			return
		}
		p.Marked(item.OK, item.Name)
		p.Paragraph(Normal, "    ", Normal, item.Detail)
	}
}

// Log writes a container's last lines.
func (p *Page) Log(lines []string) {
	if len(lines) > 0 {
		p.Gap()
		p.Paragraph(Normal, "", Normal, "The container's last lines:")
	}
	for _, line := range lines {
		p.Paragraph(Faint, "  | ", Normal, strings.ReplaceAll(line, "\t", " "))
	}
}
