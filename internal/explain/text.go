package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/ckalab/ckalab/plain"
)

// How much of a large cluster is shown unless Style.All is set.
const (
	mostGroups = 12
	mostNames  = 6
)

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
	normal = ""
	bold   = "1"
	faint  = "2"
	red    = "1;31"
	green  = "1;32"
	yellow = "33"
	cyan   = "36"
)

// A page collects lines. All text passes through write, which makes it Printable.
type page struct {
	Style
	strings.Builder
}

func (p *page) paint(look, text string) string {
	if !p.Colour || look == normal || strings.TrimSpace(text) == "" {
		return text
	}
	return "\x1b[" + look + "m" + text + "\x1b[0m"
}

// write adds a paragraph with a hanging indent after its lead.
func (p *page) write(leadLook, lead, look, text string) {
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

func (p *page) gap() { p.WriteString("\n") }

func (p *page) opening(summary string, facts []string) {
	p.write(normal, "", bold, summary)
	for _, fact := range facts {
		p.write(normal, "", normal, fact)
	}
}

func (p *page) unknowns(sentences []string) {
	if len(sentences) > 0 {
		p.gap()
	}
	for _, sentence := range sentences {
		p.write(yellow, "? ", faint, sentence)
	}
}

// labelled writes causes beside their label, or under it where the terminal is narrow.
func (p *page) labelled(label string, column int, causes ...string) {
	const indent, leastRoom = "    ", 44
	if p.Width > 0 && p.Width-column-len(indent) < leastRoom {
		p.write(normal, indent, cyan, label)
		label, column = "", 0
	}
	for _, cause := range causes {
		p.write(cyan, fmt.Sprintf("%s%-*s  ", indent, column, label), normal, cause)
		label = ""
	}
}

func (p *page) reasons(reasons []Reason, column int) {
	for _, reason := range reasons {
		p.labelled(reason.Plugin, column, reason.Causes...)
	}
}

// A Group is nodes that have the same explanation.
type Group struct {
	NodeFit
	Names []string
	// Own says that the Pod is on this node, which is then alone in its group.
	Own bool
}

// Groups gathers the nodes: the Pod's own, then those that fit from the best down, then the rest
// from the nearest miss.
func (e *Explanation) Groups() []Group {
	var groups []Group
	index := map[string]int{}
	for _, fit := range e.Nodes {
		key := fmt.Sprint(fit.Name == e.NodeName, fit.Reasons, fit.Scores)
		if _, found := index[key]; !found {
			index[key] = len(groups)
			groups = append(groups, Group{NodeFit: fit, Own: fit.Name == e.NodeName})
		}
		groups[index[key]].Names = append(groups[index[key]].Names, fit.Name)
	}
	rank := func(g Group) int64 {
		switch {
		case g.Own:
			return 1 << 62
		case g.Score != nil:
			return *g.Score
		}
		return -g.remoteness()
	}
	slices.SortStableFunc(groups, func(a, b Group) int { return cmp.Compare(rank(b), rank(a)) })
	return groups
}

// Remark is the text after a group's names, such as "fits, score 450".
func (g Group) Remark() string {
	remark := plain.Agree(len(g.Names), "refuses", "refuse")
	if g.Fits {
		remark = plain.Agree(len(g.Names), "fits", "fit")
	}
	if g.Score != nil {
		remark += fmt.Sprintf(", score %d", *g.Score)
	}
	if g.Own {
		remark += " (the Pod's node)"
	}
	return remark
}

// Lowered returns the scores in which another node does better.
func (g Group) Lowered() []Score {
	return slices.DeleteFunc(slices.Clone(g.Scores), func(score Score) bool { return score.Behind == 0 })
}

// Text lays an explanation out for a terminal.
func (e *Explanation) Text(style Style) string {
	p := &page{Style: style}
	p.opening(e.Summary, e.Facts)
	p.members(e.Pods)
	groups := e.Groups()
	shown, hidden := groups, 0
	if !style.All && len(groups) > mostGroups {
		shown = groups[:mostGroups]
		for _, group := range groups[mostGroups:] {
			hidden += len(group.Names)
		}
	}
	column := 0
	for _, group := range shown {
		for _, reason := range group.Reasons {
			column = max(column, len(reason.Plugin))
		}
	}
	for _, group := range shown {
		p.group(group, column)
	}
	if hidden > 0 {
		p.gap()
		p.write(normal, "", faint, fmt.Sprintf("Add --all to see %s.", plain.Count(hidden, "more node")))
	}
	p.unknowns(e.Unknowns)
	return p.String()
}

func (p *page) members(members []Member) {
	if len(members) == 0 {
		return
	}
	p.gap()
	shown := members
	if !p.All && len(members) > mostGroups {
		shown = members[:mostGroups]
	}
	names, statuses := 0, 0
	for _, member := range shown {
		names, statuses = max(names, len(member.Name)), max(statuses, len(member.Status))
	}
	for _, member := range shown {
		p.write(normal, fmt.Sprintf("  %-*s  %-*s  ", names, member.Name, statuses, member.Status), normal, cmp.Or(member.NodeName, "no node"))
	}
	if len(shown) < len(members) {
		p.write(normal, "  ", faint, fmt.Sprintf("Add --all to see %s.", plain.Count(len(members)-len(shown), "more Pod")))
	}
}

func (p *page) group(group Group, column int) {
	look, mark := red, "✗ "
	if group.Fits {
		look, mark = green, "✓ "
	}
	names := plain.Some(group.Names, mostNames)
	if p.All {
		names = plain.List(group.Names, "and")
	}
	p.gap()
	p.write(look, mark, bold, names+" "+group.Remark())
	p.reasons(group.Reasons, column)
	for _, score := range group.Lowered() {
		p.write(yellow, fmt.Sprintf("    %4s  ", fmt.Sprintf("-%d", score.Behind)), normal, score.Plugin+": "+score.Detail)
	}
}

// Text lays a preview out for a terminal.
func (v *Preview) Text(style Style) string {
	p := &page{Style: style}
	p.opening(v.Summary, v.Facts)
	for _, section := range v.Sections() {
		look, mark := green, "  ✓ "
		if section.Harmful {
			look, mark = red, "  ✗ "
		}
		p.gap()
		p.write(normal, "", bold, section.Title)
		for _, entry := range section.Entries {
			p.write(look, mark, normal, entry.Kind+" "+entry.Name)
			p.write(normal, "      ", normal, entry.Detail)
		}
	}
	p.unknowns(v.Unknowns)
	p.gap()
	p.write(normal, "", faint, "Nothing was changed. To make the change:")
	p.Width = 0 // so that the command can be copied
	p.write(normal, "  ", cyan, v.Command)
	return p.String()
}

// Text lays a drift report out for a terminal.
func (r *DriftReport) Text(style Style) string {
	p := &page{Style: style}
	p.opening(r.Summary, nil)
	for _, drift := range r.Pods {
		p.gap()
		p.write(red, "✗ ", bold, drift.Pod+" on "+drift.NodeName)
		if drift.Policy == "controller" {
			p.write(normal, "    ", normal, "Its own spec allows this node, but the template of "+drift.Controller+" does not.")
		}
		column := 0
		for _, reason := range drift.Reasons {
			column = max(column, len(reason.Plugin))
		}
		p.reasons(drift.Reasons, column)
		p.write(normal, "    ", faint, drift.Outlook())
	}
	p.unknowns(r.Unknowns)
	return p.String()
}
