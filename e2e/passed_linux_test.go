package e2e

import (
	"database/sql"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/ckalab/ckalab/internal/lab/labtest"
)

// fillDisk makes the server's next write to its database fail, until makeRoom. It limits the size
// of the server's files to that of the database's log, which it first makes the largest of them.
func (s *server) fillDisk() (makeRoom func()) {
	s.t.Helper()
	path := filepath.Join(s.Data, "ckalab.db")
	db, err := sql.Open("sqlite", path+"?_pragma=busy_timeout(10000)")
	must(s.t, err)
	_, err = db.ExecContext(s.t.Context(), `CREATE TABLE padding AS SELECT zeroblob(2000000); DROP TABLE padding`)
	must(s.t, err)
	must(s.t, db.Close())
	log, err := os.Stat(path + "-wal")
	must(s.t, err)
	var usual unix.Rlimit
	must(s.t, unix.Prlimit(s.process.Process.Pid, unix.RLIMIT_FSIZE, nil, &usual))
	must(s.t, unix.Prlimit(s.process.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: uint64(log.Size()), Max: usual.Max}, nil))
	return func() { must(s.t, unix.Prlimit(s.process.Process.Pid, unix.RLIMIT_FSIZE, &usual, nil)) }
}

func TestAPassIsKeptAndBelongsToItsCluster(t *testing.T) {
	labtest.Slow(t)
	t.Parallel()
	// The teacher has a lab too, so one browser sees both sides.
	s, p := openLab(t, "--classroom", "--runner", "process", "--trust-learners")
	p.visit(exercise)
	lab := p.awaitLab()
	p.run(strings.Replace(wrongAnswer, "NoExecute", "NoSchedule", 1))
	status := func(path string) int { return evaluate[int](p, js(`fetch(%s).then((reply) => reply.status)`, path)) }
	const inProgress = `document.querySelector("#workspace").dataset.inProgress === "true"`

	p.step("a pass on a full disk is reported, and saved once there is room", func(t *testing.T, p *page) {
		makeRoom := s.fillDisk()
		p.click("#check")
		p.see("section.result header", "Passed")
		p.see("#lab-notice", "not being saved")
		if health, probe := status("/healthz"), status("/healthz?exclude=storage"); health != 503 || probe != 200 {
			t.Errorf("/healthz answers %d, and to a probe %d", health, probe)
		}
		p.screenshot("unsaved")
		p.visit("/teacher")
		p.see("#unsaved", "lack 1 attempt")
		p.screenshot("unsaved-teacher")
		p.visit(exercise)
		p.see("section.result header", "Passed")
		p.see("#lab-notice", "not being saved")

		makeRoom()
		p.gone("#lab-notice .notice")
		link, err := url.Parse(s.URL)
		must(t, err)
		metrics := evaluate[string](p, js(`fetch(%s).then((reply) => reply.text())`, "/metrics?"+link.RawQuery))
		if !strings.Contains(metrics, `ckalab_attempts{outcome="passed"} 1`) || status("/healthz") != 200 {
			t.Errorf("with room again, /healthz answers %d, and the metrics are\n%s", status("/healthz"), metrics)
		}
	})

	p.step("looking at a passed exercise is not work in progress, and changing it is", func(t *testing.T, p *page) {
		p.awaitLab()
		p.run("ckalab grade")
		p.until(`!(` + inProgress + `)`)
		p.run("kubectl get pods -A; kubectl auth can-i get pods; kubectl create configmap tried --dry-run=server")
		p.visit(exercise)
		p.awaitLab()
		if evaluate[bool](p, inProgress) {
			t.Error("looking made it work in progress")
		}
		p.run("kubectl create configmap more")
		p.until(inProgress)
	})

	p.step("a new cluster or variant does not open under the old result", func(_ *testing.T, p *page) {
		p.run("ckalab grade")
		p.see("section.result header", "Passed")
		p.click("#reset")
		p.answer("Reset the lab?", "yes")
		lab = p.awaitNewLab(lab)
		p.gone("section.result")
		p.click("#check")
		p.see("section.result header", "Not passed")
		p.click("#variant")
		p.see("#task", "encoder")
		p.awaitNewLab(lab)
		p.gone("section.result")
		p.see("#attempts summary", "Earlier attempts")
	})

	p.step("the page says which file was set aside, until that is dismissed", func(t *testing.T, p *page) {
		const answer = "node.txt"
		must(t, os.WriteFile(s.home(answer), []byte("mine"), 0o600))
		p.visit("/exercises/first-look")
		p.see("#set-aside", "~/"+answer+" is now ~/"+answer+".old1")
		s.awaitFile(answer+".old1", "mine")
		p.awaitLab()
		p.audit("set-aside")
		p.click("#set-aside button")
		p.gone("#set-aside .notice")
		s.awaitFile(".ckalab-set-aside", "")
	})
}
