package health

import (
	"cmp"
	"regexp"
	"slices"

	"github.com/ckalab/ckalab/internal/explain/answer"
)

const (
	shownLines   = 5
	longestShown = 1000
)

var (
	// crash starts a stack trace, whose last lines say little.
	crash = regexp.MustCompile(`^(panic: |fatal error: |Exception in thread )`)
	// complaint marks the line to quote. A log mixes two streams, so its very last line may have been written earlier.
	complaint = regexp.MustCompile(`(?i)error|fatal|panic|fail|unknown|invalid|cannot|no such|denied|refused`)
)

// addLog gives an answer a container's last lines, and returns a sentence, after a space, that quotes the telling one.
func (c *Checker) addLog(a *answer.Answer, k container, previous bool) string {
	log := c.Log(k.pod, k.Name, previous)
	if len(log) == 0 {
		return ""
	}
	last := log[max(0, len(log)-shownLines):]
	for _, line := range last {
		if letters := []rune(line); len(letters) > longestShown {
			line = string(letters[:longestShown]) + "…"
		}
		a.Log = append(a.Log, line)
	}
	if line := cmp.Or(lastMatch(log, crash), lastMatch(last, complaint)); line != "" {
		return " Its log says: " + answer.Quote(line)
	}
	return " Its log ends with: " + answer.Quote(log[len(log)-1])
}

func lastMatch(lines []string, pattern *regexp.Regexp) string {
	for _, line := range slices.Backward(lines) {
		if pattern.MatchString(line) {
			return line
		}
	}
	return ""
}
