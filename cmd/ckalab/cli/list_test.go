package cli

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
)

func listWith(t *testing.T, args ...string) (string, error) {
	var out strings.Builder
	command := (&app{Streams: Streams{Out: &out}}).listCommand()
	command.SilenceErrors, command.SilenceUsage = true, true
	command.SetArgs(append([]string{}, args...))
	err := command.ExecuteContext(t.Context())
	return out.String(), err
}

func TestListGivesTheCourseAsJSONAndAsText(t *testing.T) {
	type entry struct{ ID, Title, Lesson, Domain string }
	var listed map[string][]entry
	output, err := listWith(t, "--format", "json")
	if err != nil || json.Unmarshal([]byte(output), &listed) != nil {
		t.Fatalf("got %q, error %v", output, err)
	}
	if listed["lessons"][0] != (entry{ID: "working-fast", Title: "Working fast"}) ||
		!slices.Contains(listed["exercises"], entry{ID: "tolerate-a-taint", Title: "Tolerate a taint", Lesson: "taints-and-tolerations", Domain: "workloads"}) ||
		!strings.Contains(strings.Join(strings.Fields(output), ""), `"lesson":"rbac","domain":"architecture","competencies":["rbac"]`) {
		t.Errorf("got %+v", listed)
	}
	text, _ := listWith(t)
	for _, item := range slices.Concat(listed["lessons"], listed["demos"], listed["exercises"]) {
		if !slices.Contains(strings.Fields(text), item.ID) {
			t.Errorf("the text lacks %s", item.ID)
		}
	}
}

func TestListNamesTheFormatsThatItHas(t *testing.T) {
	if _, err := listWith(t, "--format", "xml"); err == nil || !strings.Contains(err.Error(), "text or json") {
		t.Errorf("got %v", err)
	}
}
