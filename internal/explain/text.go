package explain

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/ckalab/ckalab/internal/explain/answer"
	"github.com/ckalab/ckalab/plain"
)

// mostNames is how many nodes a group names, unless Style.All is set.
const mostNames = 6

// A page adds the layouts that only scheduling needs.
type page struct{ answer.Page }

func newPage(style answer.Style) *page { return &page{answer.Page{Style: style}} }

// labelled writes causes beside their label, or under it where the terminal is narrow.
func (p *page) labelled(label string, column int, causes ...string) {
	const indent, leastRoom = "    ", 44
	if p.Width > 0 && p.Width-column-len(indent) < leastRoom {
		p.Paragraph(answer.Normal, indent, answer.Cyan, label)
		label, column = "", 0
	}
	for _, cause := range causes {
		p.Paragraph(answer.Cyan, fmt.Sprintf("%s%-*s  ", indent, column, label), answer.Normal, cause)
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
func (e *Explanation) Text(style answer.Style) string {
	p := newPage(style)
	p.Opening(e.Summary, e.Facts)
	p.Log(e.Log)
	p.members(e.Pods)
	groups := e.Groups()
	if e.isBeyondPlacement && !style.All {
		groups = nil
	}
	shown, hidden := groups, 0
	if !style.All && len(groups) > answer.MostShown {
		shown = groups[:answer.MostShown]
		for _, group := range groups[answer.MostShown:] {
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
		p.Gap()
		p.Paragraph(answer.Normal, "", answer.Faint, fmt.Sprintf("Add --all to see %s.", plain.Count(hidden, "more node")))
	}
	p.Unknowns(e.Unknowns)
	return p.String()
}

func (p *page) members(members []Member) {
	if len(members) == 0 {
		return
	}
	p.Gap()
	shown := members
	if !p.All && len(members) > answer.MostShown {
		shown = members[:answer.MostShown]
	}
	names, statuses := 0, 0
	for _, member := range shown {
		names, statuses = max(names, len(member.Name)), max(statuses, len(member.Status))
	}
	for _, member := range shown {
		p.Paragraph(answer.Normal, fmt.Sprintf("  %-*s  %-*s  ", names, member.Name, statuses, member.Status), answer.Normal, cmp.Or(member.NodeName, "no node"))
	}
	if len(shown) < len(members) {
		p.Paragraph(answer.Normal, "  ", answer.Faint, fmt.Sprintf("Add --all to see %s.", plain.Count(len(members)-len(shown), "more Pod")))
	}
}

func (p *page) group(group Group, column int) {
	names := plain.Some(group.Names, mostNames)
	if p.All {
		names = plain.List(group.Names, "and")
	}
	p.Gap()
	p.Marked(group.Fits, names+" "+group.Remark())
	p.reasons(group.Reasons, column)
	for _, score := range group.Lowered() {
		p.Paragraph(answer.Yellow, fmt.Sprintf("    %4s  ", fmt.Sprintf("-%d", score.Behind)), answer.Normal, score.Plugin+": "+score.Detail)
	}
}

// Text lays a preview out for a terminal.
func (v *Preview) Text(style answer.Style) string {
	p := newPage(style)
	p.Opening(v.Summary, v.Facts)
	for _, section := range v.Sections() {
		look, mark := answer.Green, "  ✓ "
		if section.Harmful {
			look, mark = answer.Red, "  ✗ "
		}
		p.Gap()
		p.Paragraph(answer.Normal, "", answer.Bold, section.Title)
		for _, entry := range section.Entries {
			p.Paragraph(look, mark, answer.Normal, entry.Kind+" "+entry.Name)
			p.Paragraph(answer.Normal, "      ", answer.Normal, entry.Detail)
		}
	}
	p.Unknowns(v.Unknowns)
	p.Gap()
	p.Paragraph(answer.Normal, "", answer.Faint, "Nothing was changed. To make the change:")
	p.Width = 0 // so that the command can be copied
	p.Paragraph(answer.Normal, "  ", answer.Cyan, v.Command)
	return p.String()
}

// Text lays a drift report out for a terminal.
func (r *DriftReport) Text(style answer.Style) string {
	p := newPage(style)
	p.Opening(r.Summary, nil)
	for _, drift := range r.Pods {
		p.Gap()
		p.Marked(false, drift.Pod+" on "+drift.NodeName)
		if drift.Policy == "controller" {
			p.Paragraph(answer.Normal, "    ", answer.Normal, "Its own spec allows this node, but the template of "+drift.Controller+" does not.")
		}
		column := 0
		for _, reason := range drift.Reasons {
			column = max(column, len(reason.Plugin))
		}
		p.reasons(drift.Reasons, column)
		p.Paragraph(answer.Normal, "    ", answer.Faint, drift.Outlook())
	}
	p.Unknowns(r.Unknowns)
	return p.String()
}
