package check

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// File holds when a file of the home directory, or of a node, has the right answer.
type File struct {
	Path string `json:"path"`
	// Lines are all that it holds, in any order unless Ordered.
	Lines   []string `json:"lines,omitempty"`
	Ordered bool     `json:"ordered,omitempty"`
	// MatchCase makes letter case count.
	MatchCase bool `json:"matchCase,omitempty"`
	// LinesFrom is CEL that gives the lines, from the objects of Let.
	LinesFrom string         `json:"linesFrom,omitempty"`
	Let       map[string]Ref `json:"let,omitempty"`
	// Strip is a regular expression for text to drop from each line, such as ^pod/.
	Strip string `json:"strip,omitempty"`
	// Contains are pieces of text that it has somewhere.
	Contains []string `json:"contains,omitempty"`
	// Node is the machine that has the file. Path then begins with /.
	Node string `json:"node,omitempty"`

	origin string
}

// SetOrigin records where LinesFrom is written.
func (want *File) SetOrigin(whereIs func(field string) string) { want.origin = whereIs("linesFrom") }

// Expression is LinesFrom, ready to compile.
func (want File) Expression() CEL {
	return CEL{Let: want.Let, Expr: want.LinesFrom, origin: want.origin}
}

// Validate reports what is wrong with the assertion.
func (want File) Validate() error {
	if _, err := regexp.Compile(want.Strip); err != nil {
		return fmt.Errorf("strip: %w", err)
	}
	switch notAtHome := HomePath(want.Path).Validate(); {
	case want.Node == "" && notAtHome != nil:
		return notAtHome
	case want.Node != "" && !strings.HasPrefix(want.Path, "/"):
		return fmt.Errorf("%q is not a path on a node: write it like /opt/answer.txt", want.Path)
	case want.LinesFrom != "" && want.Lines != nil:
		return errors.New("file takes lines or linesFrom, not both")
	case want.LinesFrom != "":
		_, err := want.Expression().Compile()
		return err
	case len(want.Lines)+len(want.Contains) == 0:
		return errors.New("file needs lines, linesFrom or contains")
	}
	return nil
}

func (want File) needs() Needs {
	needs := Needs{withoutAPI: true}
	if want.LinesFrom != "" {
		needs = want.Expression().needs()
	}
	if needs.NodeShell = want.Node != ""; !needs.NodeShell {
		needs.Answers = []HomePath{HomePath(want.Path)}
	}
	return needs
}

func (want File) evaluate(v *view) error {
	text, err := want.read(v)
	if err != nil {
		return err
	}
	if want.LinesFrom != "" {
		lines, err := evaluateCEL[[]string](v, want.Expression(), "a list of strings")
		if err != nil {
			return err
		}
		want.Lines = append([]string{}, lines...)
	}
	return holdsAnswer(text, want)
}

func (want File) read(v *view) (string, error) {
	if want.Node != "" {
		return v.readOnNode(want.Node, want.Path)
	}
	return v.readText(HomePath(want.Path))
}

// holdsAnswer says which of the learner's lines is wrong, but never what is missing.
func holdsAnswer(text string, want File) error {
	path := "~/" + HomePath(want.Path).Relative()
	look := "cat " + path
	if want.Node != "" {
		path, look = want.Path+" on "+want.Node, "ssh "+want.Node+" cat "+want.Path
	}
	tidy := func(line string) string {
		if line = strings.Join(strings.Fields(line), " "); !want.MatchCase {
			line = strings.ToLower(line)
		}
		return line
	}
	for _, piece := range want.Contains {
		if !strings.Contains(tidy(text), tidy(piece)) {
			return missed(look, "%s lacks something that the task asks for.", path)
		}
	}
	if want.Lines == nil {
		return nil
	}
	var wanted, given []string
	for _, line := range want.Lines {
		if line = tidy(line); !slices.Contains(wanted, line) {
			wanted = append(wanted, line)
		}
	}
	// Where no answer has a space or a comma, those separate answers too, as in the output of jsonpath.
	words := !strings.ContainsAny(strings.Join(wanted, ""), " ,")
	strip := regexp.MustCompile(want.Strip) // the loader has checked it
	for _, line := range strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '\r' || words && (r == ',' || unicode.IsSpace(r)) }) {
		answer := tidy(strip.ReplaceAllString(strings.TrimSpace(line), ""))
		if answer == "" || slices.Contains(given, answer) {
			continue
		}
		if !slices.Contains(wanted, answer) {
			return missed(look, "%s has %q, which does not belong there.", path, brief(strings.TrimSpace(line)))
		}
		given = append(given, answer)
	}
	switch {
	case len(given) == 0 && len(wanted) > 0:
		return missed(look, "%s is empty.", path)
	case len(given) < len(wanted):
		return missed(look, "What %s has is right, but something is missing.", path)
	case want.Ordered && !slices.Equal(given, wanted):
		return missed(look, "%s has the right lines in the wrong order.", path)
	}
	return nil
}
