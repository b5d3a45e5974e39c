package explain

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
)

func TestAPodBetweenTwoRunsIsNotCalledRunning(t *testing.T) {
	ended := func(code int32, reason string) corev1.ContainerStatus {
		return corev1.ContainerStatus{State: corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{ExitCode: code, Reason: reason}}}
	}
	running := corev1.ContainerStatus{State: corev1.ContainerState{Running: &corev1.ContainerStateRunning{}}}
	for want, containers := range map[string][]corev1.ContainerStatus{
		"Error": {running, ended(3, "")}, "OOMKilled": {ended(137, "OOMKilled")}, "Completed": {ended(0, "Completed")}, "Running": {running, ended(0, "Completed")},
	} {
		if got := Status(&corev1.Pod{Status: corev1.PodStatus{Phase: corev1.PodRunning, ContainerStatuses: containers}}); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
