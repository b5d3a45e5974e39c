package explain

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"
	"unicode"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ckalab/ckalab/grader/taints"
	"github.com/ckalab/ckalab/internal/explain/answer"
)

func TestNearestMissNamesWhatDiffers(t *testing.T) {
	taint := corev1.Taint{Key: "dedicated", Value: "payments", Effect: corev1.TaintEffectNoSchedule}
	builtIn := corev1.Toleration{Key: corev1.TaintNodeNotReady, Operator: "Exists", Effect: "NoExecute"}
	for want, tolerations := range map[string][]corev1.Toleration{
		"the Pod has no toleration for that key":                                            {builtIn},
		"the Pod has no toleration for that key, only for the key gpu":                      {builtIn, {Key: "gpu", Operator: "Exists"}},
		`the Pod's nearest toleration has the key "Dedicated": keys must match exactly`:     {{Key: "gpu"}, {Key: "Dedicated", Value: "payments"}},
		`the Pod's toleration for that key has the value "payment"`:                         {{Key: "dedicated", Value: "payment"}},
		"the Pod's toleration for every key has the effect NoExecute":                       {{Operator: "Exists", Effect: "NoExecute"}},
		`the Pod's toleration for that key has the value "x", and has the effect NoExecute`: {{Key: "dedicated", Value: "x", Effect: "NoExecute"}},
		"the Pod's toleration for that key has the effect NoExecute": {
			{Key: "dedicated", Value: "x", Effect: "NoExecute"}, {Key: "dedicated", Value: "payments", Effect: "NoExecute"},
		},
		"the Pod's toleration for that key gives no value, which under the operator Equal means the empty value (Exists means any)": {{Key: "dedicated"}},
		"the Pod's toleration for that key has the operator Gt, which is behind a feature gate and is not judged here":              {{Key: "dedicated", Operator: "Gt", Value: "1"}},
	} {
		if got := taints.NearestMiss(taint, tolerations); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestLabelCausesTellAbsentFromDifferent(t *testing.T) {
	node := &corev1.Node{ObjectMeta: metav1.ObjectMeta{Labels: map[string]string{"disktype": "ssd", "role": ""}}}
	got := labelCauses(node, &corev1.PodSpec{NodeSelector: map[string]string{"diskType": "ssd", "disktype": "ssd", "role": "true", "zone": ""}})
	want := []string{
		"The Pod selects diskType=ssd, but the node has no label diskType (it has disktype=ssd).",
		`The Pod selects role=true, but the node has role="".`,
		`The Pod selects zone="", but the node has no label zone.`,
	}
	if strings.Join(got, "\n") != strings.Join(want, "\n") {
		t.Errorf("got %q", got)
	}
}

func TestClusterTextCannotDriveTheTerminal(t *testing.T) {
	const hostile = "a\x1b[2J\r\n\b\x7f\u009b1A\u202e\U000e0001z"
	reasons := []Reason{reason(hostile, hostile)}
	affected := []Affected{{Kind: hostile, Name: hostile, Detail: hostile}}
	for _, finding := range []interface{ Text(answer.Style) string }{
		&Explanation{
			Summary: hostile, Facts: []string{hostile}, Unknowns: []string{hostile}, Pods: []Member{{hostile, hostile, hostile}},
			Nodes: []NodeFit{{Name: hostile, Reasons: reasons, Scores: []Score{{Plugin: hostile, Behind: 1, Detail: hostile}}}},
		},
		&Preview{Summary: hostile, Command: hostile, Stranded: affected},
		&DriftReport{Summary: hostile, Pods: []Drift{{Pod: hostile, Policy: "controller", Controller: hostile, Reasons: reasons, Alternatives: []string{hostile}}}},
	} {
		var encoded bytes.Buffer
		if err := answer.WriteJSON(&encoded, finding); err != nil {
			t.Fatal(err)
		}
		text := finding.Text(answer.Style{Width: 60})
		if strings.ContainsFunc(text+encoded.String(), func(r rune) bool { return r != '\n' && !unicode.IsGraphic(r) }) || !strings.Contains(text, `a\x1b[2J\r\n`) {
			t.Errorf("control characters were not escaped:\n%q\n%q", text, encoded.String())
		}
		var decoded struct{ Summary string }
		if err := json.Unmarshal(encoded.Bytes(), &decoded); err != nil || decoded.Summary != hostile {
			t.Errorf("the JSON reads back as %q, %v", decoded.Summary, err)
		}
	}
}

func TestTextGroupsLikeNodesAndWraps(t *testing.T) {
	cordoned := []Reason{reason("NodeUnschedulable", "It is cordoned, which is said here at such length that it must wrap.")}
	e := &Explanation{Summary: "Summary.", Nodes: []NodeFit{{Name: "a", Reasons: cordoned}, {Name: "b", Fits: true}, {Name: "c", Reasons: cordoned}}}
	want := `Summary.

✓ b fits

✗ a and c refuse
    NodeUnschedulable  It is cordoned, which is said here at such
                       length that it must wrap.
`
	if got := e.Text(answer.Style{Width: 70}); got != want {
		t.Errorf("got:\n%s", got)
	}
}
