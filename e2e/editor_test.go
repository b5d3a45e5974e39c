package e2e

import (
	"os"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestTheEditorAndThePanes(t *testing.T) {
	t.Parallel()
	s, p := openWorkbench(t)
	p.awaitLab()
	const name = "it's, new.yaml"
	replaceText := func(p *page, text string) {
		p.click(".cm-content .cm-line")
		p.press("a", chromedp.ModifierCtrl)
		p.paste(text)
	}
	newFile := func(p *page, path string) {
		p.click("#tool-editor[data-loaded] #editor-new")
		p.focusIsIn("#editor-name input")
		p.press(path + kb.Enter)
	}

	p.step("a YAML error is marked until it is mended", func(_ *testing.T, p *page) {
		p.click("#tool-tab-editor")
		newFile(p, name)
		replaceText(p, "kind: Pod\nmetadata:\n  name: a\n labels: {}\n")
		p.see("#editor-problem", "Line 4")
		p.see(".cm-lintRange-error", "labels")
		p.audit("editor")
		replaceText(p, settings)
		p.gone(".cm-lintRange-error")
	})

	p.step("Apply saves, and runs kubectl in the terminal", func(_ *testing.T, p *page) {
		p.click("#editor-apply")
		p.seeInTerminal("configmap/settings created")
		s.awaitFile(name, settings)
	})

	p.step("a change in the terminal shows up", func(_ *testing.T, p *page) {
		p.run(`echo "# first" >> it*.yaml`)
		p.see(".cm-content", "# first")
	})

	p.step("and is never overwritten without consent", func(_ *testing.T, p *page) {
		replaceText(p, "mine: 1\n")
		p.run(`echo "theirs: 1" > it*.yaml`)
		p.see("#editor-state", "Changed outside the editor")
		p.click("#editor-save")
		p.answer("has changed", "")
		s.awaitFile(name, "theirs: 1\n")
		p.click("#editor-save")
		p.answer("has changed", "mine")
		s.awaitFile(name, "mine: 1\n")

		replaceText(p, "mine: 2\n")
		p.run(`echo "theirs: 2" > it*.yaml`)
		p.click("#editor-save")
		p.answer("has changed", "theirs")
		p.see(".cm-content", "theirs: 2")
	})

	p.step("unsaved text follows the learner to another lesson", func(_ *testing.T, p *page) {
		replaceText(p, "draft: 1\n")
		p.click(".brand")
		p.click(`a[href="` + workbench + `"]`)
		p.see(".cm-content", "draft: 1")
		p.see("#editor-state", "Not saved")
		p.awaitLab()
	})

	p.step("a file from Windows keeps its mark and its line ends", func(t *testing.T, p *page) {
		const windows = "\ufeffa: 1\r\nb: 2\r\n"
		must(t, os.WriteFile(s.home("windows.yaml"), []byte(windows), 0o600))
		newFile(p, "windows.yaml")
		p.answer("Save "+name+"?", "discard")
		p.see(".cm-content", "b: 2")
		p.focusIsIn(".cm-content")
		p.press(kb.End, chromedp.ModifierCtrl)
		p.press("c: 3")
		p.press("s", chromedp.ModifierCtrl)
		s.awaitFile("windows.yaml", windows+"c: 3")
		p.press(kb.Escape + kb.Tab)
		p.until(`!document.activeElement.closest(".cm-content")`)
	})

	p.step("what it cannot open is refused with the reason", func(t *testing.T, p *page) {
		must(t, os.WriteFile(s.home("binary"), []byte{0xff, 0xfe}, 0o600))
		must(t, os.WriteFile(s.home("huge"), []byte(strings.Repeat("x", 2<<20)), 0o600))
		for path, reason := range map[string]string{"binary": "not UTF-8 text", "huge": "larger than 1 MiB", "../token": "escapes"} {
			newFile(p, path)
			p.see("#toasts", reason)
		}
	})

	p.step("panes resize by key and by mouse, and stay so", func(t *testing.T, p *page) {
		size := func(selector, side string) float64 {
			return evaluate[float64](p, js(`document.querySelector(%s).getBoundingClientRect()[%s]`, selector, side))
		}
		width, height, columns := size("#reading", "width"), size("#tools", "height"), evaluate[int](p, shell(`shell.terminal.cols`))
		p.do(chromedp.Focus(chromedp.CSS("#reading-width")))
		p.press(kb.ArrowRight + kb.ArrowRight)
		p.until(shell(js(`shell.terminal.cols < %v`, columns)))
		at := p.centre("#tools-height")
		p.do(chromedp.DragAndDropXY(at[0], at[1], at[0], at[1]-100))
		p.do(chromedp.Reload())
		p.awaitLab()
		if wider, lower := size("#reading", "width")-width, height-size("#tools", "height"); wider < 90 || lower < 90 || lower > 110 {
			t.Errorf("the text is wider by %.0f px, and the upper pane lower by %.0f px", wider, lower)
		}
		for _, separator := range []string{"#reading-width", "#tools-height"} {
			p.do(chromedp.Focus(chromedp.CSS(separator)))
			p.press(kb.Enter)
		}
	})

	p.step("a small laptop shows all three panes and 80 columns, and a phone needs no sideways scrolling", func(_ *testing.T, p *page) {
		p.until(shell(`shell.terminal.cols >= 80 && shell.terminal.rows >= 12`))
		p.until(`document.documentElement.scrollHeight <= innerHeight && document.documentElement.scrollWidth <= innerWidth`)
		p.do(chromedp.EmulateViewport(400, 800))
		p.until(`innerWidth === 400 && document.documentElement.scrollWidth <= innerWidth`)
		p.screenshot("phone")
	})
}
