package markdown

import (
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"
	"github.com/yuin/goldmark/ast"
	"mvdan.cc/sh/v3/syntax"
)

// maxHighlighted bounds the lexers' time. A longer block is shown without colours.
const maxHighlighted = 8 << 10

// A Block is something that a click does: it runs Text, or writes Text to Path.
type Block struct {
	Line   int
	Text   string
	Path   string
	Expect Expect
}

// Expect is what a run block must do.
type Expect struct {
	// Prints must all appear in the output, and none of Omits may.
	Prints []string `yaml:"prints"`
	Omits  []string `yaml:"omits"`
	// Fails says that the last command must fail. Otherwise every command must succeed.
	Fails bool `yaml:"fails"`
	// Eventually says that the block only looks, and may be repeated until the rest holds.
	Eventually bool `yaml:"eventually"`
}

var (
	shells   = []string{"sh", "bash", "shell"}
	filePath = regexp.MustCompile(`^\w[\w.-]*(/\w[\w.-]*)*$`)
)

func (r *reading) readFence(node *ast.FencedCodeBlock) {
	language, option := r.infoOf(node)
	block := Block{Line: r.lineOf(node), Text: r.linesOf(node)}
	path, isFile := strings.CutPrefix(option, "file=")
	r.checkClosed(node)
	switch {
	case language == "expect":
		if !r.isRun(node.PreviousSibling()) {
			r.problem(node, "an expect block must come straight after a run block")
		}
		return
	case r.isRun(node):
		r.checkScript(block)
		if next, ok := node.NextSibling().(*ast.FencedCodeBlock); ok && r.isExpect(next) {
			block.Expect = r.readExpect(next)
		}
		r.page.Blocks = append(r.page.Blocks, block)
		r.replace(node, figure("run", "", language, block.Text))
		return
	case isFile && filePath.MatchString(path) && fs.ValidPath(path):
		block.Path = path
		r.page.Blocks = append(r.page.Blocks, block)
		r.replace(node, figure("file", path, language, block.Text))
		return
	case isFile:
		r.problem(node, "%q cannot name a file in the home directory: use letters, digits, dots and hyphens, as in file=pod.yaml", path)
	case option != "" || language == "run" || strings.HasPrefix(language, "file="):
		r.problem(node, "unknown kind of block %q: write `sh run`, `yaml file=NAME`, `expect`, or a language alone", strings.TrimSpace(language+" "+option))
	}
	r.replace(node, figure("text", "", language, block.Text))
}

func (r *reading) infoOf(node *ast.FencedCodeBlock) (language, option string) {
	if node.Info == nil {
		return "", ""
	}
	words := append(strings.Fields(string(node.Info.Value(r.source))), "")
	return strings.ToLower(words[0]), strings.TrimSpace(strings.Join(words[1:], " "))
}

func (r *reading) isRun(node ast.Node) bool {
	fence, ok := node.(*ast.FencedCodeBlock)
	if !ok {
		return false
	}
	language, option := r.infoOf(fence)
	return slices.Contains(shells, language) && strings.EqualFold(option, "run")
}

func (r *reading) isExpect(node *ast.FencedCodeBlock) bool {
	language, _ := r.infoOf(node)
	return language == "expect"
}

// checkClosed catches a forgotten fence, which would make the rest of a lesson one command.
func (r *reading) checkClosed(node *ast.FencedCodeBlock) {
	if lines := node.Lines(); lines.Len() > 0 && lines.At(lines.Len()-1).Stop >= len(r.source) {
		r.problem(node, "this block is never closed: end it with a line of three backticks")
	}
}

func (r *reading) checkScript(block Block) {
	if line, problem := ScriptProblem(block.Text); problem != "" {
		r.problems.Add(r.File, block.Line+line, "%s", problem)
	}
}

// ScriptProblem says what is wrong with a script that will be typed into bash, and on which line.
func ScriptProblem(script string) (line int, problem string) {
	if strings.TrimSpace(script) == "" {
		return 0, "there is no command to run"
	}
	// A terminal would act on these unseen.
	if at := strings.IndexFunc(script, func(c rune) bool { return unicode.IsControl(c) && c != '\n' && c != '\t' }); at >= 0 {
		return 1 + strings.Count(script[:at], "\n"), "a command cannot hold a control character"
	}
	_, err := syntax.NewParser().Parse(strings.NewReader(script), "")
	if parse, ok := errors.AsType[syntax.ParseError](err); ok {
		return int(parse.Pos.Line()), "bash cannot read this: " + parse.Text
	}
	return 0, ""
}

func (r *reading) readExpect(node *ast.FencedCodeBlock) Expect {
	var expect Expect
	doc := r.problems.DecodeYAML(r.File, r.lineOf(node)+1, r.linesOf(node), &expect)
	if doc == nil {
		return expect
	}
	patterns := slices.Concat(expect.Prints, expect.Omits)
	if len(patterns) == 0 && !expect.Fails {
		r.problem(node, "this expects nothing: give prints, omits or fails")
	}
	if slices.ContainsFunc(patterns, func(p string) bool { return strings.Trim(p, ". ") == "" }) {
		r.problem(node, "an empty text would match any output")
	}
	return expect
}

func figure(kind, path, language, code string) string {
	if path != "" {
		path = fmt.Sprintf(` data-path="%s"`, escape(path))
	}
	if kind != "file" {
		code = strings.TrimRight(code, "\n")
	}
	return fmt.Sprintf(`<figure class="block" data-kind="%s"%s><pre class="chroma"><code>%s</code></pre></figure>`+"\n",
		kind, path, highlight(language, code))
}

func highlight(language, code string) string {
	if language == "" || language == "text" || len(code) > maxHighlighted {
		return escape(code)
	}
	lexer := lexers.Get(language)
	if lexer == nil {
		return escape(code)
	}
	tokens, err := chroma.Tokenise(chroma.Coalesce(lexer), nil, code)
	if err != nil {
		return escape(code)
	}
	var html strings.Builder
	rest := code
	for _, token := range tokens {
		// What a click runs is this text, so a newline that a lexer adds must not get in.
		value := token.Value[:min(len(token.Value), len(rest))]
		if !strings.HasPrefix(rest, value) {
			break
		}
		rest = rest[len(value):]
		if class := chroma.StandardTypes[token.Type]; class != "" && strings.TrimSpace(value) != "" {
			fmt.Fprintf(&html, `<span class="%s">%s</span>`, class, escape(value))
		} else {
			html.WriteString(escape(value))
		}
	}
	return html.String() + escape(rest)
}
