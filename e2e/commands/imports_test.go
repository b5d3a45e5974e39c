package commands

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const modulePrefix = "github.com/ckalab/ckalab/"

// importTiers run from the top down: a package imports its own tier and those below. Whatever is
// not named is in the middle.
var importTiers = [][]string{
	{"cmd", "e2e"},
	{"internal/cli"},
	{"web"},
	nil,
	{"internal/cluster"},
	{"internal/content"},
}

func importTier(pkg string) int {
	tier := slices.IndexFunc(importTiers, func(roots []string) bool {
		return slices.ContainsFunc(roots, func(root string) bool { return strings.HasPrefix(pkg+"/", root+"/") })
	})
	if tier < 0 {
		return slices.IndexFunc(importTiers, func(roots []string) bool { return roots == nil })
	}
	return tier
}

func TestImportsPointOneWayAndKubernetesStaysAtTheEdge(t *testing.T) {
	listing, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Deps " "}}`, modulePrefix+"...").Output()
	if err != nil {
		t.Fatal(err)
	}
	var heavy []string
	for line := range strings.Lines(string(listing)) {
		fields := strings.Fields(line)
		pkg := strings.TrimPrefix(fields[0], modulePrefix)
		if strings.Contains(line, " k8s.io/kubernetes/") {
			heavy = append(heavy, pkg)
		}
		for _, dependency := range fields[1:] {
			if ours, found := strings.CutPrefix(dependency, modulePrefix); found && importTier(ours) < importTier(pkg) {
				t.Errorf("%s depends on %s, which is above it", pkg, ours)
			}
		}
	}
	if want := []string{"cmd/ckalab", "internal/cluster/embedded/components", "internal/placement/scheduler"}; !slices.Equal(heavy, want) {
		t.Errorf("k8s.io/kubernetes is linked into %v; want only %v", heavy, want)
	}
}
