package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/ckalab/ckalab/internal/course"
	"github.com/ckalab/ckalab/internal/lab/labtest"
)

// withTheAPIUp keeps an exam from drawing a task whose API server is broken, or whose lab is slow to start.
const withTheAPIUp = "--containers=simulated"

func TestAMockExam(t *testing.T) {
	s, p := openLab(t, withTheAPIUp)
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
	p.see("#title", "Task 2 of 3")
	p.click("#exam-hand-in")
	p.answer("Hand in your exam?", "yes")
	p.see("#exam-result", "Not passed")
	p.see("#exam-revisit", "points lost")
	p.click("#exam-checks summary")
	p.audit("exam-report")
}

func TestAnUntimedDrillOfOneDomainLeadsToPractice(t *testing.T) {
	labtest.Slow(t)
	labtest.RealSpec(t, "")
	_, p := openLab(t)
	p.screenshot("course-by-domain")
	p.click("#mock-exam")
	p.see("#drill", "A drill")
	evaluate[string](p, `document.querySelector('[name="drill"]').value = "storage"`)
	p.click(`#drill-form [name="untimed"]`)
	p.screenshot("drill-lobby")
	p.click("#drill-start")
	p.see("#title", "Task 1 of 5")
	p.awaitLab()
	p.see("#lab-status", "Untimed")
	p.until(`document.querySelector("#exam-clock").hidden`)

	p.start("ssh control-plane")
	p.seeInTerminal("root@control-plane")
	p.press("kubectl get storagecl\t")
	p.seeInTerminal("kubectl get storageclasses")
	p.screenshot("drill-task")

	p.click("#exam-hand-in")
	p.answer("Hand in your exam?", "yes")
	p.see("#exam-result", "untimed")
	p.click("#exam-checks summary")
	p.screenshot("drill-report")
	p.click("#exam-checks footer a")
	p.see("#lab-actions", "Reset")
	loaded, err := course.Load("")
	must(t, err)
	title := p.see("#title", "")
	if !slices.ContainsFunc(loaded.ExercisesIn("storage"), func(e *course.Exercise) bool { return e.Title == title }) {
		t.Errorf("a drill on storage had the task %q", title)
	}
}

// It solves each task with its worked solution, and logs the most memory that the server and its labs held.
func TestSittingAWholeMockExam(t *testing.T) {
	labtest.Slow(t)
	labtest.RealSpec(t, "")
	loaded, err := course.Load("")
	must(t, err)
	s, p := openLab(t)
	p.click("#mock-exam")
	p.click("#exam-start")
	most := 0
	for number := 1; number <= 16; number++ {
		p.see("#title", fmt.Sprintf("Task %d of 16", number))
		p.awaitLab()
		p.run("clear; ckalab hint; ckalab task >task; cp task " + filepath.Join(s.Data, "task"))
		p.seeInTerminal("this is an exam")
		task, err := os.ReadFile(filepath.Join(s.Data, "task"))
		must(t, err)
		exercise := variantWith(t, loaded, string(task))
		if page := evaluate[string](p, "document.documentElement.outerHTML"); strings.Contains(page+string(task), exercise.Title) {
			t.Errorf("task %d shows its title, %q", number, exercise.Title)
		}
		solution := filepath.Join(s.Data, "solution")
		must(t, os.WriteFile(solution, []byte(exercise.RightAnswers()[0].Run), 0o600))
		p.run("bash -e " + solution)
		most = max(most, memoryOf(append(s.descendants(), s.process.Process.Pid)))
		t.Logf("task %d is %s, and the most memory so far is %d MiB", number, exercise.ID, most)
		if number < 16 {
			p.click("#exam-next")
		}
	}
	p.screenshot("whole-exam-task")
	p.click("#exam-hand-in")
	p.answer("Hand in your exam?", "yes")
	p.see("#exam-result", "Passed")
	p.screenshot("whole-exam-report")
	p.see("#exam-result .percent", "100 %")
	p.see("#exam-checks .spent", "target")
	p.visit("/readiness")
	p.see("table", "Passed")
}

func variantWith(t *testing.T, loaded *course.Course, task string) *course.Exercise {
	for _, exercise := range loaded.Exercises {
		for n := range exercise.Variants() {
			if variant, _ := exercise.Variant(n); strings.Contains(task, strings.TrimSpace(variant.Task)) {
				return variant
			}
		}
	}
	t.Fatalf("no exercise has the task %q", task)
	return nil
}

// memoryOf is the private memory that processes have written to, in MiB.
func memoryOf(pids []int) (total int) {
	for _, pid := range pids {
		rollup, _ := os.ReadFile(fmt.Sprintf("/proc/%d/smaps_rollup", pid)) // it may have ended
		_, rest, _ := strings.Cut(string(rollup), "Private_Dirty:")
		kib := 0
		_, _ = fmt.Sscan(rest, &kib)
		total += kib
	}
	return total >> 10
}
