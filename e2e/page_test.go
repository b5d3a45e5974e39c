package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// pageIsLoaded holds once the page's scripts have wired it.
const pageIsLoaded = `document.readyState === "complete" && !document.querySelector("#workspace:not([data-loaded])")`

// A page is a tab of Chromium, driven with real mouse and key events. Its methods wait for what
// they need, and end the test if it never comes.
type page struct {
	t    *testing.T
	ctx  context.Context
	base string
}

// step runs a subtest on the same tab, and ends the test if it fails.
func (p *page) step(name string, run func(t *testing.T, p *page)) {
	p.t.Helper()
	if !p.t.Run(name, func(t *testing.T) { run(t, &page{t: t, ctx: p.ctx, base: p.base}) }) {
		p.t.FailNow()
	}
}

func (p *page) do(actions ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	must(p.t, chromedp.Do(ctx, actions...))
}

// js fills each verb of a script with a value, as a JavaScript literal.
func js(script string, values ...any) string {
	for i, value := range values {
		literal, _ := json.Marshal(value)
		values[i] = string(literal)
	}
	return fmt.Sprintf(script, values...)
}

func try[T any](p *page, expression string) (T, error) {
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	return chromedp.Run(ctx, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
}

// evaluate returns the value of an expression, or of its promise.
func evaluate[T any](p *page, expression string) T {
	p.t.Helper()
	value, err := try[T](p, expression)
	must(p.t, err)
	return value
}

// await polls an expression, across navigations, until its value is accepted.
func await[T any](p *page, what, expression string, accept func(T) bool) T {
	p.t.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(50 * time.Millisecond) {
		value, err := try[T](p, expression)
		if err == nil && accept(value) {
			return value
		}
		if time.Now().After(deadline) {
			p.t.Fatalf("gave up waiting for %s; last saw %s (error: %v)", what, lastLines(fmt.Sprint(value)), err)
		}
	}
}

func lastLines(text string) string {
	lines := strings.Split(strings.TrimSpace(text), "\n")
	return strings.Join(lines[max(0, len(lines)-30):], "\n")
}

// until waits for an expression to be true.
func (p *page) until(expression string) {
	p.t.Helper()
	await(p, expression, expression, func(holds bool) bool { return holds })
}

func (p *page) visit(path string) {
	p.t.Helper()
	p.do(chromedp.Navigate(p.base + path))
}

// see waits until the first visible match of a selector holds some text, and returns all its text.
func (p *page) see(selector, text string) string {
	p.t.Helper()
	return await(p, fmt.Sprintf("%q in %s", text, selector),
		js(`[...document.querySelectorAll(%s)].find((e) => e.checkVisibility()).innerText`, selector),
		func(seen string) bool { return strings.Contains(seen, text) })
}

// gone waits until nothing visible matches a selector.
func (p *page) gone(selector string) {
	p.t.Helper()
	p.until(js(`![...document.querySelectorAll(%s)].some((e) => e.checkVisibility())`, selector))
}

// click waits until the first visible match is enabled and uncovered, and clicks it.
func (p *page) click(selector string) {
	p.t.Helper()
	at := p.centre(selector)
	p.do(chromedp.MouseClickXY(at[0], at[1]))
}

func (p *page) centre(selector string) []float64 {
	p.t.Helper()
	return await(p, selector+" to be clickable", js(`(() => {
		if (!(`+pageIsLoaded+`)) return [];
		const e = [...document.querySelectorAll(%s)].find((e) => e.checkVisibility());
		e.scrollIntoView({block: "nearest"});
		const box = e.getClientRects()[0], at = [box.x + box.width / 2, box.y + box.height / 2];
		return !e.matches(':disabled, [aria-disabled="true"]') && e.contains(document.elementFromPoint(...at)) ? at : [];
	})()`, selector), func(at []float64) bool { return len(at) == 2 })
}

// answer waits for a question with this title, and presses the button with that value. "" cancels.
func (p *page) answer(title, value string) {
	p.t.Helper()
	p.see("dialog.question h2", title)
	p.click(fmt.Sprintf("dialog.question button[value=%q]", value))
	p.gone("dialog.question")
}

// press types keys wherever the focus is.
func (p *page) press(keys string, modifiers ...chromedp.Modifier) {
	p.t.Helper()
	for _, key := range keys {
		// The character goes with the key-down event, as from a keyboard. Sent apart, as
		// chromedp.KeyEvent does, it would be typed even after the page has cancelled that event.
		events := kb.Encode(key)
		down, up := events[0], events[len(events)-1]
		if len(events) == 3 && len(modifiers) == 0 {
			down.Text = events[1].Text
		}
		for _, event := range []*input.DispatchKeyEventParams{down, up} {
			chromedp.KeyModifiers(modifiers...)(event)
			_, err := chromedp.Call(p.ctx, input.DispatchKeyEvent, *event)
			must(p.t, err)
		}
	}
}

// paste pastes text wherever the focus is.
func (p *page) paste(text string) {
	p.t.Helper()
	evaluate[bool](p, js(`{
		const clipboardData = new DataTransfer();
		clipboardData.setData("text/plain", %s);
		document.activeElement.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true, cancelable: true}));
	}`, text))
}

// focusIsIn waits until the focus is on or inside a match of a selector.
func (p *page) focusIsIn(selector string) {
	p.t.Helper()
	p.until(js(`document.activeElement.closest(%s) !== null`, selector))
}

// shell is an expression of the terminal on show, named `shell`.
func shell(expression string) string {
	return `import("/static/js/terminals.js").then(({activeShell}) => { const shell = activeShell(); return ` + expression + ` })`
}

// awaitLab waits for the lab that the page wants and for its prompt, and returns the lab's id.
func (p *page) awaitLab() string {
	p.t.Helper()
	p.until(`document.querySelector('#workspace[data-loaded][data-phase="ready"][data-ours="true"]') !== null`)
	p.awaitPrompt()
	return p.labID()
}

// awaitNewLab is awaitLab for the lab that follows an earlier one.
func (p *page) awaitNewLab(earlier string) string {
	p.t.Helper()
	p.until(js(`![undefined, %s].includes(document.querySelector("#workspace").dataset.lab)`, earlier))
	return p.awaitLab()
}

func (p *page) labID() string {
	p.t.Helper()
	return await(p, "the lab's id", `document.querySelector("#workspace").dataset.lab`, func(id string) bool { return id != "" })
}

func (p *page) awaitPrompt() {
	p.t.Helper()
	p.until(shell(`shell.atPrompt && shell.prompts > 0`))
}

// start enters a command in the terminal, and does not wait for its end.
func (p *page) start(command string) {
	p.t.Helper()
	p.awaitPrompt()
	p.click(".terminal-panel")
	p.paste(command)
	p.press(kb.Enter)
}

// run runs a command in the terminal, and waits for the next prompt.
func (p *page) run(command string) {
	p.t.Helper()
	p.awaitPrompt()
	prompts := evaluate[int](p, shell(`shell.prompts`))
	p.start(command)
	p.until(shell(js(`shell.prompts > %v`, prompts)))
}

// terminalText is the terminal's scrollback, with wrapped lines joined.
var terminalText = shell(`Array.from({length: shell.terminal.buffer.active.length}, (_, y) => shell.terminal.buffer.active.getLine(y))
	.map((line) => (line.isWrapped ? "" : "\n") + line.translateToString(true)).join("")`)

// seeInTerminal waits until the terminal holds some text, and returns all that it holds.
func (p *page) seeInTerminal(text string) string {
	p.t.Helper()
	return await(p, fmt.Sprintf("%q in the terminal", text), terminalText, func(seen string) bool { return strings.Contains(seen, text) })
}
