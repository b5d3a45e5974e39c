package e2e

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/ckalab/ckalab/internal/lab/labtest"
)

func TestALabThatFailsSaysWhyAndCanBeRetried(t *testing.T) {
	labtest.Slow(t)
	t.Parallel()
	s, p := openLab(t)
	labs := filepath.Join(s.Data, "labs")
	p.visit(exercise)
	p.see(`#lab-gate [aria-current="step"]`, "")
	p.audit("starting")
	p.awaitLab()

	killLab := func(t *testing.T) {
		t.Helper()
		must(t, syscall.Kill(s.descendants()[0], syscall.SIGKILL))
	}

	p.step("one that dies is brought back with its work", func(t *testing.T, p *page) {
		p.run("kubectl create configmap survivor")
		killLab(t)
		p.see("#lab-gate", "The lab stopped")
		p.until(`document.querySelector("#check").ariaDisabled === "true"`)
		p.click("#retry")
		p.awaitLab()
		p.run("kubectl get configmap survivor -o name")
		p.seeInTerminal("configmap/survivor")
	})

	p.step("one that cannot be brought back offers a new cluster", func(t *testing.T, p *page) {
		killLab(t)
		p.see("#lab-gate", "The lab stopped")
		// A file in the place of the directory also makes the next start fail.
		must(t, os.Rename(labs, labs+".old"))
		must(t, os.WriteFile(labs, nil, 0o600))
		p.click("#retry")
		p.see("#lab-gate", "could not be brought back")
		p.click("#fresh")
	})

	p.step("one that does not start names the cause, and Retry starts it", func(t *testing.T, p *page) {
		p.see("#lab-gate", "The lab did not start")
		p.see("#lab-gate .cause", labs)
		p.audit("failed")
		must(t, os.Remove(labs))
		p.click("#retry")
		p.awaitLab()
		p.gone(".result")
	})
}
