package course

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/ckalab/ckalab/grader/check"
	"github.com/ckalab/ckalab/internal/textfile"
)

const (
	fileName    = "exercise.yaml"
	maxVariants = 20
)

// LoadExercises reads each directory of fsys as an exercise, and returns variant 0 of those that are sound,
// by Order and then ID. The error names every problem of every variant, with its file and line.
func LoadExercises(fsys fs.FS) ([]*Exercise, error) {
	entries, err := fs.ReadDir(fsys, ".")
	if err != nil {
		return nil, fmt.Errorf("reading the exercises: %w", err)
	}
	var loaded []*Exercise
	var problems textfile.Problems
	for _, entry := range entries {
		name := entry.Name()
		if textfile.Ignored(name) {
			continue
		}
		if info, err := fs.Stat(fsys, name); err == nil && !info.IsDir() {
			if _, isYAML := textfile.Stem(name, textfile.YAML); isYAML {
				problems.Add(name, 0, "an exercise is a directory: move this file to ID/%s", fileName)
			}
			continue
		}
		before := len(problems)
		if exercise := loadExercise(fsys, name, &problems); len(problems) == before {
			loaded = append(loaded, exercise)
		}
	}
	slices.SortStableFunc(loaded, func(a, b *Exercise) int { return cmp.Compare(a.Order, b.Order) })
	return loaded, problems.Err()
}

func loadExercise(fsys fs.FS, id string, problems *textfile.Problems) *Exercise {
	if !check.ValidID(id) {
		problems.Add(id, 0, "the directory's name is the exercise's id, and %s", check.IDRule)
	}
	file, _ := problems.Only(fsys, id, fileName, func(name string) bool {
		stem, isYAML := textfile.Stem(name, textfile.YAML)
		return isYAML && strings.EqualFold(stem, "exercise")
	})
	text, ok := problems.ReadText(fsys, file)
	if !ok {
		return nil
	}
	source := &Exercise{ID: id, template: problems.ParseTemplate(file, text)}
	if source.template == nil {
		return nil
	}
	if source.template.Empty() {
		problems.Add(file, 1, "the file is empty: ckalab new exercise writes one to start from")
		return nil
	}
	if found := source.readVariants(); len(found) > 0 {
		*problems = append(*problems, found...)
		return nil
	}
	var first *Exercise
	for n := range source.Variants() {
		variant, found := source.decode(n, nil)
		first = cmp.Or(first, variant)
		*problems = append(*problems, found...)
		if _, ours := fsys.(builtinFiles); ours {
			break // the other variants would add over half a second to every start
		}
	}
	return first
}

// readVariants fills Values, which every other field depends on.
func (e *Exercise) readVariants() (problems textfile.Problems) {
	doc := problems.DecodeTemplate(e.template.Field("variants"), "variants", func(text string, _ int) string { return text }, &e.Values)
	if doc == nil {
		return problems
	}
	if len(e.Values) > maxVariants {
		doc.Add(strconv.Itoa(maxVariants), "there are over %d variants", maxVariants)
	}
	for n, values := range e.Values {
		for name := range values {
			if _, known := e.Values[0][name]; !known {
				doc.Add(fmt.Sprint(n, ".", name), "variant %d sets %s, which the first variant does not", n, name)
			}
		}
	}
	return problems
}

// $((name)) is bash's arithmetic, not a placeholder.
var placeholder = regexp.MustCompile(`\$?\(\([A-Za-z][A-Za-z0-9_-]*\)\)`)

// decode reads a variant. rename, unless nil, gives its nodes other names.
func (e *Exercise) decode(n int, rename func(string) string) (*Exercise, textfile.Problems) {
	variant := &Exercise{ID: e.ID, Number: n, template: e.template, isRenamed: rename != nil}
	if rename == nil {
		rename = func(text string) string { return text }
	}
	values := map[string]string{}
	if len(e.Values) > 0 {
		maps.Copy(values, e.Values[0])
		maps.Copy(values, e.Values[n])
	}
	var problems textfile.Problems
	fill := func(text string, line int) string {
		added := 0
		return rename(placeholder.ReplaceAllStringFunc(text, func(match string) string {
			// Past the limit the decoder refuses the text, so the rest of it need not be built.
			if match[0] == '$' || added > textfile.MaxExpandedSize {
				return match
			}
			if value, known := values[strings.Trim(match, "()")]; known {
				added += len(value)
				return value
			}
			before, _, _ := strings.Cut(text, match)
			problems.Add(e.template.File, line+strings.Count(before, "\n"), "%s has no value: give it one in the first of variants", match)
			return match
		}))
	}
	if doc := problems.DecodeTemplate(e.template, "the exercise", fill, variant); doc != nil {
		variant.Values = e.Values
		variant.finish(doc, len(problems) == 0)
	}
	return variant, problems
}
