package check_test

import (
	"context"
	"errors"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/ckalab/ckalab/grader/check"
	"github.com/ckalab/ckalab/grader/podexec"
)

const readsMode = `exec: {of: pods -l app=web, command: [cat, /etc/app/mode], prints: [live], omits: [debug]}`

func crashes(pod *corev1.Pod) {
	pod.Status.Conditions = nil
	pod.Status.ContainerStatuses[0].State = corev1.ContainerState{Waiting: &corev1.ContainerStateWaiting{Reason: "CrashLoopBackOff"}}
}

func mountsSettings(pod *corev1.Pod) {
	source := &corev1.ConfigMapVolumeSource{LocalObjectReference: corev1.LocalObjectReference{Name: "settings"}}
	pod.Spec.Volumes = []corev1.Volume{{Name: "settings", VolumeSource: corev1.VolumeSource{ConfigMap: source}}}
	pod.Spec.Containers[0].VolumeMounts = []corev1.VolumeMount{{Name: "settings", MountPath: "/etc/app"}}
}

func newSettings(mode string) map[string]string {
	return map[string]string{"configmaps": `[{metadata: {name: settings, creationTimestamp: "NOW"}, data: {mode: ` + mode + `}}]`}
}

var execCases = []containerCase{
	{name: "each Pod prints it", assert: readsMode, run: ends(0, "live\n", "")},
	{name: "a wanted failure", assert: `exec: {of: pod/client, command: [touch, /x], status: 1, prints: [Read-only]}`, run: ends(1, "", "Read-only file system")},
	{
		name: "one Pod differs", assert: readsMode, run: when("web-2:", ends(0, "test\n", ""), ends(0, "live", "")),
		want: check.Fails, says: "In Pod web-2, `cat /etc/app/mode` should print \"live\". It printed \"test\".",
	},
	{name: "an unwanted text", assert: readsMode, run: ends(0, "live debug", ""), want: check.Fails, says: `should not print "debug"`},
	{name: "another status", assert: readsMode, run: ends(1, "", ""), want: check.Fails, says: "ended with status 1, not 0. It printed nothing."},
	{name: "no program", assert: readsMode, run: lacksProgram, want: check.Fails, says: "Pod web-1 cannot run `cat`"},
	{
		name: "no such path", assert: readsMode, want: check.Fails, says: "no such program",
		run: func(context.Context, podexec.Command) (podexec.Output, error) {
			return podexec.Output{}, errors.New(`unable to start container process: exec: "/bin/cat": no such file or directory`)
		},
	},
	{name: "no container", assert: `exec: {of: pod/client, container: side, command: [id]}`, want: check.Fails, says: "Pod client has no container side."},
	{name: "a crashing Pod", assert: readsMode, change: crashes, want: check.Fails, says: "CrashLoopBackOff"},
	{name: "a command that hangs", assert: readsMode, run: when("cat", hangs, lacksProgram), want: check.Fails, says: "did not end within 10 seconds"},
	{name: "a machine that hangs", assert: readsMode, run: hangs, want: check.Undecided, says: "too slowly"},
	{
		name: "a lost connection", assert: readsMode, want: check.Undecided, says: "could not run a command in Pod web-1",
		run: func(context.Context, podexec.Command) (podexec.Output, error) {
			return podexec.Output{}, errors.New(`Post "/pods/web-1/exec?command=cat": dial unix agent.sock: no such file or directory`)
		},
	},
	{
		name: "too much output", assert: readsMode, want: check.Undecided, says: "more than the grader reads",
		run: func(context.Context, podexec.Command) (podexec.Output, error) {
			return podexec.Output{Stdout: "live", Cut: true}, nil
		},
	},
	{
		name: "a ConfigMap on its way", assert: readsMode, change: mountsSettings, objects: newSettings("live"), run: ends(0, "test", ""),
		want: check.Undecided, says: "has not yet updated /etc/app",
	},
	{
		name: "a wrong ConfigMap that has arrived", assert: readsMode, change: mountsSettings, objects: newSettings("test"), run: ends(0, "test", ""),
		want: check.Fails, says: `should print "live"`,
	},
}

func TestExec(t *testing.T) { judge(t, execCases) }
