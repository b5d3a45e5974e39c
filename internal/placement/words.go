package placement

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// list joins items as a sentence would: "a, b and c".
func list(items []string, conjunction string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	last := len(items) - 1
	return strings.Join(items[:last], ", ") + " " + conjunction + " " + items[last]
}

// Few lists the first few names, and counts the rest.
func Few(names []string) string { return some(names, 4) }

func some(names []string, most int) string {
	if len(names) > most {
		names = append(slices.Clone(names[:most-1]), fmt.Sprintf("%d more", len(names)-most+1))
	}
	return list(names, "and")
}

// Count writes a number with its noun: "1 node", "2 nodes".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return strconv.Itoa(n) + " " + noun + "s"
}

// agree picks the form of a verb, or of anything else, that suits a number.
func agree(n int, one, many string) string {
	if n == 1 {
		return one
	}
	return many
}

func span(seconds int64) string { return fmt.Sprintf("%d s", seconds) }

// Printable writes control characters as escapes, so that a cluster's text cannot drive a terminal.
func Printable(text string) string {
	var out strings.Builder
	for _, r := range text {
		if unicode.IsGraphic(r) {
			out.WriteRune(r)
		} else {
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		}
	}
	return out.String()
}

// lookalike returns the candidate that word is most likely a slip for, or "".
func lookalike(word string, candidates []string) string {
	best, least := "", min(2, len(word)/4)+1
	for _, candidate := range candidates {
		if d := distance(strings.ToLower(word), strings.ToLower(candidate)); d < least && candidate != word {
			best, least = candidate, d
		}
	}
	return best
}

// distance counts the edits that turn a into b.
func distance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0] = i + 1
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}

// suggest offers the names that a missing one may have been meant for.
func suggest(name string, names []string) string {
	var near []string
	for _, candidate := range names {
		if strings.HasPrefix(candidate, name+"-") {
			near = append(near, candidate)
		}
	}
	if slip := lookalike(name, names); slip != "" && !slices.Contains(near, slip) {
		near = append(near, slip)
	}
	if len(near) == 0 {
		return ""
	}
	return ": did you mean " + list(near[:min(len(near), 3)], "or") + "?"
}
