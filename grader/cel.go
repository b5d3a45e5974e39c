package grader

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/google/cel-go/common/types/ref"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/yaml"

	"github.com/ckalab/ckalab/internal/check"
	"github.com/ckalab/ckalab/internal/journal"
)

// expressionOf is the assertion's CEL, or nil.
func expressionOf(a check.Assertion) *check.CEL {
	if a.File != nil && a.File.LinesFrom != "" {
		return &check.CEL{Let: a.File.Let, Expr: a.File.LinesFrom}
	}
	return a.CEL
}

func (v *view) cel(want check.CEL) error {
	value, err := v.evaluate(want)
	if err != nil {
		return err
	}
	holds, ok := value.Value().(bool)
	if !ok {
		return faultOfExercise(fmt.Errorf("a CEL expression gave a %s, not true or false", value.Type().TypeName()))
	}
	if holds {
		return nil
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

func (v *view) evaluate(expression check.CEL) (ref.Val, error) {
	program, err := expression.Compile()
	if err != nil {
		return nil, faultOfExercise(err)
	}
	before, history := map[string]any{}, map[string]any{}
	variables := map[string]any{check.Before: before, check.History: history}
	for _, name := range slices.Sorted(maps.Keys(expression.Let)) {
		s, objects, err := v.find(expression.Let[name])
		if err != nil {
			return nil, err
		}
		if s.Name != "" && len(objects) == 0 && program.Uses[name] {
			return nil, s.missing()
		}
		variables[name], before[name] = valueOf(s, objects), valueOf(s, v.Baseline.Objects[expression.Let[name]])
		if program.Uses[check.History] {
			if history[name], err = v.statesOf(s); err != nil {
				return nil, err
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(expression.YAML)) {
		if variables[name], err = v.readYAML(expression.YAML[name]); err != nil {
			return nil, err
		}
	}
	if program.Uses[check.Events] {
		if variables[check.Events], err = v.eventValues(); err != nil {
			return nil, err
		}
	}
	value, _, err := program.ContextEval(v.ctx, variables)
	if err != nil {
		return nil, faultOfExercise(fmt.Errorf("a CEL expression failed (%w)", err))
	}
	return value, nil
}

func valueOf(s subject, objects []unstructured.Unstructured) any {
	values := make([]any, len(objects))
	for i, object := range objects {
		values[i] = object.Object
	}
	switch {
	case s.Name == "":
		return values
	case len(values) == 0:
		return nil
	}
	return values[0]
}

func (v *view) statesOf(s subject) ([]any, error) {
	if err := v.incomplete("the past of each "+s.String(), s.resource); err != nil {
		return nil, err
	}
	record, err := v.record()
	if record == nil {
		return nil, worst(err, noJournal("the past of each "+s.String()))
	}
	states := []any{}
	for _, entry := range record.Entries {
		if entry.Setup || entry.Resource != s.resource.GroupResource().String() {
			continue
		}
		if state := stateOf[unstructured.Unstructured](entry); s.matches(entry.Namespace, entry.Name, state.GetLabels()) {
			state.Object["deleted"], state.Object["revision"] = entry.Deleted, int64(entry.Revision)
			states = append(states, state.Object)
		}
	}
	return states, nil
}

func (v *view) eventValues() ([]any, error) {
	if err := v.incomplete("which events there have been", journal.Events); err != nil {
		return nil, err
	}
	events, err := v.events()
	values := make([]any, len(events))
	for i := 0; i < len(events) && err == nil; i++ {
		values[i], err = runtime.DefaultUnstructuredConverter.ToUnstructured(&events[i])
	}
	return values, err
}

func (v *view) readYAML(path check.HomePath) (map[string]any, error) {
	text, err := v.readText(path)
	if err != nil {
		return nil, err
	}
	fields := map[string]any{}
	if err := yaml.Unmarshal([]byte(text), &fields); err != nil {
		return nil, missed("cat ~/"+path.Relative(), "~/%s is not YAML fields: %s", path.Relative(), brief(err.Error()))
	}
	return fields, nil
}
