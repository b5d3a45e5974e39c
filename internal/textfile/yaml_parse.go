package textfile

import (
	"errors"
	"io"
	"regexp"
	"slices"
	"sort"
	"strings"

	"go.yaml.in/yaml/v3"
)

var errorPrefix = regexp.MustCompile(`^yaml: (line \d+: )?`)

// parse sets root, which stays nil if the text holds nothing. It reports whether the text is valid.
func (d *Document) parse(text string) bool {
	documents, err := parseAll(text)
	switch {
	case err != nil:
		message := errorPrefix.ReplaceAllString(err.Error(), "")
		if strings.HasPrefix(message, "unknown anchor") {
			message += ": quote text that starts with *"
		}
		d.problems.Add(d.File, d.firstLine+linesBeforeError(text), "this is not valid YAML: %s", message)
		return false
	case len(documents) > 1:
		d.problems.Add(d.File, d.lineOf(documents[1]), "a second document starts here: keep one, or indent this --- if it belongs to a script")
		return false
	case len(documents) == 1:
		d.root = documents[0].Content[0]
	}
	return true
}

// parseAll returns the documents that are not empty.
func parseAll(text string) ([]*yaml.Node, error) {
	var documents []*yaml.Node
	for stream := yaml.NewDecoder(strings.NewReader(text)); ; {
		document := new(yaml.Node)
		switch err := stream.Decode(document); {
		case errors.Is(err, io.EOF):
			return documents, nil
		case err != nil:
			return nil, err
		case !isNull(document.Content[0]):
			documents = append(documents, document)
		}
	}
}

// linesBeforeError finds the shortest start of text that fails as the whole does. The library's own
// line is often that of the enclosing block, and some of its errors have none.
func linesBeforeError(text string) int {
	lines := slices.Collect(strings.Lines(text))
	failure := func(count int) string {
		// The library words an error differently if its block starts on the first line.
		if _, err := parseAll("\n" + strings.Join(lines[:count], "")); err != nil {
			return err.Error()
		}
		return ""
	}
	whole := failure(len(lines))
	return sort.Search(len(lines)-1, func(i int) bool { return failure(i+1) == whole })
}

// isWrittenOut records the first anchor, merge or tag. Most are text that its author forgot to quote.
// An alias cannot come before its anchor.
func (d *Document) isWrittenOut(node *yaml.Node) bool {
	if node.Anchor != "" || node.Tag == "!!merge" || node.Style&yaml.TaggedStyle != 0 {
		d.problems.Add(d.File, d.lineOf(node), "YAML anchors, aliases and tags are not allowed: write the value out, or quote text that starts with &, ! or <<")
		return false
	}
	return !slices.ContainsFunc(node.Content, func(inner *yaml.Node) bool { return !d.isWrittenOut(inner) })
}
