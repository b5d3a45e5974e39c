package live

import (
	"strconv"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"
)

func TestATimerStartsWithItsTaintAndNeverMoves(t *testing.T) {
	w, start := newWatch(), time.Unix(1000, 0)
	w.onPod(&corev1.Pod{ObjectMeta: metav1.ObjectMeta{UID: "api"}, Spec: corev1.PodSpec{NodeName: "n", Tolerations: []corev1.Toleration{
		{Key: "long", TolerationSeconds: ptr.To[int64](300)}, {Key: "short", TolerationSeconds: ptr.To[int64](20)}, {Key: "ever"},
	}}}, false, start)
	for second, step := range []struct {
		taints []string
		ends   int64
	}{
		{nil, 0},
		{[]string{"long"}, 1301},
		{[]string{"short", "long"}, 1301},
		{[]string{"short"}, 1301},
		{[]string{"ever"}, 0},
		{[]string{"long", "short"}, 1025},
	} {
		node := &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: "n"}}
		for _, key := range step.taints {
			node.Spec.Taints = append(node.Spec.Taints, corev1.Taint{Key: key, Effect: corev1.TaintEffectNoExecute})
		}
		w.onNode(node, false, start.Add(time.Duration(second)*time.Second))
		if view, _ := w.View(); view.Pods[0].EvictedAt != step.ends*1000 {
			t.Errorf("with the taints %v the timer ends at %d ms, not %d s", step.taints, view.Pods[0].EvictedAt, step.ends)
		}
	}
}

func TestRoutineEventsDoNotCrowdOutTheRest(t *testing.T) {
	w := newWatch()
	w.onEvent(&corev1.Event{Reason: "FailedScheduling", Type: corev1.EventTypeWarning}, false, time.Unix(1, 0))
	for i := range 500 {
		w.onEvent(&corev1.Event{ObjectMeta: metav1.ObjectMeta{UID: types.UID(strconv.Itoa(i))}, Reason: "Pulled"}, false, time.Unix(int64(2+i), 0))
	}
	view, _ := w.View()
	if len(view.Timeline) != timelineLength+1 || view.Timeline[0].ID != "499" || view.Timeline[timelineLength].Reason != "FailedScheduling" {
		t.Errorf("the timeline is %+v", view.Timeline)
	}
}

func TestANodesRecoveryIsShownAndItsFirstStartIsRoutine(t *testing.T) {
	w := newWatch()
	for i, reason := range []string{"NodeReady", "NodeNotReady", "NodeReady"} {
		w.onEvent(&corev1.Event{ObjectMeta: metav1.ObjectMeta{UID: types.UID(strconv.Itoa(i))}, Reason: reason}, false, time.Unix(int64(1+i), 0))
	}
	if view, _ := w.View(); len(view.Timeline) != 3 || view.Timeline[0].Routine || view.Timeline[1].Routine || !view.Timeline[2].Routine {
		t.Errorf("the timeline is %+v", view.Timeline)
	}
}
