package markdown

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// What a click on a scenario's code does.
const (
	runKind       = "run"
	interruptKind = "interrupt"
	copyKind      = "text"
	plainKind     = "plain"
)

const actionPattern = `\{\{((?:exec|copy|open)[\w ]*|)\}\}`

var (
	anyAction    = regexp.MustCompile(actionPattern)
	actionAhead  = regexp.MustCompile(`^` + actionPattern)
	openingFence = regexp.MustCompile("^[ \t>]*(?:[-*+] +|\\d+[.)] +)?(`{3,})[^`]*$")
	closingFence = regexp.MustCompile("^([ \t>]*(`{3,}))[ \t]*(\\{\\{[^{}]*\\}\\})?[ \t]*$")
	endsWithTag  = regexp.MustCompile(`(?i)^\s*<.*>\s*$`)
)

// moveActionsUp puts each block's {{action}} on its first line, since Markdown allows nothing after a closing fence.
func moveActionsUp(source string) string {
	lines := strings.Split(source, "\n")
	opening, fence := -1, ""
	for i, line := range lines {
		if opening < 0 {
			if match := openingFence.FindStringSubmatch(line); match != nil {
				opening, fence = i, match[1]
				if i > 0 && endsWithTag.MatchString(lines[i-1]) { // or the block would be part of that HTML
					lines[i-1] += "\n"
				}
			}
		} else if match := closingFence.FindStringSubmatch(line); match != nil && len(match[2]) >= len(fence) {
			lines[opening], lines[i], opening = lines[opening]+" "+match[3], match[1], -1
		}
	}
	return strings.Join(lines, "\n")
}

// actionParser reads the {{action}} after a span of code.
type actionParser struct{}

func (actionParser) Trigger() []byte { return []byte{'{'} }

func (actionParser) Parse(parent ast.Node, block text.Reader, _ parser.Context) ast.Node {
	line, _ := block.PeekLine()
	code, isCode := parent.LastChild().(*ast.CodeSpan)
	action := actionAhead.FindSubmatch(line)
	if !isCode || action == nil {
		return nil
	}
	block.Advance(len(action[0]))
	code.SetAttributeString("kind", kindOf(string(action[1])))
	return ast.NewString(nil)
}

func kindOf(action string) string {
	words := strings.Fields(action)
	switch {
	case len(words) == 0:
		return plainKind
	case !strings.HasPrefix(words[0], "exec"), slices.Contains(words, "HOST2"): // the terminal is on the first host
		return copyKind
	case slices.Contains(words, "interrupt"):
		return interruptKind
	}
	return runKind
}

// codeOf describes a span or block of code. A span with no action has no kind, nor has any other node.
func codeOf(node ast.Node, source []byte) (kind, language, code string) {
	switch node := node.(type) {
	case *ast.CodeSpan:
		given, _ := node.AttributeString("kind")
		kind, _ = given.(string)
		for _, part := range childrenOf(node) {
			code += strings.ReplaceAll(string(part.(*ast.Text).Value(source)), "\n", " ")
		}
	case *ast.CodeBlock:
		kind, code = copyKind, string(node.Lines().Value(source))
	case *ast.FencedCodeBlock:
		kind, code = copyKind, string(node.Lines().Value(source))
		if node.Info != nil {
			info := string(node.Info.Value(source))
			if action := anyAction.FindStringSubmatch(info); action != nil {
				kind = kindOf(action[1])
			}
			language = append(strings.Fields(anyAction.ReplaceAllString(info, "")), "")[0]
		}
	}
	return kind, language, WithoutControl(code)
}

// WithoutControl drops what a terminal would act on unseen.
func WithoutControl(text string) string {
	return strings.Map(func(c rune) rune {
		if unicode.IsControl(c) && c != '\n' && c != '\t' {
			return -1
		}
		return c
	}, text)
}
