package conformance

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"
	"text/tabwriter"
)

// A group is the tests that have all of its labels.
type group struct {
	name   string
	labels []string
}

var groups = []group{
	{"sig-cli", []string{"sig-cli", "Conformance"}},
	{"sig-network", []string{"sig-network", "Conformance"}},
	{"sig-node", []string{"sig-node", "Conformance"}},
	{"sig-storage", []string{"sig-storage", "Conformance"}},
	{"NetworkPolicy", []string{"sig-network", "Feature:NetworkPolicy"}},
}

func labelFilter() string {
	var choices []string
	for _, g := range groups {
		choices = append(choices, "("+strings.Join(g.labels, " && ")+")")
	}
	return strings.Join(choices, " || ")
}

type outcome int

const (
	passed outcome = iota
	failed
	notRun
)

type result struct {
	group, name, message string
	// shortName is the last part of the name, without its tags.
	shortName string
	outcome   outcome
}

var tags = regexp.MustCompile(` \[[^]]*\]`)

// A specReport is the part of Ginkgo's report of one test that is needed here.
type specReport struct {
	ContainerHierarchyTexts  []string
	ContainerHierarchyLabels [][]string
	LeafNodeText             string
	LeafNodeLabels           []string
	State                    string
	Failure                  struct{ Message string }
}

// result has no group if the test is not one of ours. A test that the time limit cut short has failed.
func (s specReport) result() result {
	r := result{name: strings.Join(strings.Fields(strings.Join(s.ContainerHierarchyTexts, " ")+" "+s.LeafNodeText), " "), outcome: failed}
	r.shortName = tags.ReplaceAllString(s.LeafNodeText, "")
	r.message, _, _ = strings.Cut(strings.TrimSpace(s.Failure.Message), "\n")
	switch s.State {
	case "passed":
		r.outcome = passed
	case "skipped", "pending":
		r.outcome = notRun
	}
	labels := slices.Concat(append(s.ContainerHierarchyLabels, s.LeafNodeLabels)...)
	for _, g := range groups {
		if !slices.ContainsFunc(g.labels, func(label string) bool { return !slices.Contains(labels, label) }) {
			r.group = g.name
			break
		}
	}
	return r
}

func readResults(path string) ([]result, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var suites []struct{ SpecReports []specReport }
	if err := json.Unmarshal(text, &suites); err != nil {
		return nil, fmt.Errorf("reading %s: %w", path, err)
	}
	var results []result
	for _, suite := range suites {
		for _, spec := range suite.SpecReports {
			if r := spec.result(); r.group != "" {
				results = append(results, r)
			}
		}
	}
	slices.SortFunc(results, func(a, b result) int { return cmp.Compare(a.name, b.name) })
	return results, nil
}

// count counts one group's outcomes, or with no name, all.
func count(results []result, group string) map[outcome]int {
	counts := map[outcome]int{}
	for _, r := range results {
		if group == "" || r.group == group {
			counts[r.outcome]++
		}
	}
	return counts
}

func printResults(to io.Writer, results []result) error {
	var text strings.Builder
	for _, r := range results {
		if r.outcome == failed {
			fmt.Fprintf(&text, "%s\n    %.300s\n", r.name, r.message)
		}
	}
	text.WriteString("\nGroup\tPassed\tFailed\tNot run\n")
	row := func(title string, counts map[outcome]int) {
		fmt.Fprintf(&text, "%s\t%d\t%d\t%d\n", title, counts[passed], counts[failed], counts[notRun])
	}
	for _, g := range groups {
		row(g.name, count(results, g.name))
	}
	row("All", count(results, ""))
	table := tabwriter.NewWriter(to, 0, 0, 2, ' ', 0)
	if _, err := io.WriteString(table, text.String()); err != nil {
		return err
	}
	return table.Flush()
}
