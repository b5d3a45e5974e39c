package kind

import (
	"context"
	"os"
	"os/exec"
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
	t.Run("demos", func(t *testing.T) { ckalab(t, "demo", "--cluster=kind") })
	t.Run("exercises", func(t *testing.T) {
		ckalab(t, append([]string{"verify", "--cluster=kind", "--parallel=1"}, strings.Fields(os.Getenv("CKALAB_TEST_VERIFY"))...)...)
	})
}
