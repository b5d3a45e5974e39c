package grading

import (
	"testing"

	"github.com/ckalab/ckalab/internal/lab/labtest"
)

// A learner who presses Check at once must get the grade of one who waits.

func TestAGradeWaitsForTheNodesToShowANodeAction(t *testing.T) {
	labtest.Slow(t)
	t.Parallel()
	w := openExercise(t, exerciseOptions(t, "", "pressure-taint"))
	labtest.Run(t, w.Lab, "echo node.kubernetes.io/memory-pressure:NoSchedule > ~/taint.txt; ckalab node relieve worker-1")
	wantGrade(t, w.Grade(t.Context()), "passed 7/7: passed passed passed passed")
	labtest.Run(t, w.Lab, "ckalab node stop worker-1")
	wantGrade(t, w.Grade(t.Context()), "not-passed 4/7: passed not-passed passed passed", `"Unknown"`)
	labtest.Run(t, w.Lab, "ckalab node start worker-1; ckalab node memory-pressure worker-1")
	wantGrade(t, w.Grade(t.Context()), "not-passed 4/7: passed not-passed passed passed", `MemoryPressure of worker-1 is "True"`)
}

func TestAGradeWaitsForAPodToShowWhetherItRuns(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		container, pod string
		passes         bool
	}{
		"a container that exits at once":  {container: `command: [sh, -c, "sleep 0.5; exit 1"]`},
		"an init container of 20 seconds": {pod: `initContainers: [{name: wait, image: busybox, command: [sleep, "20"]}]`, passes: true},
		"a probe with a delay":            {container: `readinessProbe: {tcpSocket: {port: 80}, initialDelaySeconds: 20, periodSeconds: 2}`, passes: true},
		"an init container that is stuck": {pod: `initContainers: [{name: wait, image: busybox, command: [sleep, "3600"]}]`},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := openExercise(t, exerciseOptions(t, "", "tolerate-a-taint"))
			labtest.Run(t, w.Lab, `kubectl create -f - <<EOF
apiVersion: v1
kind: Pod
metadata: {name: api, namespace: shop}
spec:
  nodeSelector: {training: taints}
  tolerations: [{operator: Exists}]
  `+c.pod+`
  containers:
    - name: api
      image: nginx:1.27
      `+c.container+`
EOF
until kubectl get pod api -n shop -o jsonpath='{..state}' | grep -E 'startedAt'; do sleep 0.1; done`)
			result := w.Grade(t.Context())
			if want := map[bool]string{true: "passed", false: "not-passed"}[c.passes]; string(result.Outcome) != want {
				t.Errorf("want %s, got %+v", want, result)
			}
		})
	}
}
