// Package service installs the .deb under a real systemd, in the guest of e2e/kind-guest.
package service

import (
	"os"
	"os/exec"
	"regexp"
	"testing"

	"github.com/ckalab/ckalab/internal/browsertest"
)

const (
	// debEnv names the package.
	debEnv   = "CKALAB_TEST_DEB"
	address  = "127.0.0.1:8300"
	exercise = "taint-a-node"
)

var classCode = regexp.MustCompile(`Class code: (\S+)`)

// TestARealService follows "The service" in docs/install.md.
func TestARealService(t *testing.T) {
	if os.Getenv(debEnv) == "" {
		t.Skip("this needs a machine of its own: run `task test:deb:guest`")
	}
	if name, _ := os.Hostname(); name != "guest" {
		t.Fatal("this changes the machine, so it runs only inside the guest")
	}
	t.Cleanup(func() { t.Log(asRoot(t, "journalctl --unit ckalab --output cat")) })

	asRoot(t, `apt-get install --yes "$`+debEnv+`" && ! systemctl is-active ckalab`)
	asRoot(t, "echo 'CKALAB_FLAGS=--addr "+address+"' >/etc/default/ckalab && systemctl enable --now ckalab")
	awaitServer(t)
	log := asRoot(t, "journalctl --unit ckalab")
	code := classCode.FindStringSubmatch(log)
	if code == nil {
		t.Fatalf("there is no class code in: %.2000s", log)
	}
	learner := browsertest.User{Browser: browsertest.New("http://"+address, nil), Exercise: exercise}
	learner.Joins(t, code[1], "A learner")
	learner.Opens(t)
	learner.Sees(t, "ready", "")
	learner.Types(t, "[ $UID != 0 ] && [ ! -e /var/lib/ckalab/token ] && echo kept > notes.txt && cp /bin/true . && ./true")
	learner.Checks(t, "not-passed")
	learner.Types(t, "kubectl taint node worker-2 env=staging:NoSchedule")
	asRoot(t, "pgrep ckalab && ! pgrep --uid root ckalab")

	for _, upset := range []string{
		`old=$(systemctl show -P MainPID ckalab) && dpkg --install "$` + debEnv + `" && [ ! -e /proc/$old ]`,
		"systemctl kill --kill-whom main --signal KILL ckalab && until [ $(systemctl show -P NRestarts ckalab) = 1 ]; do sleep 1; done",
	} {
		asRoot(t, upset)
		awaitServer(t)
		learner.Close()
		learner.Opens(t)
		learner.Sees(t, "ready", "")
		learner.Types(t, "grep kept notes.txt")
	}
	learner.Checks(t, "passed")

	asRoot(t, "ckalab backup /root/backup.tar.gz --data /var/lib/ckalab")
	asRoot(t, "apt-get purge --yes ckalab && ! pgrep ckalab && ! pgrep bwrap && [ -s /var/lib/ckalab/ckalab.db ]")
}

func asRoot(t *testing.T, script string) string {
	t.Helper()
	output, err := exec.Command("timeout", "5m", "bash", "-c", script).CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v: %s", script, err, output)
	}
	return string(output)
}

func awaitServer(t *testing.T) {
	t.Helper()
	asRoot(t, "until busybox wget -q -O - http://"+address+"/healthz; do systemctl is-failed --quiet ckalab && exit 1; sleep 1; done")
}
