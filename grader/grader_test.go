package grader

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"pgregory.net/rapid"

	"github.com/ckalab/ckalab/exercises"
	"github.com/ckalab/ckalab/internal/check"
	"github.com/ckalab/ckalab/internal/placement"
)

func TestScoring(t *testing.T) {
	exercise := &exercises.Exercise{Checks: []check.Check{{Points: 3}, {Points: 2}, {Points: 1, Guard: true}}}
	no := missed("", "No.")
	for name, c := range map[string]struct {
		verdicts []error
		want     string
	}{
		"doing nothing earns nothing":          {[]error{no, no, nil}, "not-passed 0/6"},
		"a guard counts beside an achievement": {[]error{no, nil, nil}, "not-passed 3/6"},
		"a shortcut costs the guard":           {[]error{nil, nil, no}, "not-passed 5/6"},
		"all is well":                          {[]error{nil, nil, nil}, "passed 6/6"},
		"a fault outranks a miss":              {[]error{no, errors.New("refused"), nil}, "could-not-grade 0/6"},
		"endless motion is not a miss":         {[]error{missed("", "Not yet.").forNow(), nil, nil}, "could-not-grade 3/6"},
	} {
		result := score(exercise, c.verdicts)
		if got := fmt.Sprintf("%s %d/%d", result.Outcome, result.Score, result.Max); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
		if result.Passed != (result.Outcome == Passed) || (result.Reason != "") != (result.Outcome == CouldNotGrade) {
			t.Errorf("%s: %+v contradicts itself", name, result)
		}
	}
}

func TestAGradeWaitsOnlyForMotion(t *testing.T) {
	no, soon := missed("", "No."), time.Now().Add(time.Hour)
	for name, c := range map[string]struct {
		now, before []error
		age         time.Duration
		final       bool
	}{
		"a pass, at the first look":  {[]error{nil}, nil, 0, true},
		"a miss, at the first look":  {[]error{no}, nil, 0, false},
		"a miss, at the second":      {[]error{no}, []error{no}, 0, true},
		"a miss that is moving":      {[]error{missed("", "").forNow()}, []error{missed("", "").forNow()}, 2 * hope, false},
		"a miss that may change":     {[]error{missed("", "").unlessBy(soon)}, []error{no}, 0, false},
		"the same, when hope is out": {[]error{missed("", "").unlessBy(soon)}, []error{no}, 2 * hope, true},
	} {
		if got := isFinal(c.now, c.before, time.Now().Add(-c.age)); got != c.final {
			t.Errorf("%s: final is %v", name, got)
		}
	}
}

func TestEveryMissedTolerationIsExplained(t *testing.T) {
	pick := func(t *rapid.T, from ...string) string { return rapid.SampledFrom(from).Draw(t, "choice") }
	toleration := rapid.Custom(func(t *rapid.T) corev1.Toleration {
		made := corev1.Toleration{Key: pick(t, "", "a", "b"), Operator: corev1.TolerationOpExists, Effect: corev1.TaintEffect(pick(t, "", "NoSchedule", "NoExecute"))}
		if operator := pick(t, "", "Equal", "Exists"); made.Key != "" && operator != "Exists" {
			made.Operator, made.Value = corev1.TolerationOperator(operator), pick(t, "", "x", "y")
		}
		return made
	})
	rapid.Check(t, func(t *rapid.T) {
		taint := corev1.Taint{Key: "a", Value: pick(t, "", "x"), Effect: corev1.TaintEffect(pick(t, "NoSchedule", "NoExecute"))}
		tolerations := rapid.SliceOfN(toleration, 0, 3).Draw(t, "tolerations")
		if isTolerated(taint, tolerations) {
			return
		}
		if words := placement.NearestMiss(taint, tolerations); strings.HasSuffix(words, " ") || strings.HasSuffix(words, "effect "+string(taint.Effect)) {
			t.Fatalf("%v against %v: %q", tolerations, taint, words)
		}
	})
}

func TestAnAnswerFileIsReadAsPeopleWriteIt(t *testing.T) {
	want := check.File{Path: "a.txt", Lines: []string{"web-1", "web-2"}, Strip: "^pod/"}
	for text, fault := range map[string]string{
		"web-1\nweb-2\n":                "",
		"\r\n  WEB-2 \r\n\r\npod/web-1": "",
		"web-1 web-2":                   "",
		"web-1,web-2,web-2":             "",
		"web-1\n":                       "something is missing",
		"web-1\nweb-2\nweb-3\n":         `"web-3", which does not belong`,
		"web-1web-2":                    "does not belong",
		"\n\n":                          "is empty",
	} {
		verdict := holdsAnswer(text, want)
		if (verdict == nil) != (fault == "") || verdict != nil && !strings.Contains(verdict.Error(), fault) {
			t.Errorf("%q: got %v, want %q", text, verdict, fault)
		}
	}
	if want.Ordered = true; holdsAnswer("web-2\nweb-1", want) == nil {
		t.Error("the wrong order passes where order counts")
	}
}

func TestAnImageIsTheSameHoweverItIsSpelt(t *testing.T) {
	for image, same := range map[string]bool{
		"docker.io/library/nginx:1.27": true, "library/nginx:1.27": true, "nginx:1.27@sha256:0": true,
		"nginx": false, "nginx:1.27.1": false, "example.test/nginx:1.27": false,
	} {
		if got := fullImageName(image) == fullImageName("nginx:1.27"); got != same {
			t.Errorf("%s is nginx:1.27: %v", image, got)
		}
	}
}
