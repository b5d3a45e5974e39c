package e2e

import (
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/ckalab/ckalab/internal/lab/labtest"
	"github.com/ckalab/ckalab/internal/store"
)

// fitsAPhone fails if, at 390 px, the page scrolls sideways or anything in its top bar is cut off or covered.
func (p *page) fitsAPhone(name string) {
	p.t.Helper()
	p.until(pageIsLoaded)
	p.do(chromedp.EmulateViewport(390, 844))
	defer p.do(chromedp.EmulateViewport(1280, 720))
	p.until(`innerWidth === 390`)
	p.screenshot("phone-" + name)
	for _, fault := range evaluate[[]string](p, `[
		...document.documentElement.scrollWidth > 390 ? ["the page scrolls sideways"] : [],
		...[...document.querySelectorAll(".top-bar :is(a:not(.skip), button, input, .status), #exam-clock")].filter((e) => {
			const box = e.getBoundingClientRect(), y = box.y + box.height / 2;
			return e.checkVisibility() && [box.left + 3, box.right - 3].some((x) => !e.contains(document.elementFromPoint(x, y)));
		}).map((e) => "this is cut off or covered: " + e.outerHTML.slice(0, 80)),
	]`) {
		p.t.Errorf("%s: %s", name, fault)
	}
}

// awaitLive waits until a teacher's page follows the server.
func (p *page) awaitLive() {
	p.t.Helper()
	p.until(`"connected" in document.querySelector("#live").dataset`)
}

// retype replaces what a field holds.
func (p *page) retype(selector, text string) {
	p.t.Helper()
	p.click(selector)
	evaluate[bool](p, `document.activeElement.select(), true`)
	p.press(text)
}

