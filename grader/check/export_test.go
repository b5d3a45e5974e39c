package check

import (
	"context"

	"github.com/ckalab/ckalab/grader/podexec"
)

// RunCommandsWith puts a function in the place of the cluster's containers.
func (c *Cluster) RunCommandsWith(exec func(context.Context, podexec.Command) (podexec.Output, error)) {
	c.exec = exec
}

// OnFiles evaluates assertions that hold or are at fault, and read only files.
func OnFiles(ctx context.Context, evidence Evidence, assertions []Assertion) Verdict {
	return VerdictOf((&Inquiry{Evidence: evidence}).view(ctx).all(assertions))
}

// KindOf names an assertion's kind, and Kinds names them all.
func KindOf(a Assertion) string {
	for name, given := range a.kinds {
		if given != nil {
			return name
		}
	}
	return ""
}

func Kinds() (names []string) {
	for name := range (Assertion{}).kinds {
		names = append(names, name)
	}
	return names
}
