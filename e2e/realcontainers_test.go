package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/ckalab/ckalab/internal/lab/labtest"
)

// notAsRoot runs a copy of the server as nobody, if the test is root.
func notAsRoot(s *server) {
	const nobody = 65534
	if os.Getuid() != 0 {
		return
	}
	dir := labtest.ShortTempDir(s.t)
	s.binary, s.Data = filepath.Join(dir, "ckalab"), filepath.Join(dir, "data")
	must(s.t, exec.Command("cp", labtest.Binary(s.t), s.binary).Run())
	must(s.t, os.Chown(dir, nobody, nobody))
	s.user = &syscall.Credential{Uid: nobody, Gid: nobody}
}

func TestAServiceIsFetchedByNameUntilAPolicyBlocksIt(t *testing.T) {
	t.Parallel()
	t.Run("in a classroom", func(t *testing.T) { fetchAndBlock(t, "--classroom") })
	t.Run("alone", func(t *testing.T) {
		labtest.Slow(t)
		fetchAndBlock(t)
	})
}

func fetchAndBlock(t *testing.T, flags ...string) {
	labtest.RealSpec(t, "")
	p, s := newPage(t), newServer(t, flags...)
	notAsRoot(s)
	s.start()
	p.base = s.Base
	p.do(chromedp.Navigate(s.URL))
	p.visit("/about")
	p.see("main", "The containers and their network are real")
	p.audit("about-real")
	p.visit("/")
	p.click("#continue")
	p.awaitLab()
	p.see("#terminals", "Real Kubernetes, real containers")

	p.run("k create deployment web --image=nginx:1.27 && k expose deployment web --port 80 && k rollout status deployment web")
	p.start("k run -it --rm client --image=busybox:1.36 -- sh")
	p.seeInTerminal("try pressing enter")
	p.press("until wget -qO- web | grep '<title>'; do sleep 1; done\r")
	p.seeInTerminal("<title>Welcome to nginx!</title>")
	p.press("exit\r")
	p.seeInTerminal(`pod "client" deleted`)

	p.run(`k apply -f - <<<'{"apiVersion": "networking.k8s.io/v1", "kind": "NetworkPolicy", "metadata": {"name": "deny"}, "spec": {"podSelector": {}}}'`)
	p.run("k run -i --rm again --restart=Never --image=busybox:1.36 -- wget -qO- -T 2 web")
	p.seeInTerminal("wget: download timed out")
	p.screenshot("real-containers")

	p.run("clear; ssh control-plane mv /etc/kubernetes/manifests/kube-apiserver.yaml /root")
	p.see("#map-outage", "The API server is down. The map shows what it last said.")
	p.run("k get nodes")
	p.seeInTerminal("was refused")
	p.audit("api-down")
	p.run("ssh control-plane mv /root/kube-apiserver.yaml /etc/kubernetes/manifests; until k run later --image=nginx:1.27; do sleep 1; done")
	p.see(chip("later"), "later")
	p.until(`document.querySelector("#map-outage").textContent === ""`)
}

func TestThePageSaysWhyContainersAreSimulated(t *testing.T) {
	t.Parallel()
	_, p := openLab(t, "--classroom", "--lab-processes", "300")
	p.visit("/about")
	p.see("main", "The containers are simulated")
	p.see("main", "a lab may run only 300 processes and threads. Give --lab-processes at least 512.")
	p.audit("about-simulated")
}
