package e2e

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/ckalab/ckalab/grader"
	"github.com/ckalab/ckalab/internal/course"
	"github.com/ckalab/ckalab/internal/store"
)

// watchedText is the screen of the teacher's read-only terminal.
const watchedText = `import("/static/js/watch.js").then(({terminal}) => Array.from({length: terminal.buffer.active.length},
	(_, y) => terminal.buffer.active.getLine(y).translateToString(true)).join("\n"))`

// fillClass enrols one learner, and 29 others who have begun the course. It returns the one's ID
// and the token of their link.
func fillClass(t *testing.T, s *server, name string) (id, token string) {
	t.Helper()
	ctx := t.Context()
	db, err := store.Open(ctx, filepath.Join(s.Data, "ckalab.db"))
	must(t, err)
	defer func() { must(t, db.Close()) }()
	loaded, err := course.Load("")
	must(t, err)
	members := []store.Member{{Name: name, Number: "007"}}
	for n := range 29 {
		members = append(members, store.Member{Name: fmt.Sprint("Learner ", n+1)})
	}
	members, err = db.Enrol(ctx, members...)
	must(t, err)
	random := rand.New(rand.NewPCG(1, 2))
	for _, member := range members[1:] {
		_, err := db.SignIn(ctx, member, time.Now())
		must(t, err)
		for _, exercise := range loaded.Exercises[:2+random.IntN(5)] {
			must(t, db.Of(member.ID).AddAttempt(ctx, attemptFailing(t, exercise, random.IntN(6*len(exercise.Checks)))))
		}
	}
	links, err := db.Links(ctx)
	must(t, err)
	return members[0].ID, links[members[0].ID]
}

// attemptFailing fails the check at an index, if there is one.
func attemptFailing(t *testing.T, exercise *course.Exercise, failing int) store.Attempt {
	t.Helper()
	result := grader.Result{Outcome: grader.Passed}
	for i, check := range exercise.Checks {
		line := grader.CheckResult{ID: string(check.ID), Title: check.Title, Outcome: grader.Passed, Score: check.Points, Max: check.Points}
		if i == failing {
			line.Outcome, line.Score, result.Outcome = grader.NotPassed, 0, grader.NotPassed
		}
		result.Checks, result.Score, result.Max = append(result.Checks, line), result.Score+line.Score, result.Max+line.Max
	}
	encoded, err := json.Marshal(result)
	must(t, err)
	return store.Attempt{Exercise: exercise.ID, Outcome: string(result.Outcome), Score: result.Score, Max: result.Max, Result: encoded, At: time.Now()}
}

func (p *page) liveIn(zone string) {
	p.t.Helper()
	_, err := chromedp.Call(p.ctx, emulation.SetTimezoneOverride, emulation.SetTimezoneOverrideParams{TimezoneID: zone})
	must(p.t, err)
}

// download presses a button, and returns the file that the browser saves under a name like pattern.
func (p *page) download(selector, pattern string) string {
	p.t.Helper()
	dir := p.t.TempDir()
	_, err := chromedp.Call(p.ctx, browser.SetDownloadBehavior,
		browser.SetDownloadBehaviorParams{Behavior: browser.SetDownloadBehaviorBehaviorAllow, DownloadPath: dir})
	must(p.t, err)
	p.click(selector)
	var content []byte
	eventually(p.t, "the browser saves "+pattern, func() bool {
		if saved, _ := filepath.Glob(filepath.Join(dir, pattern)); len(saved) > 0 {
			content, _ = os.ReadFile(saved[0])
		}
		return len(content) > 0
	})
	return string(content)
}

