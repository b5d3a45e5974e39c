package units

import (
	"context"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/ckalab/ckalab/internal/cluster/embedded/programs/flags"
)

// Journalctl answers that command, and returns its status.
func (m *Manager) Journalctl(ctx context.Context, args []string, out, errs io.Writer) int {
	if err := m.journalctl(ctx, args, out); err != nil {
		_, _ = fmt.Fprintln(errs, "journalctl:", err)
		return 1
	}
	return 0
}

func (m *Manager) journalctl(ctx context.Context, args []string, out io.Writer) error {
	given, err := flags.Parse(args, "u,unit= f,follow n,lines= r,reverse S,since= g,grep= o,output= e,pager-end x,catalog l,full a,all q,quiet b,boot no-pager")
	if err != nil {
		return err
	}
	wanted, err := journalFilter(given)
	if err != nil {
		return err
	}
	count := journalSize
	if text := given.Value("n", "all"); text != "all" {
		if count, err = strconv.Atoi(text); err != nil || count < 0 {
			return fmt.Errorf("failed to parse lines '%s'", text)
		}
	} else if given.Has("f") && !given.Has("n") {
		count = 10
	}
	style := given.Value("o", "short")
	if !listed("short cat", style) {
		return fmt.Errorf("the output %s is unknown to ckalab's stand-in for this program", style)
	}
	first := 0
	if given.Has("b") {
		first = m.journal.firstOfBoot()
	}
	found, next, added := m.journal.read(first, wanted)
	if found = found[max(0, len(found)-count):]; given.Has("r") {
		slices.Reverse(found)
	}
	if len(found) == 0 && !given.Has("f") && !given.Has("q") {
		_, _ = fmt.Fprintln(out, "-- No entries --")
	}
	for {
		var text strings.Builder
		for _, e := range found {
			if style == "short" {
				e.message = m.journal.format(e)
			}
			text.WriteString(e.message + "\n")
		}
		if _, err := io.WriteString(out, text.String()); err != nil || !given.Has("f") {
			return err
		}
		select {
		case <-ctx.Done():
			return nil
		case <-added:
		}
		found, next, added = m.journal.read(next, wanted)
	}
}

func journalFilter(given flags.Given) (func(entry) bool, error) {
	if len(given.Operands) > 0 {
		return nil, fmt.Errorf("failed to add match '%s': for a unit, use -u", given.Operands[0])
	}
	pattern := given.Value("g", "")
	if pattern == strings.ToLower(pattern) {
		pattern = "(?i)" + pattern
	}
	matcher, err := regexp.Compile(pattern)
	if err != nil {
		return nil, err
	}
	since, err := parseSince(given.Value("S", "today"), time.Now().UTC())
	if !given.Has("S") {
		since = time.Time{}
	}
	units := unitNames(given.All("u"))
	return func(e entry) bool {
		return (len(units) == 0 || slices.Contains(units, e.unit)) && !e.at.Before(since) && matcher.MatchString(e.message)
	}, err
}

var timeAgo = regexp.MustCompile(`^(?:-(\d+) ?([smh])[a-z]*|(\d+) ?([smh])[a-z]* ago)$`)

func parseSince(text string, now time.Time) (time.Time, error) {
	switch parts := timeAgo.FindStringSubmatch(text); {
	case parts != nil:
		ago, err := time.ParseDuration(strings.Join(parts[1:], ""))
		return now.Add(-ago), err
	case text == "now":
		return now, nil
	case text == "today":
		return now.Truncate(24 * time.Hour), nil
	}
	for _, layout := range []string{time.DateTime, "2006-01-02 15:04", time.DateOnly} {
		if at, err := time.Parse(layout, text); err == nil {
			return at, nil
		}
	}
	return now, fmt.Errorf(`failed to parse timestamp %q: write "5 min ago" or "2006-01-02 15:04"`, text)
}
