package e2e

import (
	"path/filepath"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/ckalab/ckalab/internal/lab/labtest"
)

// anotherTab opens a tab of the same browser, which shares its cookies and its localStorage.
func (p *page) anotherTab() *page {
	p.t.Helper()
	ctx, closeTab := chromedp.NewContext(p.ctx)
	p.t.Cleanup(closeTab)
	must(p.t, chromedp.Do(ctx, chromedp.EmulateViewport(1280, 720)))
	return &page{t: p.t, ctx: ctx, base: p.base}
}

func (p *page) toFront() {
	p.t.Helper()
	_, err := chromedp.Call(p.ctx, cdppage.BringToFront, cdp.Empty{})
	must(p.t, err)
}

func TestTwoPeopleShareABrowser(t *testing.T) {
	labtest.Slow(t)
	t.Parallel()
	s, teacher := openLab(t, "--classroom", "--runner", "process", "--trust-learners")
	teacher.click(`.teacher-tabs [href="/teacher/access"]`)
	code := teacher.see("#class-code", "-")
	teacher.click("#roster-text")
	teacher.press("name;email\rZoë Müller;zoe@example.org\rGrace Hopper;grace@example.org\t\r")
	teacher.click(`[aria-label="Link: Grace Hopper"]`)
	teacher.focusIsIn("dialog input")
	gracesLink := evaluate[string](teacher, `document.activeElement.value`)[len(s.Base):]
	teacher.press("\r")

	zoe := newPage(t)
	zoe.base = s.Base
	zoe.visit("/join")
	zoe.focusIsIn("#code")
	zoe.press(code + "\tZoe Muller\r")
	zoe.see("#problem", "very like yours")
	zoe.audit("join-near-match")
	zoe.click("#different")
	zoe.click("#join")
	zoe.click("#continue")
	zoe.awaitLab()
	zoe.run("echo hers > notes.txt")
	evaluate[bool](zoe, `import("/static/js/drafts.js").then(({keepDraft}) => keepDraft({base: {path: "pod.yaml", text: ""}, draft: "hers"}))`)

	teacher.see("#members", "May be the same person as Zoë Müller")
	teacher.click(`[aria-label="Merge: Zoe Muller"]`)
	teacher.see("dialog", "cannot be undone")
	teacher.audit("merge")
	teacher.click("dialog .primary")
	teacher.see("#merge-result", "Zoë Müller now has all the work of Zoe Muller")
	teacher.gone(`[aria-label="Merge: Zoe Muller"]`)
	teacher.screenshot("merged")
	zoe.see("#lab-gate", "merged your two accounts")
	zoe.screenshot("merged-learner")
	zoe.do(chromedp.Reload())
	zoe.see("#account", "Zoë Müller")
	zoe.awaitLab()
	zoe.run("sed s/hers/still-there/ notes.txt")
	zoe.seeInTerminal("still-there")
	evaluate[bool](zoe, `sessionStorage.setItem("unsaved", "hers"); true`)
	zoe.click("#sign-out")
	zoe.see("dialog[open]", "One file has unsaved text")
	zoe.press(kb.Escape)

	grace := zoe.anotherTab()
	grace.visit(gracesLink)
	grace.see("#replaces", "Zoë Müller")
	grace.see("#replaces", "One file has unsaved text")
	grace.audit("replace-sign-in")
	grace.click("#accept-link")
	grace.click("#continue")
	grace.awaitLab()

	zoe.until(shell(`!shell.live`))
	for _, act := range []string{
		`request("PUT", "/lab/file?path=planted", {}).then(() => false, (error) => error.status === 401)`,
		`new Promise((done) => Object.assign(openSocket("/lab/shells/1"), {onopen: () => done(false), onerror: () => done(true)}))`,
		`fetch(signed("/lab/events")).then(({status}) => status === 401)`,
	} {
		if !evaluate[bool](zoe, `import("/static/js/api.js").then(({request, openSocket, signed}) => `+act+`)`) {
			t.Errorf("the old tab was not refused: %s", act)
		}
	}
	if planted, err := filepath.Glob(filepath.Join(s.Data, "learners", "*", "home", "planted")); err != nil || len(planted) > 0 {
		t.Errorf("the old tab saved %v (%v)", planted, err)
	}
	zoe.toFront()
	zoe.see("body", "this browser has a newer sign-in")
	zoe.screenshot("old-tab")
	zoe.do(chromedp.Reload())
	zoe.see("#account", "Grace Hopper")
	zoe.until(`sessionStorage.getItem("unsaved") === null && !Object.values(localStorage).join().includes("hers")`)
}
