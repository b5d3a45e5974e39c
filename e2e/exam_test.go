package e2e

import (
	"syscall"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func TestAMockExam(t *testing.T) {
	s, p := openLab(t)
	p.click("#mock-exam")
	p.see("h1", "Mock exam")
	p.audit("exam-lobby")
	evaluate[bool](p, `document.querySelector('[name="tasks"]').select(), true`)
	p.press("3" + kb.Enter)

	p.awaitLab()
	p.see("#lab-status", "Clock running")
	p.see("#exam-clock", "1:5")
	p.run("kubectl create namespace mine; ckalab grade")
	p.seeInTerminal("this is an exam")
	p.click("#exam-flag")
	p.see(`#exam-tasks [data-flagged="true"]`, "1")
	p.audit("exam-task")

	s.stop(syscall.SIGKILL)
	p.see("#lab-gate", "you get this time back")
	s.start()
	p.awaitLab()
	p.see("#exam-given-back", "given back")
	p.run("kubectl get namespace mine -o name")
	p.seeInTerminal("namespace/mine")

	evaluate[bool](p, `document.querySelector("#exam-next").focus(), true`)
	p.press(kb.Enter)
	p.see("#reading .eyebrow", "TASK 2 OF 3")
	p.click("#exam-hand-in")
	p.answer("Hand in your exam?", "yes")
	p.see("#exam-result", "Not passed")
	p.see("#exam-revisit", "points lost")
	p.click("#exam-checks summary")
	p.audit("exam-report")
}
