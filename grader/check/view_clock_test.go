package check_test

import (
	"bytes"
	"io"
	"net/http"
	"regexp"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ckalab/ckalab/grader/check"
)

// otherClock is an API server whose machine's clock is ahead of ours.
type otherClock struct {
	http.RoundTripper
	ahead time.Duration
}

var timestamp = regexp.MustCompile(`2\d{3}-\d\d-\d\dT\d\d:\d\d:\d\dZ`)

func (o otherClock) RoundTrip(request *http.Request) (*http.Response, error) {
	reply, err := o.RoundTripper.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	defer reply.Body.Close()
	body, err := io.ReadAll(reply.Body)
	shifted := *reply
	shifted.Body = io.NopCloser(bytes.NewReader(timestamp.ReplaceAllFunc(body, func(text []byte) []byte {
		at, _ := time.Parse(time.RFC3339, string(text))
		return at.Add(o.ahead).AppendFormat(nil, time.RFC3339)
	})))
	shifted.Header.Set("Date", time.Now().Add(o.ahead).UTC().Format(http.TimeFormat))
	return &shifted, err
}

// onEachClock wants the same verdicts, and the same patience, whatever the cluster's clock says.
func onEachClock(t *testing.T, look func(t *testing.T, r *recording, ahead time.Duration) []check.Verdict) {
	var onOurs []check.Verdict
	for _, ahead := range []time.Duration{0, -10 * time.Minute, 10 * time.Minute} {
		atRecordedTime(t, func(t *testing.T, r *recording) {
			verdicts := look(t, r, ahead)
			if ahead == 0 {
				onOurs = verdicts
			}
			for i, got := range verdicts {
				want := onOurs[i]
				patience, wanted := max(0, time.Until(got.Until)), max(0, time.Until(want.Until))
				if got.Outcome != want.Outcome || got.Moving != want.Moving || (patience-wanted).Abs() > time.Second {
					t.Errorf("with a clock %v ahead, got %+v\nwant %+v", ahead, got, want)
				}
			}
		})
	}
}

func TestAContainerThatHasJustStartedGetsItsTimeOnAnyClock(t *testing.T) {
	c := containerCase{assert: `{running: {of: pod/web-1}}`, change: func(pod *corev1.Pod) {
		pod.Spec.Containers[0].ReadinessProbe = &corev1.Probe{InitialDelaySeconds: 20}
		pod.Status.Conditions[0].Status = corev1.ConditionFalse
		pod.Status.ContainerStatuses[0].State.Running.StartedAt = metav1.Now()
	}}
	onEachClock(t, func(t *testing.T, r *recording, ahead time.Duration) []check.Verdict {
		config := r.config()
		config.Transport = otherClock{madeUpAPI{c, r}, ahead}
		cluster, err := check.NewCluster(config, "shop", "")
		must(t, err)
		baseline, err := cluster.Inquire(check.Evidence{}).Record(t.Context(), check.Needs{})
		must(t, err)
		time.Sleep(time.Minute)
		verdicts, err := cluster.Inquire(check.Evidence{Baseline: baseline}).Look(t.Context(), c.checks(t))
		must(t, err)
		if !verdicts[0].Moving {
			t.Errorf("with a clock %v ahead, got %+v", ahead, verdicts[0])
		}
		return verdicts
	})
}
