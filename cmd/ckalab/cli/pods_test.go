package cli

import (
	"context"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/spf13/cobra"
)

func TestLabsInPodsSayWhyTheyCannotStart(t *testing.T) {
	t.Setenv("KUBERNETES_SERVICE_HOST", "")
	const whole = "--classroom --runner pod --lab-namespace school --lab-image ckalab --lab-volume homes --lab-owner deployment/ckalab "
	for _, test := range []struct{ flags, want string }{
		{"--runner pod", "add --classroom"},
		{"--classroom --runner pods", "process, sandbox or pod"},
		{"--classroom --runner pod --lab-image ckalab", "needs --lab-owner"},
		{"--classroom --lab-image ckalab", "add --runner pod"},
		{whole, "give --host-kubeconfig"},
		{whole + "--host-kubeconfig " + filepath.Join(t.TempDir(), "none"), "reading --host-kubeconfig"},
		{whole + "--cluster kind --trust-learners", "has no privileges"},
		{whole + "--lab-processes 500", "podPidsLimit"},
		{whole + "--lab-memory 100Mi", "at least 768Mi"},
		{whole + `--lab-pod {"resources":{"limits":{"memory":"100Mi"}}}`, "at least 768Mi"},
		{whole + `--lab-memory 2Gi --lab-pod {"resources":{"limits":{"memory":"1Gi"}}}`, "keep one"},
		{whole + `--lab-pod {"hostNetwork":true}`, `unknown field "hostNetwork"`},
	} {
		var stdout, stderr strings.Builder
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		args := append([]string{"serve", "--no-open", "--addr", "127.0.0.1:0", "--data", t.TempDir()}, strings.Fields(test.flags)...)
		if status := Run(ctx, noLabs, Streams{Out: &stdout, Err: &stderr}, args); status != 1 || !strings.Contains(stderr.String(), test.want) {
			t.Errorf("%s: got status %d and %q, want %q", test.flags, status, stderr.String(), test.want)
		}
		cancel()
	}
}

func TestThisMachineDoesNotLimitLabsInPods(t *testing.T) {
	command := &cobra.Command{}
	(&app{}).runnerFlags(command)
	chosen := capacityFlags(command)
	succeed(t, command.ParseFlags([]string{"--runner", "pod"}))
	got, err := chosen(true, false, false)
	if want := (capacity{sleepAfter: classSleepAfter, maxStarts: podStarts, startLimit: podStartLimit}); err != nil || got != want {
		t.Errorf("got %#v, %v", got, err)
	}
}
