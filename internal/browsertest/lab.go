package browsertest

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
)

// OpenPath is where a page posts to open a lab for an exercise's first variant.
func OpenPath(exercise string) string { return "/exercises/" + exercise + "/open?variant=0" }

// A LabReport is part of the LabReport of web/ui.
type LabReport struct {
	Phase, ID string
	Ours      bool
	Regions   map[string]string
}

func (r LabReport) String() string {
	return fmt.Sprintf("%s is %s: %q", r.ID, r.Phase, textOf(r.Regions["lab-gate"]+r.Regions["lab-notice"]))
}

// FollowLab opens the stream of reports that an exercise's page follows.
func (b *Browser) FollowLab(ctx context.Context, exercise string) (*Events, error) {
	return b.Follow(ctx, "/lab/events?variant=0&exercise="+exercise)
}

// NextReport waits for an event of a stream that FollowLab opened.
func (e *Events) NextReport() (LabReport, error) {
	var report LabReport
	data, err := e.Next()
	if err == nil {
		err = json.Unmarshal(data, &report)
	}
	return report, err
}

// AwaitLab waits until the lab is in a phase, and the page shows some words over its panes.
// It gives up if the lab fails in any other way.
func (b *Browser) AwaitLab(ctx context.Context, exercise, phase, words string) (LabReport, error) {
	var last LabReport
	events, err := b.FollowLab(ctx, exercise)
	if err != nil {
		return last, err
	}
	defer events.Close()
	for last.Phase != "failed" {
		report, err := events.NextReport()
		if err != nil {
			return last, fmt.Errorf("wanted %s: %q, and the lab %s: %w", phase, words, last, err)
		}
		if report.Phase == phase && strings.Contains(textOf(report.Regions["lab-gate"]), words) {
			return report, nil
		}
		last = report
	}
	return last, fmt.Errorf("wanted %s: %q, and the lab %s", phase, words, last)
}
