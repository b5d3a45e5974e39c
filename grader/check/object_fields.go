package check

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/strategicpatch"
)

// A field is a place in an object. goType and mergeKey are Kubernetes' own, and unknown in a custom kind.
type field struct {
	path     string
	goType   reflect.Type
	mergeKey string
	inMap    bool
	// hidden keeps a Secret's values out of a grade.
	hidden bool
}

func (f field) baseType() reflect.Type {
	if f.goType != nil && f.goType.Kind() == reflect.Pointer {
		return f.goType.Elem()
	}
	return f.goType
}

func (f field) child(name string) (field, error) {
	child := field{path: strings.TrimPrefix(f.path+"."+name, "."), hidden: f.hidden && name != "metadata" && name != "type"}
	// A type with JSON of its own, such as RawExtension, says nothing of its fields.
	if f.goType == nil || reflect.PointerTo(f.baseType()).Implements(reflect.TypeFor[json.Unmarshaler]()) {
		return child, nil
	}
	if f.baseType().Kind() == reflect.Map {
		child.goType, child.inMap = f.baseType().Elem(), true
		return child, nil
	}
	found, rules, err := strategicpatch.PatchMetaFromStruct{T: f.goType}.LookupPatchMetadataForStruct(name)
	if err != nil {
		return child, faultOfExercise(fmt.Errorf("has names %s, which is no field of this kind", child.path))
	}
	child.goType, child.mergeKey = found.(strategicpatch.PatchMetaFromStruct).T, rules.GetPatchMergeKey()
	return child, nil
}

func (f field) item(label string) field {
	item := field{path: f.path + "[" + label + "]", hidden: f.hidden}
	if list := f.baseType(); list != nil && list.Kind() == reflect.Slice {
		item.goType = list.Elem()
	}
	return item
}

// contains gives a miss whose detail ends a sentence about the object.
func (f field) contains(seen, wanted any) error {
	switch wanted := wanted.(type) {
	case nil:
		if seen != nil {
			return missed("", "has %s, and the task wants it left out", f.path)
		}
		return nil
	case map[string]any:
		fields, isFields := seen.(map[string]any)
		if !isFields && (seen != nil || len(wanted) == 0) {
			return f.differs(seen, wanted)
		}
		for _, name := range slices.Sorted(maps.Keys(wanted)) {
			child, err := f.child(name)
			if err == nil {
				err = child.contains(fields[name], wanted[name])
			}
			if err != nil {
				return err
			}
		}
		return nil
	case []any:
		return f.containsItems(seen, wanted)
	}
	if !f.isSame(seen, wanted) {
		return f.differs(seen, wanted)
	}
	return nil
}

func (f field) isSame(seen, wanted any) bool {
	if seen == nil {
		// The API leaves out false, 0 and "", unless leaving the field out means a default.
		return f.goType != nil && f.goType.Kind() != reflect.Pointer && !f.inMap && reflect.ValueOf(wanted).IsZero()
	}
	if f.baseType() == reflect.TypeFor[resource.Quantity]() {
		is, errIs := resource.ParseQuantity(valueText(seen))
		should, errShould := resource.ParseQuantity(valueText(wanted))
		return errIs == nil && errShould == nil && is.Cmp(should) == 0
	}
	// A label's value is text, however an author writes it.
	isText := f.goType != nil && f.baseType().Kind() == reflect.String
	return reflect.DeepEqual(seen, wanted) || isText && seen == valueText(wanted)
}

func (f field) containsItems(seen any, wanted []any) error {
	items, _ := seen.([]any)
	if !slices.ContainsFunc(wanted, func(item any) bool { _, isFields := item.(map[string]any); return isFields }) {
		if !f.sameValues(items, wanted) {
			return f.differs(seen, wanted)
		}
		return nil
	}
	var unkeyed []any
	for _, item := range wanted {
		fields, _ := item.(map[string]any)
		key, isKeyed := fields[f.mergeKey]
		if !isKeyed {
			unkeyed = append(unkeyed, item)
			continue
		}
		// Two ports may share a number, so any item with the key will do.
		var verdict error = missed("", "has no item in %s with %s: %s", f.path, f.mergeKey, valueText(key))
		for _, candidate := range items {
			if own, _ := candidate.(map[string]any); verdict != nil && valueText(own[f.mergeKey]) == valueText(key) {
				verdict = f.item(valueText(key)).contains(candidate, item)
			}
		}
		if verdict != nil {
			return verdict
		}
	}
	return f.containsUnkeyed(items, unkeyed)
}

// containsUnkeyed wants each of the wanted items in some item, wherever it stands.
func (f field) containsUnkeyed(items, wanted []any) error {
	for _, item := range wanted {
		var verdict error = missed("", "has no item in %s like %s", f.path, f.shown(item))
		for i, candidate := range items {
			switch err := f.item(strconv.Itoa(i)).contains(candidate, item); {
			case verdict == nil:
			case err == nil, asMiss(err) == nil, len(items) == 1:
				verdict = err
			}
		}
		if verdict != nil {
			return verdict
		}
	}
	return nil
}

// sameValues ignores order, except in a command line.
func (f field) sameValues(seen, wanted []any) bool {
	texts := func(values []any) (all []string) {
		for _, value := range values {
			all = append(all, valueText(value))
		}
		if strings.HasSuffix(f.path, ".command") || strings.HasSuffix(f.path, ".args") {
			return all
		}
		return distinct(all)
	}
	return slices.Equal(texts(seen), texts(wanted))
}

func (f field) differs(seen, wanted any) error {
	switch {
	case seen == nil:
		return missed("", "has no %s, and the task wants %s", f.path, f.shown(wanted))
	case f.hidden:
		return missed("", "has another value in %s than the task wants", f.path)
	}
	return missed("", "has %s: %s, and the task wants %s", f.path, f.shown(seen), f.shown(wanted))
}

func (f field) shown(value any) string {
	if f.hidden {
		return "it"
	}
	encoded, _ := json.Marshal(value) // it came from JSON
	return brief(string(encoded))
}

// valueText is a single value as it would be typed, with no quotes.
func valueText(value any) string {
	if number, ok := value.(float64); ok {
		return strconv.FormatFloat(number, 'f', -1, 64)
	}
	return fmt.Sprint(value)
}
