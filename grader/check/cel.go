package check

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/ext"
)

// CEL holds when an expression is true.
type CEL struct {
	// Let names objects for the expression: one object for KIND/NAME, and otherwise a list.
	Let map[string]Ref `json:"let,omitempty"`
	// YAML names files of the home directory for the expression, parsed.
	YAML map[string]HomePath `json:"yaml,omitempty"`
	Expr string              `json:"expr"`
	// Message says what was seen, when the expression is false.
	Message string `json:"message"`

	origin string
}

// SetOrigin records where Expr is written. whereIs gives the FILE:LINE of a field.
func (want *CEL) SetOrigin(whereIs func(field string) string) { want.origin = whereIs("expr") }

// excerpt quotes a line of the expression, or of a long line the part around a place.
func (want CEL) excerpt(at common.Location) string {
	const reach = 80
	lines := strings.Split(want.Expr, "\n")
	line := []rune(lines[min(max(1, at.Line()), len(lines))-1])
	column := min(max(0, at.Column()), len(line))
	from, to := max(0, column-reach), min(len(line), column+reach)
	text := strings.TrimSpace(string(line[from:to]))
	if from > 0 {
		text = "…" + text
	}
	if to < len(line) {
		text += "…"
	}
	return "`" + text + "`"
}

// Compile checks the expression and prepares it to run.
func (want CEL) Compile() (*Program, error) {
	env, err := baseEnv()
	if err != nil {
		return nil, err
	}
	var variables []cel.EnvOption
	for _, name := range slices.Concat(slices.Collect(maps.Keys(want.Let)), slices.Collect(maps.Keys(want.YAML))) {
		if name == Before || name == History || name == Events {
			return nil, fmt.Errorf("the name %s is taken: choose another", name)
		}
		variables = append(variables, cel.Variable(name, cel.DynType))
	}
	if env, err = env.Extend(variables...); err != nil {
		return nil, err
	}
	tree, issues := env.Compile(want.Expr)
	if issues.Err() != nil {
		first := issues.Errors()[0]
		return nil, fmt.Errorf("the CEL expression has a fault at its line %d, column %d: %s, in %s",
			first.Location.Line(), first.Location.Column()+1, first.Message, want.excerpt(first.Location))
	}
	program := &Program{Uses: map[string]bool{}, source: want, tree: tree}
	for _, reference := range tree.NativeRep().ReferenceMap() {
		program.Uses[reference.Name] = true
	}
	program.Program, err = env.Program(tree, cel.CostLimit(celCostLimit), cel.InterruptCheckFrequency(100))
	return program, err
}

// Validate reports what is wrong with the assertion.
func (want CEL) Validate() error {
	program, err := want.Compile()
	if err == nil && !program.tree.OutputType().IsAssignableType(cel.BoolType) {
		return errors.New("the CEL expression must be true or false")
	}
	return err
}

func (want CEL) needs() Needs {
	needs := Needs{objects: slices.Collect(maps.Values(want.Let))}
	program, err := want.Compile()
	if err == nil && program.Uses[History] {
		needs.history = needs.objects
	}
	needs.withoutAPI = err == nil && len(want.Let) == 0 && !program.Uses[Events]
	return needs
}

func (want CEL) evaluate(v *view) error { return v.whileBusy(want.verdict(v)) }

func (want CEL) verdict(v *view) error {
	if holds, err := evaluateCEL[bool](v, want, "true or false"); holds || err != nil {
		return err
	}
	m := missed("", "%s", strings.TrimSpace(want.Message))
	if names := slices.Sorted(maps.Keys(want.Let)); len(names) > 0 {
		if s, err := v.resolve(want.Let[names[0]]); err == nil && s.Name != "" {
			m.look = describe(s.kind.Kind, s.Namespace, s.Name)
		} else if err == nil {
			m.look = s.list()
		}
	} else if names := slices.Sorted(maps.Keys(want.YAML)); len(names) > 0 {
		m.look = "cat ~/" + want.YAML[names[0]].Relative()
	}
	return m
}

// The variables that every expression has, beside its own.
const (
	Before  = "before"  // each name of Let, as the set-up left it
	History = "history" // each name of Let: every state that the journal has seen since
	Events  = "events"  // every event since the set-up
)

const celCostLimit = 5_000_000

// A Program is a compiled expression.
type Program struct {
	cel.Program
	// Uses has the variables that the expression reads.
	Uses   map[string]bool
	source CEL
	tree   *cel.Ast
}

// Fault names the expression, and the part of it that an evaluation's error came from.
func (p *Program) Fault(cause error) error {
	at := common.NewLocation(1, 0)
	if failure, ok := errors.AsType[*types.Err](cause); ok && failure.NodeID() != 0 {
		at = p.tree.NativeRep().SourceInfo().GetStartLocation(failure.NodeID())
	}
	name := "the CEL expression"
	if p.source.origin != "" {
		name += " at " + p.source.origin
	}
	return fmt.Errorf("%s failed at its line %d (%w), in %s", name, max(1, at.Line()), cause, p.source.excerpt(at))
}

var baseEnv = sync.OnceValues(func() (*cel.Env, error) {
	return cel.NewEnv(append(ownFunctions,
		cel.OptionalTypes(), cel.CrossTypeNumericComparisons(true),
		ext.Strings(), ext.Lists(), ext.Sets(), ext.Bindings(), ext.TwoVarComprehensions(),
		cel.Variable(Before, cel.MapType(cel.StringType, cel.DynType)),
		cel.Variable(History, cel.MapType(cel.StringType, cel.ListType(cel.DynType))),
		cel.Variable(Events, cel.ListType(cel.DynType)),
	)...)
})
