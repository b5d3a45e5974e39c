// Package nginxconf reads nginx's configuration, and refuses whatever our stand-in cannot honour.
// Package early imports it, so it must not import net, regexp or path/filepath.
package nginxconf

import (
	"errors"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"
	"syscall"
)

// A Directive is a statement or a block, with its includes filled in. The whole configuration is one named main.
type Directive struct {
	Name     string
	Args     []string     `json:",omitempty"`
	Children []*Directive `json:",omitempty"`
	// Place is a file and a line.
	Place string `json:",omitempty"`
}

// All returns the children of that name.
func (d *Directive) All(name string) []*Directive {
	var found []*Directive
	for _, child := range d.Children {
		if child.Name == name {
			found = append(found, child)
		}
	}
	return found
}

// Value is the first argument of the child of that name.
func (d *Directive) Value(name, otherwise string) string {
	if found := d.All(name); len(found) > 0 {
		return found[0].Args[0]
	}
	return otherwise
}

// Walk yields the directive and all below it.
func (d *Directive) Walk(yield func(*Directive) bool) { d.walk(yield) }

func (d *Directive) walk(yield func(*Directive) bool) bool {
	return yield(d) && !slices.ContainsFunc(d.Children, func(child *Directive) bool { return !child.walk(yield) })
}

// Errorf adds the directive's place to a message.
func (d *Directive) Errorf(format string, args ...any) error {
	return fmt.Errorf("%s in %s", fmt.Sprintf(format, args...), d.Place)
}

// Failed words a system call's error as nginx does.
func Failed(call string, err error) error {
	errno, ok := errors.AsType[syscall.Errno](err)
	if !ok {
		return fmt.Errorf("%s failed (%w)", call, err)
	}
	text := errno.Error()
	return fmt.Errorf("%s failed (%d: %s)", call, int(errno), strings.ToUpper(text[:1])+text[1:])
}

// Resolve makes a path absolute.
func Resolve(dir, name string) string {
	if path.IsAbs(name) {
		return name
	}
	return strings.TrimSuffix(dir, "/") + "/" + name
}

// Load reads and checks a configuration. Globals are the directives of -g.
func Load(file, globals string) (*Directive, error) {
	root := &Directive{Name: "main", Place: file}
	p := parser{text: globals, dir: path.Dir(file)}
	if err := p.block(root, false); err != nil {
		return nil, err
	}
	if err := p.include(root, file); err != nil {
		return nil, err
	}
	if len(root.All("events")) == 0 {
		return nil, errors.New(`no "events" section in configuration`)
	}
	return root, nil
}

type parser struct {
	text, file, dir string
	line, depth     int
}

func (p *parser) place() string {
	if p.file == "" {
		return "command line"
	}
	return fmt.Sprintf("%s:%d", p.file, p.line+1)
}

func (p *parser) fail(message string) error { return fmt.Errorf("%s in %s", message, p.place()) }

func (p *parser) include(parent *Directive, pattern string) error {
	const deepest = 20
	if p.depth > deepest {
		return p.fail("includes are nested too deeply")
	}
	for _, name := range expand(pattern) {
		text, err := os.ReadFile(name)
		if err != nil {
			if err = Failed(fmt.Sprintf("open() %q", name), err); p.file != "" {
				return p.fail(err.Error())
			}
			return err
		}
		inner := parser{text: string(text), file: name, dir: p.dir, depth: p.depth + 1}
		if err := inner.block(parent, false); err != nil {
			return err
		}
	}
	return nil
}

// expand lists the files of a pattern, without hidden ones such as a ConfigMap's ..data.
func expand(pattern string) []string {
	if !strings.ContainsAny(pattern, "*?[") {
		return []string{pattern}
	}
	var names []string
	for _, dir := range expand(path.Dir(pattern)) {
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			if matches, _ := path.Match(path.Base(pattern), entry.Name()); matches && entry.Name()[0] != '.' {
				names = append(names, path.Join(dir, entry.Name()))
			}
		}
	}
	return names
}

func (p *parser) block(parent *Directive, inBraces bool) error {
	for {
		words, end := p.statement()
		switch {
		case end == 0 && len(words) > 0:
			return p.fail(`unexpected end of file, expecting ";" or "}"`)
		case end == 0 && inBraces:
			return p.fail(`unexpected end of file, expecting "}"`)
		case end == 0, end == '}' && inBraces && len(words) == 0:
			return nil
		case end == '}' || len(words) == 0:
			return p.fail(fmt.Sprintf(`unexpected "%c"`, end))
		}
		if err := p.add(parent, &Directive{Name: words[0], Args: words[1:], Place: p.place()}, end == '{'); err != nil {
			return err
		}
	}
}

func (p *parser) add(parent, d *Directive, opens bool) error {
	if err := check(parent, d, opens); err != nil {
		return err
	}
	if d.Name == "include" {
		return p.include(parent, Resolve(p.dir, d.Args[0]))
	}
	parent.Children = append(parent.Children, d)
	if opens {
		return p.block(d, true)
	}
	return nil
}

func (p *parser) next() byte {
	c := p.text[0]
	p.text = p.text[1:]
	if c == '\n' {
		p.line++
	}
	return c
}

// statement reads words up to a semicolon or a brace. At the end of the text, end is 0.
func (p *parser) statement() (words []string, end byte) {
	for p.text != "" {
		switch p.text[0] {
		case ' ', '\t', '\r', '\n':
			p.next()
		case '#':
			for p.text != "" && p.text[0] != '\n' {
				p.next()
			}
		case ';', '{', '}':
			return words, p.next()
		default:
			words = append(words, p.word())
		}
	}
	return words, 0
}

var escapes = map[byte]byte{'n': '\n', 'r': '\r', 't': '\t', '"': '"', '\'': '\'', '\\': '\\'}

func (p *parser) word() string {
	var word []byte
	var quote byte
	if p.text[0] == '"' || p.text[0] == '\'' {
		quote = p.next()
	}
	for p.text != "" {
		opensVariable := p.text[0] == '{' && len(word) > 0 && word[len(word)-1] == '$'
		if quote == 0 && !opensVariable && strings.IndexByte(" \t\r\n;{", p.text[0]) >= 0 {
			break
		}
		c := p.next()
		if quote != 0 && c == quote {
			break
		}
		if c == '\\' && p.text != "" && escapes[p.text[0]] != 0 {
			c = escapes[p.next()]
		}
		word = append(word, c)
	}
	return string(word)
}
