package textfile

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// MaxExpandedSize limits what one decoding reads, since aliases and a Fill can make a small file large.
const MaxExpandedSize = 4 * MaxFileSize

const (
	nodeCost = 16
	maxDepth = 40
)

// A SelfDecoder is a type that can be written in more than one form, and chooses how to read each.
type SelfDecoder interface {
	// DecodeYAML is given has, which reports whether there is a field at a path such as "event.pod",
	// and decode, which reads the same YAML into a pointer to another type and records its problems.
	DecodeYAML(has func(path string) bool, decode func(into any))
}

// A decoder reads parsed YAML into Go values. Unlike the library's own, it can fill in text, even in
// numbers, and it goes on after a problem so as to report them all.
type decoder struct {
	doc *Document
	// fill is nil unless the YAML is a Template.
	fill Fill
	// earlier counts the problems that were there before this decoding.
	earlier            int
	size, depth        int
	mistyped, tooLarge bool
}

func newDecoder(doc *Document, fill Fill) *decoder {
	return &decoder{doc: doc, fill: fill, earlier: len(*doc.problems)}
}

func (d *decoder) report(line int, format string, args ...any) {
	if !d.tooLarge {
		d.doc.problems.Add(d.doc.File, line, format, args...)
	}
}

func (d *decoder) wrongType(line int, name, want string) {
	d.mistyped = true
	d.report(line, "%s must be %s", name, want)
}

// spend reports whether reading may go on. Once it may not, that is the only problem worth naming.
func (d *decoder) spend(size, line int) bool {
	if d.size += size; !d.tooLarge && (d.size > MaxExpandedSize || d.depth > maxDepth) {
		*d.doc.problems = (*d.doc.problems)[:d.earlier]
		d.report(line, "the file grows past %d KiB or %d levels as it is read, with any aliases and placeholders filled in: split or shorten it",
			MaxExpandedSize>>10, maxDepth)
		d.tooLarge = true
	}
	return !d.tooLarge
}

func (d *decoder) value(written *yaml.Node, into reflect.Value, name string) {
	line, node := d.doc.lineOf(written), resolved(written)
	d.depth++
	defer func() { d.depth-- }()
	// In a template, an item such as null is text like any other.
	if !d.spend(nodeCost*(1+len(node.Content)), line) || d.fill == nil && isNull(node) {
		return
	}
	if into.Kind() == reflect.Pointer {
		into.Set(reflect.New(into.Type().Elem()))
		into = into.Elem()
	}
	before := len(*d.doc.problems)
	self, decodesItself := into.Addr().Interface().(SelfDecoder)
	switch kind := into.Kind(); {
	case decodesItself:
		self.DecodeYAML(func(path string) bool { return has(node, path) },
			func(other any) { d.value(written, reflect.ValueOf(other).Elem(), name) })
	case kind == reflect.Interface:
		untyped := reflect.New(untypedForms[node.Kind]).Elem()
		d.value(written, untyped, name)
		into.Set(untyped)
	case kind == reflect.Struct && node.Kind == yaml.MappingNode:
		d.fields(node, into, name)
	case kind == reflect.Map && node.Kind == yaml.MappingNode:
		d.entries(node, into)
	case kind == reflect.Struct || kind == reflect.Map:
		d.wrongType(line, name, "fields, each written name: value")
	case kind == reflect.Slice && node.Kind == yaml.SequenceNode:
		into.Set(reflect.MakeSlice(into.Type(), len(node.Content), len(node.Content)))
		for i, item := range node.Content {
			d.value(item, into.Index(i), "an item of "+name)
		}
	case kind == reflect.Slice:
		d.wrongType(line, name, "a list, as in [a, b]")
	case node.Kind != yaml.ScalarNode:
		d.wrongType(line, name, "a single value: put it in quotes, or after |, if it has a colon or a bracket")
	default:
		d.scalar(node, into, name)
	}
	if validator, ok := into.Interface().(interface{ Validate() error }); ok && len(*d.doc.problems) == before && !d.tooLarge {
		if err := validator.Validate(); err != nil {
			for message := range strings.SplitSeq(err.Error(), "\n") {
				d.report(line, "%s", message)
			}
		}
	}
}

