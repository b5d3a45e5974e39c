package e2e

import (
	"os"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const (
	workbench = "/lessons/workbench"
	settings  = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: settings\n"
)

// openWorkbench opens a teacher's lesson that has one of each kind of block.
func openWorkbench(t *testing.T) (*server, *page) {
	t.Helper()
	s, p := openLab(t, "--content", "testdata/content")
	p.visit(workbench)
	return s, p
}

func TestALessonAndThePagesAroundIt(t *testing.T) {
	t.Parallel()
	s, p := openWorkbench(t)
	const runButton, writeButton = `[data-kind="run"] .act`, `[data-kind="file"] .act`

	p.step("a command that is clicked at once runs when the lab is ready", func(_ *testing.T, p *page) {
		p.see("h1", "A <b>workbench</b> & more")
		p.click(runButton)
		p.seeInTerminal("ran 42")
	})

	p.step("a command is not joined to a half-typed line", func(_ *testing.T, p *page) {
		p.run("clear")
		p.press("touch half")
		p.click(runButton)
		p.seeInTerminal("\nran 42")
	})

	p.step("a command is not typed into vi", func(_ *testing.T, p *page) {
		p.start("vi")
		p.until(shell(`shell.fullScreen`))
		p.click(runButton)
		p.see(`#terminal-tabs [aria-selected="true"]`, "Terminal 2")
		p.seeInTerminal("ran 42")
	})

	p.step("a file is written, and a changed one only with consent", func(t *testing.T, p *page) {
		p.click(writeButton)
		s.awaitFile("notes/settings.yaml", settings)
		must(t, os.WriteFile(s.home("notes/settings.yaml"), []byte("mine\n"), 0o600))
		p.click(writeButton)
		p.see("dialog.question", "Replace notes/settings.yaml?")
		p.audit("question")
		p.answer("Replace", "")
		s.awaitFile("notes/settings.yaml", "mine\n")
		p.click(writeButton)
		p.answer("Replace", "yes")
		s.awaitFile("notes/settings.yaml", settings)
	})

	p.step("a prediction comes before its answer", func(_ *testing.T, p *page) {
		p.gone(".reveal")
		p.click(`[data-correct="false"] .choice`)
		p.see(".predict .verdict", "Not quite")
		p.see(`[data-correct="true"]`, "Right answer")
		p.click(".reveal .act")
		p.seeInTerminal("it exited with 1")
		p.audit("lesson")
	})

	p.step("a demo asks before it joins the learner's work", func(_ *testing.T, p *page) {
		p.click(".demo .play")
		p.answer("Play the demo on this cluster?", "")
		p.gone(".demo .next")
	})

	p.step("the theme follows the system until it is chosen", func(_ *testing.T, p *page) {
		const isDark = `getComputedStyle(document.body).backgroundColor.match(/\d+/)[0] < 128`
		p.until(`!(` + isDark + `)`)
		p.click("#theme")
		p.do(chromedp.Reload())
		p.until(isDark)
		p.click("#theme")
		p.until(`!(` + isDark + `)`)
		p.prefer("dark")
		p.until(isDark)
	})

	p.step("search works from the keyboard", func(_ *testing.T, p *page) {
		p.visit("/about")
		p.see("main", "Kubernetes is real")
		p.audit("about")
		p.press("/xylophone")
		p.see("#search-popup", "A <b>workbench</b> & more")
		p.until(`document.querySelectorAll("#search-popup a").length === 1`)
		p.audit("search")
		p.press(kb.Tab + kb.Enter)
		p.see("h1", "workbench")
	})

	p.step("a wrong address suggests the right one", func(_ *testing.T, p *page) {
		p.visit("/lessons/taints-and-toleration")
		p.see("h1", "That page is not here")
		p.audit("not-found")
		p.click(`.hits a[href="/lessons/taints-and-tolerations"]`)
		p.see("h1", "Taints and tolerations")
		p.audit("built-in-lesson")
	})
}
