package course_test

import (
	"encoding/json"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ckalab/ckalab/internal/course"
)

func demoThatAsserts(assertion string) ([]*course.Demo, error) {
	text := `{title: T, summary: S, namespace: own, taints: ["c:NoExecute"], steps: [{say: One, assert: [` + assertion + `]}]}`
	return course.LoadDemos(fstest.MapFS{"demos/d.yaml": {Data: []byte(text)}})
}

func TestADemosAssertionBecomesTheGradersChecks(t *testing.T) {
	for written, want := range map[string]string{
		`{tainted: "c:NoExecute"}`:                     `{"node":{"name":"w1","taints":["c=:NoExecute"]}}`,
		`{pending: p}`:                                 `{"pending":"pod/p"}`,
		`{running: p}`:                                 `{"scheduled":{"of":"pod/p","within":["w1"]}}`,
		`{elsewhere: "a in (b, c)"}`:                   `{"elsewhere":{"selector":"a in (b, c)","than":"w1"}}`,
		`{event: {pod: p, reason: R}}`:                 `{"event":{"of":"pod/p","reason":"R","newest":true}}`,
		`{refused: {pod: p, taint: "c:NoExecute"}}`:    `{"refused":{"of":"pod/p","node":"w1","taint":"c:NoExecute"}}`,
		`{evicted: {pod: p, seconds: 5}}`:              `{"evictedAfter":{"of":"pod/p","node":"w1","taints":["c:NoExecute"],"seconds":5}}`,
		`{stays: {pod: p}}`:                            `{"stays":{"of":"pod/p","node":"w1","taints":["c:NoExecute"]}}`,
		`{pending: pods -l a=b}`:                       `[{"pending":"pods -l a=b"}]`,
		`{evicted: {of: pod/p, by: drain}}`:            `[{"evicted":{"of":"pod/p","by":"drain"}}]`,
		`{anyOf: [{exists: node/$TARGET_NODE}]}`:       `[{"anyOf":[{"exists":"node/w1"}]}]`,
		`{node: {name: a, labels: {b: $TARGET_NODE}}}`: `[{"node":{"name":"a","labels":{"b":"w1"}}}]`,
	} {
		demos, err := demoThatAsserts(written)
		if err != nil {
			t.Errorf("%s: %v", written, err)
			continue
		}
		demo := demos[0]
		demo.Claim(demo.Steps[0].Assert[0], "an-earlier-target")
		got, _ := json.Marshal(demo.Claim(demo.Steps[0].Assert[0], "w1").Checks())
		if !strings.Contains(string(got), want) {
			t.Errorf("%s: got %s, want %s", written, got, want)
		}
	}
}

func TestAFaultyDemoAssertionIsExplainedInEitherForm(t *testing.T) {
	for written, want := range map[string]string{
		`{running: pod/p}`:            "is not a Pod's name",
		`{object: {of: pod/p}}`:       "object needs has",
		`{pending: service/p}`:        "must be Pods",
		`{objet: {of: pod/p}}`:        `has no field "objet"`,
		`{pending: p, exists: pod/p}`: `has no field "exists"`,
		`{}`:                          "an assertion needs one of",
	} {
		if _, err := demoThatAsserts(written); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", written, err, want)
		}
	}
}
