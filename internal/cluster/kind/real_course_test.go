package kind

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ckalab/ckalab/internal/lab/labtest"
)

const whatOnlyKindOffers = `set -ex
test "$(ssh worker-1 hostname)" = worker-1
test "$(echo 'systemctl is-active kubelet' | ssh root@control-plane)" = active
ssh worker-2 exit 7 || test $? = 7
kubectl run web --image=nginx:1.27
kubectl wait pod/web --for=condition=Ready --timeout=5m
test "$(kubectl exec web -- hostname)" = web
until kubectl logs web | grep 'start worker processes'; do sleep 1; done
coproc kubectl port-forward pod/web :80
read -r _ _ address _ <&"${COPROC[0]}"
exec 3<>"/dev/tcp/127.0.0.1/${address#*:}"
printf 'GET / HTTP/1.0\r\n\r\n' >&3
head -1 <&3 | grep 200
ckalab node restart worker-2
for _ in 1 2; do
	ssh worker-2 'touch /run/before; reboot' || true
	until ssh worker-2 'test ! -e /run/before && systemctl is-active kubelet'; do sleep 2; done
done
test "$(ssh worker-2 hostname)" = worker-2
`

const checksOnNodes = `format: 1
title: Work on a node
lesson: node-labels
task: Disable the kubelet of worker-1 at boot, and write done to /opt/note.txt there.
solution: "\x60\x60\x60bash\nssh worker-1 'systemctl disable kubelet; echo done >/opt/note.txt'\n\x60\x60\x60"
checks:
  - {id: unit, title: The unit, points: 1, assert: [{exec: {node: worker-1, command: [systemctl, is-enabled, kubelet], status: 1}}]}
  - {id: note, title: The note, points: 1, assert: [{file: {node: worker-1, path: /opt/note.txt, lines: [done]}}]}
`

const workOnNodes = `set -ex
{ ckalab grade || echo "status $?"; } | tee first
grep -q 'There is no file /opt/note.txt on worker-1' first
grep -q 'ended with status 0' first
echo done >note.txt
scp note.txt worker-1:/opt
ssh worker-1 systemctl disable kubelet
ckalab grade
ssh worker-1 systemctl enable kubelet
`

// The labs of this test take turns on one cluster, so the whole course also tests the reset.
func TestRealCourse(t *testing.T) {
	needRealKind(t)
	binary := labtest.Binary(t)
	ckalab := func(t *testing.T, args ...string) {
		command := exec.Command(binary, args...)
		command.Stdout, command.Stderr = os.Stdout, os.Stderr
		if err := command.Run(); err != nil {
			t.Errorf("ckalab %s: %v", args[0], err)
		}
	}
	if os.Getenv(keepEnv) == "" {
		t.Setenv(keepEnv, "testcourse")
		t.Cleanup(func() {
			found, err := findEngine(context.Background())
			must(t, err)
			h, err := openHome()
			must(t, err)
			must(t, remove(found, h, h.clusterName("testcourse")))
		})
	}
	t.Run("terminal", func(t *testing.T) { ckalab(t, "lab", "--cluster=kind", "--", "bash", "-c", whatOnlyKindOffers) })
	t.Run("nodes", func(t *testing.T) {
		content := t.TempDir()
		dir := filepath.Join(content, "exercises", "on-a-node")
		must(t, os.MkdirAll(dir, 0o700))
		must(t, os.WriteFile(filepath.Join(dir, "exercise.yaml"), []byte(checksOnNodes), 0o600))
		ckalab(t, "lab", "--cluster=kind", "--content", content, "--exercise=on-a-node", "--", "bash", "-c", workOnNodes)
	})
	t.Run("demos", func(t *testing.T) { ckalab(t, "demo", "--cluster=kind") })
	t.Run("exercises", func(t *testing.T) {
		ckalab(t, append([]string{"verify", "--cluster=kind", "--parallel=1"}, strings.Fields(os.Getenv("CKALAB_TEST_VERIFY"))...)...)
	})
}
