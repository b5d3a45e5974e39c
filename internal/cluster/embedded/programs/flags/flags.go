// Package flags reads a command line as getopt_long does, and refuses by name any flag that a program lacks.
// Package early imports it, so it must import little.
package flags

import (
	"fmt"
	"strings"
)

// Given is what a command line holds. A flag goes by the first of its names.
type Given struct {
	Operands []string
	values   map[string][]string
}

// Has says whether the flag was given.
func (g Given) Has(name string) bool { return len(g.values[name]) > 0 }

// All returns a flag's values in order.
func (g Given) All(name string) []string { return g.values[name] }

// Value returns a flag's last value.
func (g Given) Value(name, otherwise string) string {
	if all := g.values[name]; len(all) > 0 {
		return all[len(all)-1]
	}
	return otherwise
}

// Parse reads args. Known lists the flags, such as "q,quiet O,output-document= spider", where = means a value.
func Parse(args []string, known string) (Given, error) {
	given := Given{values: map[string][]string{}}
	// take records one flag, and says whether it takes a value.
	take := func(dashes, name, value string, attached bool) (bool, error) {
		first, takesValue := find(known, name)
		if first == "" || (dashes == "-") != (len(name) == 1) {
			return false, fmt.Errorf("option %s%s is unknown to ckalab's stand-in for this program", dashes, name)
		}
		if takesValue && !attached {
			if len(args) == 0 {
				return false, fmt.Errorf("option %s%s requires an argument", dashes, name)
			}
			value, args = args[0], args[1:]
		}
		given.values[first] = append(given.values[first], value)
		return takesValue, nil
	}
	for len(args) > 0 {
		arg := args[0]
		args = args[1:]
		switch {
		case arg == "--":
			given.Operands, args = append(given.Operands, args...), nil
		case strings.HasPrefix(arg, "--"):
			name, value, attached := strings.Cut(arg[2:], "=")
			if _, err := take("--", name, value, attached); err != nil {
				return given, err
			}
		case len(arg) > 1 && arg[0] == '-':
			for rest, ended := arg[1:], false; rest != "" && !ended; rest = rest[1:] {
				var err error
				if ended, err = take("-", rest[:1], rest[1:], len(rest) > 1); err != nil {
					return given, err
				}
			}
		default:
			given.Operands = append(given.Operands, arg)
		}
	}
	return given, nil
}

func find(known, name string) (first string, takesValue bool) {
	for flag := range strings.FieldsSeq(known) {
		names, takesValue := strings.CutSuffix(flag, "=")
		if strings.Contains(","+names+",", ","+name+",") {
			first, _, _ = strings.Cut(names, ",")
			return first, takesValue
		}
	}
	return "", false
}
