package web

import (
	"bufio"
	"context"
	"encoding/json"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/ckalab/ckalab/internal/pool"
	"github.com/ckalab/ckalab/internal/pool/workspace"
	"github.com/ckalab/ckalab/web/ui"
)

// followLab opens a page's stream, and returns a function that reads on until its gate says something.
func (s site) followLab() (until func(text string) ui.LabReport) {
	s.t.Helper()
	ctx, cancel := context.WithTimeout(s.t.Context(), time.Minute)
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+s.host+"/lab/events?lesson="+someLesson, nil)
	must(s.t, err)
	request.Header.Set("Cookie", s.admitted()["Cookie"])
	response, err := http.DefaultTransport.RoundTrip(request) //nolint:bodyclose // closed with the test
	must(s.t, err)
	s.t.Cleanup(func() {
		cancel()
		_ = response.Body.Close()
	})
	lines := bufio.NewScanner(response.Body)
	return func(text string) (report ui.LabReport) {
		s.t.Helper()
		for lines.Scan() {
			if data, ok := strings.CutPrefix(lines.Text(), "data: "); ok {
				must(s.t, json.Unmarshal([]byte(data), &report))
				if strings.Contains(report.Regions["lab-gate"], text) {
					return report
				}
			}
		}
		s.t.Fatalf("the page never said %q; its last report was %+v", text, report)
		return report
	}
}

func TestAnOpenPageHoldsItsPlaceInTheQueueAndIsToldIt(t *testing.T) {
	teacher := newClassroom(t, func(_ *Options, labs *pool.Options) { labs.MaxLabs = 1 })
	ada, ben, cy := teacher.signIn("Ada"), teacher.signIn("Ben"), teacher.signIn("Cy")
	seenByCy := cy.followLab()
	if report := seenByCy("asleep"); report.Slept {
		t.Errorf("a lab that has not run is reported as %+v", report)
	}
	for _, learner := range []site{ada, ben, cy} {
		learner.post("/lab/wake", nil).expect(t, http.StatusNoContent)
	}
	seenByCy("number 2 in the queue")

	for _, learner := range []site{cy, ben} {
		learner.workspace().Maintain(time.Now().Add(time.Hour))
	}
	seenByCy("number 1 in the queue")
	if report := ben.followLab()("You left the queue"); report.Phase != workspace.Asleep || !report.Slept {
		t.Errorf("got %+v", report)
	}
	ada.workspace().Close()
	seenByCy("Starting a new cluster")
}
