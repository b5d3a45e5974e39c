package plain

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// List joins items as a sentence would: "a, b and c".
func List(items []string, conjunction string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	last := len(items) - 1
	return strings.Join(items[:last], ", ") + " " + conjunction + " " + items[last]
}

// Few lists the first few names, and counts the rest.
func Few(names []string) string { return Some(names, 4) }

// Some lists at most so many names, and counts the rest.
func Some(names []string, most int) string {
	if len(names) > most {
		names = append(slices.Clone(names[:most-1]), fmt.Sprintf("%d more", len(names)-most+1))
	}
	return List(names, "and")
}

// Count writes a number with its noun: "1 node", "2 nodes".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return strconv.Itoa(n) + " " + noun + "s"
}

// Agree picks the form of a verb, or of anything else, that suits a number.
func Agree(n int, one, many string) string {
	if n == 1 {
		return one
	}
	return many
}

// Printable writes control characters as escapes, so that a cluster's text cannot control a terminal.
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

// Lookalike returns the candidate that word is most likely a misspelling of, or "".
func Lookalike(word string, candidates []string) string {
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
