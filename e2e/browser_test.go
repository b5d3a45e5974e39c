package e2e

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

// screenshotsEnv names a directory for pictures of the pages, and of any on which a test fails.
const screenshotsEnv = "CKALAB_SCREENSHOTS"

func chromiumPath(t *testing.T) string {
	t.Helper()
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	if os.Getenv("CI") != "" {
		t.Fatal("there is no chromium on PATH, and CI skips nothing")
	}
	// Without -v, go test shows nothing that a passing package prints. The terminal still can.
	notice := fmt.Sprintf("SKIPPED %s: there is no chromium on PATH\n", t.Name())
	if terminal, err := os.OpenFile("/dev/tty", os.O_WRONLY, 0); err == nil {
		_, _ = terminal.WriteString(notice)
		_ = terminal.Close()
	} else {
		fmt.Print(notice)
	}
	t.Skip("there is no chromium on PATH")
	return ""
}

// openLab starts a server, and opens its URL in a new Chromium of 1280 by 720. The test fails if
// the page throws or breaks its content security policy.
func openLab(t *testing.T, flags ...string) (*server, *page) {
	t.Helper()
	p := newPage(t)
	s := startServer(t, flags...)
	p.base = s.Base
	// Registered after the server's, so that the picture is taken while it still runs.
	t.Cleanup(func() {
		if t.Failed() {
			p.screenshot("failed-" + t.Name())
		}
	})
	p.do(chromedp.Navigate(s.URL))
	return s, p
}

func newPage(t *testing.T) *page {
	t.Helper()
	options := append(slices.Clone(chromedp.DefaultExecAllocatorOptions[:]),
		chromedp.ExecPath(chromiumPath(t)), chromedp.DisableGPU, chromedp.WSURLReadTimeout(patience),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	allocator, stopBrowser := chromedp.NewExecAllocator(context.WithoutCancel(t.Context()), options...)
	ctx, closeTab := chromedp.NewContext(allocator)
	var watching sync.WaitGroup
	t.Cleanup(func() {
		closeTab()
		stopBrowser()
		watching.Wait()
	})
	must(t, chromedp.Do(ctx, chromedp.EmulateViewport(1280, 720)))
	messages := chromedp.Console(ctx)
	watching.Go(func() {
		for message, err := range messages {
			if err != nil {
				return
			}
			if message.IsException() || strings.Contains(message.Text, "Content Security Policy") {
				t.Errorf("the page reported %s (%s:%d)", message, message.URL, message.Line+1)
			}
		}
	})
	p := &page{t: t, ctx: ctx}
	p.prefer("light")
	return p
}

// prefer sets the system's colour scheme: light or dark.
func (p *page) prefer(scheme string) {
	p.t.Helper()
	_, err := chromedp.Call(p.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}},
	})
	must(p.t, err)
}

// audit fails if axe-core finds anything serious in the page as it stands, in light or in dark.
func (p *page) audit(name string) {
	p.t.Helper()
	p.until(pageIsLoaded)
	if !evaluate[bool](p, `"axe" in window`) {
		axe, err := os.ReadFile("testdata/lib/axe-core/axe.min.js")
		must(p.t, err)
		evaluate[bool](p, string(axe)+";true")
	}
	for _, scheme := range []string{"dark", "light"} {
		p.prefer(scheme)
		p.screenshot(name + "-" + scheme)
		for _, violation := range evaluate[[]string](p, `axe.run({resultTypes: ["violations"], preload: false}).then(({violations}) => violations
			.filter(({impact}) => impact === "serious" || impact === "critical")
			.flatMap(({id, nodes}) => nodes.map((node) => id + " at " + node.target + ": " + node.failureSummary)))`) {
			p.t.Errorf("%s, in %s: %s", name, scheme, violation)
		}
	}
}

// screenshot saves a picture if screenshotsEnv is set.
func (p *page) screenshot(name string) {
	dir := os.Getenv(screenshotsEnv)
	if dir == "" {
		return
	}
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	picture, err := chromedp.Run(ctx, chromedp.CaptureScreenshot())
	if err == nil {
		err = os.WriteFile(filepath.Join(dir, strings.ReplaceAll(name, "/", "-")+".png"), picture, 0o600)
	}
	if err != nil {
		p.t.Errorf("taking a screenshot: %v", err)
	}
}
