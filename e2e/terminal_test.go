package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestTheTerminal(t *testing.T) {
	t.Parallel()
	s, p := openLab(t)
	p.visit("/lessons/taints-and-tolerations")
	lab := p.awaitLab()

	p.step("typed keys reach kubectl", func(_ *testing.T, p *page) {
		p.click(".terminal-panel")
		p.press("k get nodes" + kb.Enter)
		p.seeInTerminal("worker-2")
	})

	p.step("vi edits a file", func(_ *testing.T, p *page) {
		p.start("vi note.txt")
		p.until(shell(`shell.fullScreen`))
		p.press("iwritten in vi" + kb.Escape + ":wq" + kb.Enter)
		s.awaitFile("note.txt", "written in vi\n")
	})

	p.step("the shell follows the window's size", func(_ *testing.T, p *page) {
		before := evaluate[int](p, shell(`shell.terminal.cols`))
		p.do(chromedp.EmulateViewport(1600, 900))
		p.until(shell(js(`shell.terminal.cols > %v`, before)))
		p.run(`echo "size $(stty size)"`)
		p.seeInTerminal(evaluate[string](p, shell("`size ${shell.terminal.rows} ${shell.terminal.cols}`")))
		p.do(chromedp.EmulateViewport(1280, 720))
		p.until(shell(js(`shell.terminal.cols === %v`, before)))
	})

	p.step("Ctrl+C stops a flood", func(_ *testing.T, p *page) {
		p.start("yes $((40+2))-flood")
		p.until(shell(`shell.terminal.buffer.active.length > 5000`))
		p.press("c", chromedp.ModifierCtrl)
		p.run(`clear; echo "status $((6*7))"`)
		p.seeInTerminal("status 42")
	})

	p.step("a paste of 100 kB arrives whole", func(_ *testing.T, p *page) {
		var text strings.Builder
		for line := 0; text.Len() < 100_000; line++ {
			fmt.Fprintf(&text, "%05d: a naïve line with “quotes”, a\ttab and $HOME in it\n", line)
		}
		p.start(`echo "reading $((1+1))"; cat > pasted.txt`)
		p.seeInTerminal("reading 2")
		p.paste(text.String())
		p.press("d", chromedp.ModifierCtrl)
		s.awaitFile("pasted.txt", text.String())
	})

	p.step("a reload keeps the shell and its scrollback", func(t *testing.T, p *page) {
		// The query of the terminal's kind stays in the scrollback. A second answer would be typed at the prompt.
		p.run(`kept=$((20+3)); echo "before-$kept"; read -rs -d c -p $'\e[c' reply; seq 200`)
		p.do(chromedp.Reload())
		p.awaitLab()
		p.seeInTerminal("before-23")
		p.run(`echo "after-$kept"`)
		if text := p.seeInTerminal("\nafter-23"); strings.Contains(text, "1;2c") {
			t.Errorf("the terminal answered an old query:\n%s", text[len(text)-500:])
		}
	})

	p.step("the keyboard can leave it and come back", func(_ *testing.T, p *page) {
		p.click(".terminal-panel")
		p.press(kb.Tab, chromedp.ModifierShift)
		p.focusIsIn("#terminals .tab-bar")
		for _, pane := range []string{"#reading", "#tools", ".terminal-panel", "#reading"} {
			p.press(kb.F6)
			p.focusIsIn(pane)
		}
	})

	p.step("each tab is a shell of its own", func(_ *testing.T, p *page) {
		p.click("#terminal-add")
		p.see(`#terminal-tabs [aria-selected="true"]`, "Terminal 2")
		p.run(`echo "second-[$kept]"`)
		p.seeInTerminal("second-[]")
		p.do(chromedp.Reload())
		p.awaitLab()
		p.seeInTerminal("second-[]")
		p.click("#terminal-tab-2")
		p.start("sleep 600")
		p.until(shell(`!shell.atPrompt`))
		p.click("#terminal-close")
		p.answer("Close terminal 2?", "yes")
		p.gone("#terminal-tab-2")
		p.seeInTerminal("after-23")
	})

	p.step("exit gives a new shell", func(_ *testing.T, p *page) {
		p.start("exit")
		await(p, "an empty terminal", terminalText, func(text string) bool { return !strings.Contains(text, "after-23") })
		p.run(`echo "new-[$kept]"`)
		p.seeInTerminal("new-[]")
	})

	p.step("Reset asks, then gives a new cluster and keeps the files", func(t *testing.T, p *page) {
		p.run("kubectl create namespace doomed")
		p.click("#reset")
		p.answer("Reset the lab?", "")
		if p.awaitLab() != lab {
			t.Fatal("Cancel reset the lab")
		}
		p.click("#reset")
		p.answer("Reset the lab?", "yes")
		p.awaitNewLab(lab)
		p.run("cat note.txt; kubectl get namespace doomed")
		p.seeInTerminal("written in vi\nError from server (NotFound)")
	})
}