// untypedForms are what an any is given.
var untypedForms = map[yaml.Kind]reflect.Type{
	yaml.MappingNode:  reflect.TypeFor[map[string]any](),
	yaml.SequenceNode: reflect.TypeFor[[]any](),
	yaml.ScalarNode:   reflect.TypeFor[string](),
}

func (d *decoder) scalar(node *yaml.Node, into reflect.Value, name string) {
	text, line := node.Value, d.doc.lineOf(node)
	if node.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 {
		line++
	}
	if d.fill != nil {
		text = d.fill(text, line)
	}
	d.spend(max(len(node.Value), len(text)), line)
	switch into.Kind() {
	case reflect.Int:
		number, err := d.wholeNumber(text)
		if err != nil {
			d.wrongType(line, name, fmt.Sprintf("a whole number, not %q", text))
		}
		into.SetInt(number)
	case reflect.Bool:
		truth, err := strconv.ParseBool(text)
		if err != nil {
			d.wrongType(line, name, fmt.Sprintf("true or false, not %q", text))
		}
		into.SetBool(truth)
	default:
		into.SetString(text)
	}
}

// wholeNumber takes only decimal digits in a template, and elsewhere YAML's signs and bases too.
func (d *decoder) wholeNumber(text string) (int64, error) {
	if d.fill == nil {
		return strconv.ParseInt(text, 0, 0)
	}
	number, err := strconv.ParseUint(text, 10, 31)
	return int64(number), err
}

func (d *decoder) entries(node *yaml.Node, into reflect.Value) {
	into.Set(reflect.MakeMap(into.Type()))
	for pair := range slices.Chunk(node.Content, 2) {
		key, value := reflect.New(into.Type().Key()).Elem(), reflect.New(into.Type().Elem()).Elem()
		d.value(pair[0], key, "a key")
		d.value(pair[1], value, key.String())
		if into.MapIndex(key).IsValid() {
			d.report(d.doc.lineOf(pair[0]), "%s is given twice", key)
		}
		into.SetMapIndex(key, value)
	}
}

func (d *decoder) fields(node *yaml.Node, into reflect.Value, name string) {
	var known, required, given []string
	fields := map[string]reflect.Value{}
	for field, value := range into.Fields() {
		yamlTag := field.Tag.Get("yaml")
		key, options, _ := strings.Cut(cmp.Or(yamlTag, field.Tag.Get("json")), ",")
		if key == "" || key == "-" {
			continue
		}
		known, fields[key] = append(known, key), value
		if yamlTag == "" && options == "" {
			required = append(required, key)
		}
	}
	for pair := range slices.Chunk(node.Content, 2) {
		key, value := pair[0], pair[1]
		switch field, ok := fields[key.Value]; {
		case !ok:
			d.report(d.doc.lineOf(key), "%s has no field %q: its fields are %s", name, key.Value, strings.Join(known, ", "))
		case slices.Contains(given, key.Value):
			d.report(d.doc.lineOf(key), "%s is given twice", key.Value)
		case isNull(value) || slices.Contains(required, key.Value) && isBlank(resolved(value)):
			// The same as a missing field.
		default:
			given = append(given, key.Value)
			d.value(value, field, key.Value)
		}
	}
	for _, key := range required {
		if !slices.Contains(given, key) {
			d.report(d.doc.lineOf(node), "%s needs %s", name, key)
		}
	}
	// An expression can fail long after it was loaded, and must then say where it is written.
	if expression, ok := into.Addr().Interface().(interface{ SetOrigin(func(string) string) }); ok {
		expression.SetOrigin(func(field string) string {
			_, value := child(node, field)
			return d.doc.File + ":" + strconv.Itoa(d.doc.lineOf(cmp.Or(value, node)))
		})
	}
}

func isBlank(node *yaml.Node) bool {
	return len(node.Content) == 0 && strings.TrimSpace(node.Value) == ""
}

func has(node *yaml.Node, path string) bool {
	for step := range strings.SplitSeq(path, ".") {
		_, node = child(node, step)
	}
	return node != nil
}
