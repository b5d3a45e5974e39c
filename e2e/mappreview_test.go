package e2e

import (
	"testing"

	"github.com/chromedp/chromedp/kb"
)

// These are steps of TestMap. The second goes on from the first.

func openPreviewFollows(_ *testing.T, p *page) {
	const onWorker = `"nodeSelector":{"kubernetes.io/hostname":"worker-2"}`
	p.click(lane("worker-2") + " .lane-name")
	p.fill("key", "repair")
	p.press(kb.Tab + kb.Tab + kb.End)
	p.click("#node-add")
	p.see("#node-preview .command", ":NoExecute")
	p.run(runPod("late", onWorker))
	p.see("#node-preview", "Pod default/late")
	p.see(chip("late")+".doomed", "late")
	p.see("#node-problem", "The cluster has changed. This would evict")
	p.audit("map-preview-followed")

	// A bare template makes neither a Pod nor an event, so the map's stream is silent about it.
	p.run(`echo '{"apiVersion":"v1","kind":"PodTemplate","metadata":{"name":"quiet"},"template":{"spec":{` + onWorker +
		`,"containers":[{"name":"a","image":"nginx:1.27"}]}}}' | kubectl create -f -`)
	p.see("#node-preview", "PodTemplate default/quiet")
}

func applyKeepsToPreview(t *testing.T, s *server, p *page) {
	// Previews are held back, as on a slow network, so that the one shown is out of date.
	evaluate[bool](p, `(() => {
		const send = window.fetch, { promise, resolve } = Promise.withResolvers();
		window.release = resolve;
		window.fetch = async (path, options) => {
			const reply = await send(path, options);
			if (String(path).endsWith("/change")) window.changeStatus = reply.status;
			if (String(path).endsWith("/preview")) {
				window.holding = true;
				await promise;
			}
			return reply;
		};
		return true;
	})()`)
	p.until(`window.holding === true`)
	p.run(runPod("unseen", `"nodeName":"worker-2"`))
	p.see(lane("worker-2"), "unseen")
	status := await(p, "the answer to Apply", `(document.querySelector("#node-decision").hidden || document.querySelector("#node-apply").click(), window.changeStatus ?? 0)`,
		func(status int) bool { return status != 0 })
	// The new preview is still held back, and arrives while the learner is in the terminal.
	if taints := p.nodeField(s, "worker-2", ".spec.taints"); status != 409 || taints != "" {
		t.Fatalf("Apply was answered with %d, and the node has the taints %q", status, taints)
	}
	evaluate[bool](p, `window.release(), true`)
	p.see("#node-problem", "has changed since the preview")
	p.see("#node-preview", "Pod default/unseen")
	p.focusIsIn(".terminal-panel")
	p.click("#node-cancel")
	p.run(`kubectl delete pod/late pod/unseen podtemplate/quiet --now`)
	p.click(lane("worker-1") + " .lane-name")
}
