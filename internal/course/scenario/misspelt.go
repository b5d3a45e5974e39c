package scenario

import (
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/ckalab/ckalab/internal/textfile"
	"github.com/ckalab/ckalab/plain"
)

var (
	detailFields = []string{"intro", "steps", "finish", "assets"}
	stepFields   = []string{"title", "text", "background", "courseData", "foreground", "code", "verify"}
)

// noteMisspellings passes over other unknown fields, since Killercoda has some that a lab has no use for.
func (s *Scenario) noteMisspellings(files fs.FS) {
	type object = map[string]any
	var outer struct{ Details object }
	var inner struct {
		Details struct {
			Intro, Finish object
			Steps         []object
		}
	}
	readJSON(files, indexFile, &outer, new(textfile.Problems)) // it has been read once already
	readJSON(files, indexFile, &inner, new(textfile.Problems))
	compare := func(given object, known []string) {
		for _, field := range slices.Sorted(maps.Keys(given)) {
			if meant := plain.Lookalike(field, known); meant != "" && !strings.EqualFold(field, meant) {
				s.note("%s has the field %q, which is ignored. Did you mean %q?", indexFile, field, meant)
			}
		}
	}
	compare(outer.Details, detailFields)
	for _, step := range append(inner.Details.Steps, inner.Details.Intro, inner.Details.Finish) {
		compare(step, stepFields)
	}
}