func TestATeacherHelpsALearner(t *testing.T) {
	const name = "=Zoë <i>B</i>"
	s, teacher := openLab(t, "--classroom", "--runner", "process", "--trust-learners")
	id, token := fillClass(t, s, name)
	learner := newPage(t)
	learner.base = s.Base
	teacher.liveIn("Europe/London")
	learner.liveIn("Asia/Kolkata")
	learner.visit("/?token=" + token)
	learner.click("#accept-link")
	learner.see("#account", name)
	step := func(what string, run func(t *testing.T, teacher, learner *page)) {
		teacher.step(what, func(t *testing.T, teacher *page) { run(t, teacher, &page{t: t, ctx: learner.ctx, base: s.Base}) })
	}

	step("the class page follows a failed check, and keeps the focus", func(t *testing.T, teacher, learner *page) {
		teacher.visit("/teacher")
		teacher.click("#class-readiness summary")
		teacher.see(`#class-readiness [data-competency="rollouts"]`, "Rollouts")
		evaluate[bool](teacher, `scrollTo(0, 0), true`)
		teacher.audit("teacher-domains")
		teacher.click(`#grid a[href^="/teacher?domain=workloads"]`)
		teacher.see("#grid-title", "Workloads and scheduling")
		teacher.until(`"connected" in document.querySelector("#live").dataset`)
		evaluate[bool](teacher, `scrollTo(0, 0), true`)
		teacher.click("#troubles .feed")
		teacher.press(kb.Tab + kb.Tab + kb.ArrowDown + kb.ArrowRight + kb.ArrowRight)
		focused := evaluate[string](teacher, `document.activeElement.title`)
		if !strings.HasPrefix(focused, "Learner 1, ") {
			t.Errorf("the arrow keys led to %q", focused)
		}

		learner.visit("/exercises/taint-a-node")
		learner.awaitLab()
		learner.run("kubectl taint node worker-2 env=staging:PreferNoSchedule; kubectl create service clusterip idle --tcp 80 -n shop")
		learner.click("#check")
		learner.see("#results .result header", "Not passed")
		teacher.see("#stuck", "New Pods reach worker-2 only if they tolerate env=staging")
		teacher.see("#learner-"+id, name)
		teacher.see("#learner-"+id, "Running")
		teacher.until(js(`document.activeElement.title === %s`, focused))
		if evaluate[bool](teacher, `document.documentElement.scrollWidth > document.documentElement.clientWidth`) {
			t.Error("the grid makes the whole page scroll sideways")
		}
		teacher.audit("teacher-class")
	})

	step("the teacher reads the evidence", func(_ *testing.T, teacher, _ *page) {
		teacher.click("#stuck a")
		teacher.see(".evidence ins", "taint env=staging:PreferNoSchedule")
		teacher.see(".evidence ul", "Pod shop/web-")
		teacher.see(".evidence .problems", "Its selector app=idle matches no Pod")
		teacher.audit("teacher-attempts")
	})

	step("watching needs consent, shows to the learner, and leaves their shell alone", func(t *testing.T, teacher, learner *page) {
		learner.run("stty size > size; echo marker-$((6*7))")
		teacher.click("#watch")
		learner.see("#watch-request", "May your teacher watch")
		learner.focusIsIn(".terminal-panel")
		learner.screenshot("teacher-asks")
		learner.click("#refuse-watch")
		teacher.see("#watch-state", "said no")
		if seen := evaluate[string](teacher, watchedText); strings.TrimSpace(seen) != "" {
			t.Errorf("without consent, the teacher saw %q", seen)
		}

		teacher.click("#ask-again")
		learner.click("#allow-watch")
		learner.see("#watched", "Your teacher is watching")
		await(teacher, "the earlier output", watchedText, func(seen string) bool { return strings.Contains(seen, "marker-42") })
		teacher.click("#screen")
		teacher.press("echo from the teacher" + kb.Enter)
		learner.run("stty size | cmp - size && echo same-$((6*7))")
		await(teacher, "the same size", watchedText, func(seen string) bool { return strings.Contains(seen, "same-42") })
		if strings.Contains(learner.seeInTerminal("same-42"), "from the teacher") {
			t.Error("the teacher typed into the learner's shell")
		}
		teacher.audit("teacher-watch")
		learner.audit("teacher-watched")

		learner.visit("/")
		learner.click("#end-watch")
		learner.gone("#watched")
		teacher.see("#watch-state", "The learner ended the watch")
	})

	step("an assignment is due at one moment in every zone", func(_ *testing.T, teacher, learner *page) {
		teacher.visit("/teacher/assignments")
		teacher.click(`[name="title"]`)
		teacher.press("Week 1")
		evaluate[string](teacher, `document.querySelector('[name="due"]').value = "2020-07-01T17:00"`)
		teacher.click(`[value="taint-a-node"]`)
		teacher.click(`[value="select-ssd"]`)
		teacher.click("#save-assignment")
		teacher.see("#assignments", "1 Jul 2020, 17:00 BST")
		teacher.audit("teacher-assignments")
		learner.visit("/")
		learner.see("#assignments", "1 Jul 2020, 21:30")
		learner.see("#assignments", "Overdue")
		learner.screenshot("teacher-assigned")
	})

	step("the gradebook downloads", func(t *testing.T, teacher, _ *page) {
		teacher.visit("/teacher")
		if csv := teacher.download("#export-csv", "gradebook-*.csv"); !strings.Contains(csv, "\r\n'"+name+",,'007,0,") {
			t.Errorf("the gradebook is %.2000s", csv)
		}
	})

	step("a reset is confirmed, and the learner is told", func(_ *testing.T, teacher, learner *page) {
		learner.visit("/exercises/taint-a-node")
		before := learner.awaitLab()
		teacher.visit("/teacher/learners/" + id)
		teacher.audit("teacher-learner")
		teacher.click("#reset-lab")
		teacher.answer("Reset the lab of "+name, "yes")
		learner.see("#reset-notice", "Your teacher has reset your lab")
		learner.awaitNewLab(before)
		learner.click("#dismiss-reset")
		learner.gone("#reset-notice")
	})

	step("an erased learner leaves no lab, file or row", func(t *testing.T, teacher, _ *page) {
		if archive := teacher.download("#export-learner", "learner-*.zip"); !strings.Contains(archive, "home/size") || !strings.Contains(archive, "lab/journal.jsonl") {
			t.Error("the export lacks the learner's file or journal")
		}
		teacher.click("#erase")
		teacher.answer("Erase "+name, "yes")
		teacher.see("#class-summary", "29 learners · 0 labs")
		eventually(t, "the lab's processes end", func() bool { return len(s.descendants()) == 0 })
		if _, err := os.Stat(filepath.Join(s.Data, "learners", id)); err == nil {
			t.Error("their directory is still there")
		}
	})
}