func TestATeacherRunsAnExam(t *testing.T) {
	labtest.Slow(t)
	s, teacher := openLab(t, "--classroom", "--runner", "process", "--trust-learners", withTheAPIUp)
	id, token := fillClass(t, s, "Ada Lovelace")
	db, err := store.Open(t.Context(), filepath.Join(s.Data, "ckalab.db"))
	must(t, err)
	defer func() { must(t, db.Close()) }()
	learner := newPage(t)
	learner.base = s.Base
	learner.visit("/?token=" + token)
	learner.click("#accept-link")
	learner.see("#account", "Ada Lovelace")
	const adas, exam = `[aria-label="Extra minutes for Ada Lovelace"]`, "/teacher/exams/1"
	// A step that fails does not end the test.
	step := func(what string, run func(t *testing.T, teacher, learner *page)) {
		t.Run(what, func(t *testing.T) {
			run(t, &page{t: t, ctx: teacher.ctx, base: s.Base}, &page{t: t, ctx: learner.ctx, base: s.Base})
		})
	}

	step("a form that has been accepted is not sent again", func(t *testing.T, teacher, learner *page) {
		teacher.visit("/teacher/exams")
		teacher.retype(`[name="tasks"]`, "2")
		// The second click comes between the answer and the next page.
		evaluate[bool](teacher, `{
			document.addEventListener("htmx:beforeSend", () => sessionStorage.sent = Number(sessionStorage.sent ?? 0) + 1);
			document.addEventListener("htmx:afterRequest", () => setTimeout(() => document.querySelector("#exam-set").click()), {once: true});
			true
		}`)
		teacher.click("#exam-set")
		teacher.see("h1", "Class exam")
		learner.see("#set-exams", "Class exam") // on a course page that was already open
		if sent := evaluate[string](teacher, `sessionStorage.sent`); sent != "1" {
			t.Errorf("the form was sent %s times", sent)
		}
	})

	step("Save keeps the extra time typed in every row", func(t *testing.T, teacher, _ *page) {
		teacher.visit(exam)
		teacher.retype(`[aria-label="Extra minutes for Learner 1"]`, "20")
		teacher.retype(adas, "15"+kb.Enter)
		teacher.until(js(`document.querySelector(%s).defaultValue === "15"`, adas))
		exams, err := db.ClassExams(t.Context())
		must(t, err)
		if extra := exams[len(exams)-1].Extra; len(extra) != 2 || extra[id] != 15 {
			t.Errorf("the extra times are %v", extra)
		}
		teacher.retype(`[aria-label="Extra minutes for Learner 2"]`, "7")
	})

	step("the exam's page follows a sitting, and a lesson's window stays out of it", func(t *testing.T, teacher, learner *page) {
		learner.visit("/lessons/taints-and-tolerations")
		learner.awaitLab()
		learner.fitsAPhone("lesson")
		// The learner starts the exam in another window.
		evaluate[bool](learner, `import("/static/js/api.js").then(({request}) => request("POST", "/exam/class/1")).then(() => true)`)
		learner.see("#lab-gate", "You are in an exam")
		teacher.see("#learner-"+id, "Task 1")
		teacher.gone("#learner-" + id + " .pill")
		learner.until(shell(`!shell.live`))
		learner.screenshot("lesson-in-exam")
		if typed := evaluate[string](teacher, `document.activeElement.value`); typed != "7" {
			t.Errorf("what the teacher was typing became %q", typed)
		}
		teacher.audit("teacher-exam")
		learner.click("#lab-gate a")
		learner.see("#exam-clock", ":")
	})

	step("the clock can be read on a phone", func(_ *testing.T, teacher, learner *page) {
		learner.awaitLab()
		learner.run("touch in-the-exam")
		learner.fitsAPhone("exam-task")
		teacher.fitsAPhone("exam")
	})

	step("after a revoke no page claims a watch, or a stopped clock", func(_ *testing.T, teacher, learner *page) {
		teacher.visit("/teacher/learners/" + id + "/watch")
		learner.click("#allow-watch")
		learner.see("#watched", "is watching")
		learner.fitsAPhone("exam-watched")
		teacher.fitsAPhone("watch")
		evaluate[bool](teacher, js(`import("/static/js/api.js").then(({request}) => request("POST", %s)).then(() => true)`,
			"/teacher/access/learners/"+id+"/revoke"))
		learner.see("#lab-gate", "does not stop an exam's clock")
		learner.gone("#watched")
		teacher.see("#watch-state", "no longer signed in")

		teacher.visit(exam)
		teacher.click("#learner-" + id + " [hx-confirm]")
		teacher.answer("End the exam of Ada Lovelace", "yes")
		teacher.see("#learner-"+id, "Report")
	})

	step("every page fits a phone", func(t *testing.T, teacher, _ *page) {
		must(t, db.SaveAssignment(t.Context(), store.Assignment{Title: "Week 1: labels and selectors", Exercises: []string{"first-look"}, Due: time.Now().UTC()}))
		members, err := db.Learners(t.Context())
		must(t, err)
		other := "/teacher/learners/" + members[len(members)-1].ID
		for name, path := range map[string]string{
			"class": "/teacher", "learner": other, "attempts": other + "/exercises/first-look", "access": "/teacher/access",
			"assignments": "/teacher/assignments", "assignment": "/teacher/assignments/1", "exams": "/teacher/exams",
			"report": "/teacher/exams/reports/1", "lobby": "/exam", "course": "/",
		} {
			teacher.visit(path)
			teacher.fitsAPhone(name)
		}
	})

	step("the page of a learner who is erased says so", func(t *testing.T, teacher, _ *page) {
		teacher.visit("/teacher/learners/" + id)
		teacher.awaitLive()
		evaluate[bool](teacher, `import("/static/js/api.js").then(({request}) => request("DELETE", location.pathname)).then(() => true)`)
		if notice := teacher.see("#offline", "."); strings.Contains(notice, "lost the server") {
			t.Errorf("the page says %q", notice)
		}
		teacher.gone("#erase")

		members, err := db.Learners(t.Context())
		must(t, err)
		other := "/teacher/learners/" + members[len(members)-1].ID
		teacher.visit(other + "/watch")
		teacher.see("#watch-state", "no page open")
		evaluate[bool](teacher, js(`import("/static/js/api.js").then(({request}) => request("DELETE", %s)).then(() => true)`, other))
		teacher.click("#ask-again")
		teacher.see("#watch-state", "no such learner")
		teacher.gone("#ask-again")
	})
}
