package sandbox

import (
	"strings"
	"testing"

	"github.com/ckalab/ckalab/internal/lab/labtest"
	"github.com/ckalab/ckalab/internal/lab/wire"
)

func TestRealContainersRunInASandboxWhoseLearnerGainsNothing(t *testing.T) {
	needBubblewrap(t)
	runner, spec := &Runner{Executable: labtest.Binary(t)}, labtest.RealSpec(t, "")
	if whyNot := runner.TryReal(t.Context()); whyNot != nil {
		t.Fatal(whyNot)
	}
	spec.Containers.Pull = true
	in := start(t, runner, spec)
	labtest.Run(t, in, `kubectl run web --image=nginx:1.27 --expose --port 80; kubectl run client --image=busybox:1.36 -- sleep 3600
		kubectl run pulled --image=127.0.0.1:1/absent; kubectl wait pod web client --for=condition=Ready --timeout=4m`)
	eventually(t, "the Service answers, and the pull is refused", func() bool {
		output, _ := in.Run(t.Context(), wire.Command{Script: "kubectl exec client -- wget -qO- web; kubectl describe pod pulled"})
		return strings.Contains(output.Stdout, "Welcome to nginx!") && strings.Contains(output.Stdout, "does not pull from registries")
	})
	labtest.Run(t, in, `echo copied >note; scp note worker-1:; ssh worker-1 "grep copied note && systemctl restart kubelet && ! /.host/usr/bin/unshare --user true"`)
	labtest.Run(t, in, `supervisor=$(grep -la 'embedded-[s]upervisor' /proc/[0-9]*/cmdline | cut -d/ -f3); [[ -d /proc/$supervisor ]]`)
	for what, script := range map[string]string{
		"make a user namespace":    "unshare --user true",
		"make a network namespace": "unshare --net true",
		"see the cluster's files":  "ls " + stateInside + "/cluster",
		"uncover them":             "umount " + stateInside,
		"change the images":        "touch " + imagesInside + "/x",
		"open process 1's memory":  "exec 3</proc/1/mem",
		"reach into any of its processes": `for id in $(grep -laE 'embedded-[a-z]|lab-[a]gent|bwra[p]|ngin[x]|kubele[t]' /proc/[0-9]*/cmdline | cut -d/ -f3); do
			((id > 0 && id != $$)) && { ls /proc/$id/root/ || head -c0 /proc/$id/mem || readlink /proc/$id/ns/user; } && exit 0; done; exit 1`,
	} {
		if output, err := in.Run(t.Context(), wire.Command{Script: script}); err != nil || output.Status == 0 || output.Status == 127 {
			t.Errorf("the learner can %s: %+v, %v", what, output, err)
		}
	}
}

func TestRunnerContractWithRealContainers(t *testing.T) {
	labtest.Slow(t)
	needBubblewrap(t)
	labtest.Contract(t, &Runner{Executable: labtest.Binary(t)}, labtest.RealSpec(t, ""))
}
