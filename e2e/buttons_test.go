package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/ckalab/ckalab/internal/lab/labtest"
)

const (
	recording = "---\ntitle: Recording\nsummary: Blocks that leave a record.\npart: Tests\norder: 9000\nminutes: 1\n---\n\n" +
		"```sh run\necho ran >> record.txt\n```\n\n```sh run\nmkdir -p work; cd work\n```\n\n```sh run\necho inside > here.txt\n```\n\n" +
		"::: demo blocked-vs-allowed\n"
	recordingPath = "/lessons/recording"
)

// typeDraft types into a new file in the editor, and does not save it.
func (p *page) typeDraft(name, text string) {
	p.t.Helper()
	p.click("#tool-tab-editor")
	p.click("#tool-editor[data-loaded] #editor-new")
	p.focusIsIn("#editor-name input")
	p.press(name + kb.Enter)
	p.focusIsIn(".cm-content")
	p.press(text)
	p.see("#editor-state", "Not saved")
}

func TestButtonsDoWhatTheySayWhateverTheLearnerDidBefore(t *testing.T) {
	labtest.Slow(t)
	t.Parallel()
	content := t.TempDir()
	must(t, os.Mkdir(filepath.Join(content, "lessons"), 0o700))
	must(t, os.WriteFile(filepath.Join(content, "lessons", "recording.md"), []byte(recording), 0o600))
	s, p := openLab(t, "--content", content, withTheAPIUp)
	p.visit(recordingPath)
	p.awaitLab()
	const record = `[data-kind="run"] .act`

	p.step("Run goes back to the home directory, unless the lesson left it", func(_ *testing.T, p *page) {
		p.run("mkdir elsewhere; cd elsewhere")
		p.click(record)
		s.awaitFile("record.txt", "ran\n")
		p.click(`[data-kind="run"] + [data-kind="run"] .act`)
		p.seeInTerminal("~/work")
		p.click(`[data-kind="run"] + [data-kind="run"] + [data-kind="run"] .act`)
		s.awaitFile("work/here.txt", "inside\n")
	})

	p.step("a double click runs once", func(_ *testing.T, p *page) {
		p.run("cd; rm -f record.txt")
		p.centre(record)
		evaluate[bool](p, js(`{ const run = document.querySelector(%s); run.click(); run.click(); true }`, record))
		p.centre(record) // it takes clicks again
		p.run("echo end >> record.txt")
		s.awaitFile("record.txt", "ran\nend\n")
	})

	p.step("Run leaves an open heredoc alone", func(_ *testing.T, p *page) {
		p.run("cd; rm -f record.txt")
		p.run("cat > mine.txt <<EOF")
		p.click(record)
		s.awaitFile("record.txt", "ran\n")
		p.click("#terminal-tab-1")
		p.run("mine")
		p.run("EOF")
		s.awaitFile("mine.txt", "mine\n")
	})

	p.step("a demo that could not start says so", func(_ *testing.T, p *page) {
		p.run("kubectl cordon worker-1 worker-2")
		p.click(".demo .play")
		p.answer("Play the demo on this cluster?", "here")
		p.seeInTerminal("cannot start")
		p.see(".demo-status", "could not start")
	})

	p.step("a lab that dies says so in plain words", func(t *testing.T, p *page) {
		must(t, syscall.Kill(s.descendants()[0], syscall.SIGKILL))
		if cause := p.see("#lab-gate .cause", "stopped"); strings.Contains(cause, "EOF") || strings.Contains(cause, "failed to") {
			t.Errorf("the cause is %q", cause)
		}
		p.click("#retry")
		p.awaitLab()
	})

	p.step("a draft outlives its tab, until it is saved", func(_ *testing.T, p *page) {
		p.typeDraft("draft.txt", "not saved")
		p.click(".brand")
		p.see(`.meter[data-kind="lesson"]`, "of")
		other := p.anotherTab()
		other.visit(recordingPath)
		other.see(".cm-content", "not saved")
		other.awaitLab()
		other.click("#editor-save")
		s.awaitFile("draft.txt", "not saved")
		other.until(`!JSON.stringify(localStorage).includes("not saved")`)
	})

	p.step("an idle tab does not write its older draft over another's", func(_ *testing.T, p *page) {
		p.visit(recordingPath)
		p.typeDraft("shared.txt", "one")
		other := p.anotherTab()
		other.visit(recordingPath)
		typeMore := func(text string) {
			other.toFront()
			other.click(".cm-content")
			other.press(kb.End + text)
			other.until(js(`JSON.stringify(localStorage).includes(%s)`, text))
			p.toFront()
		}
		typeMore(" two")
		p.see(".cm-content", "one two")
		p.click(".brand")
		p.see(`.meter[data-kind="lesson"]`, "of")
		typeMore(" three")
		p.until(`JSON.stringify(localStorage).includes("three")`)
		p.visit(recordingPath)
		p.see(".cm-content", "one two three")
		p.awaitLab()
		p.click("#editor-save")
		s.awaitFile("shared.txt", "one two three")
	})

	p.step("Hand in asks about a draft", func(_ *testing.T, p *page) {
		p.visit("/")
		p.click("#mock-exam")
		p.see("h1", "Mock exam")
		p.until(pageIsLoaded)
		evaluate[bool](p, `document.querySelector('[name="tasks"]').select(), true`)
		p.press("2" + kb.Enter)
		p.awaitLab()
		p.typeDraft("answer.txt", "my answer")
		p.click("#exam-next")
		p.answer("Save answer.txt?", "")
		p.click("#exam-hand-in")
		p.see("dialog.question h2", "Save answer.txt?")
		p.click(`dialog.question button[value="save"]`)
		p.answer("Hand in your exam?", "")
		p.see("#editor-state", "Saved")
		p.run("cat answer.txt")
		p.seeInTerminal("my answer")
	})
}
