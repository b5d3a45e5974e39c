package e2e

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/ckalab/ckalab/internal/lab/labtest"
)

func box(name string) string { return fmt.Sprintf(`#map-diagram [data-box=%q]`, name) }

func TestTheMapShowsWhereARequestBreaks(t *testing.T) {
	t.Parallel()
	labtest.RealSpec(t, "")
	_, p := openLab(t)
	p.do(chromedp.EmulateViewport(1600, 950))
	p.visit("/exercises/service-no-endpoints")
	p.awaitLab()

	p.step("a failed check has the symptom, and no cause", func(_ *testing.T, p *page) {
		p.click("#check")
		p.see(`[data-check="answers"]`, "Ask: ckalab why svc/web -n shop")
	})

	p.step("an exercise on the network opens the traffic view, which follows a request", func(_ *testing.T, p *page) {
		p.see(`#map-views [aria-selected="true"]`, "Traffic")
		p.see(box("Service shop/web"), "0 endpoints")
		p.click("#map-trace input")
		p.press("web" + kb.Enter)
		p.see("#why-notice", "write HOST:PORT")
		p.click("#map-trace input")
		p.press(kb.End + ":8080" + kb.Enter)
		p.see(`#why [data-stage="endpoints"] [data-good="false"]`, "wants app=webapp")
		p.see("#why", "counts as a hint")
		p.screenshot("map-traffic-for-the-readme")

		p.run(`clear; k config set-context --current --namespace shop; k set selector service web app=web`)
		p.see("#why .summary", "Nothing in the cluster's settings stops")
		p.see(box("Service shop/web"), "2 endpoints")
		p.click("#check")
		p.see("section.result header", "Passed")

		p.run(`clear; k create ingress main --rule 'shop.example.com/*=web:8080' --rule 'shop.example.com/api*=api:80'`)
		p.see(box("Service shop/api"), "does not exist")
		p.run(`clear; k create -f - <<<'{apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: only-clients}, spec: ` +
			`{podSelector: {matchLabels: {app: web}}, ingress: [{from: [{podSelector: {matchLabels: {app: client}}}]}]}}'; clear`)
		p.see(box("NetworkPolicy shop/only-clients"), "limits ingress")
		p.see(`#why [data-stage="ingress"] [data-good="false"]`, "wants app=client")
		p.audit("map-traffic")
	})

	p.step("the storage view says why a claim does not bind", func(_ *testing.T, p *page) {
		p.click("#map-view-storage")
		p.see("#map-empty", "no claims or volumes")
		p.run(`k create -f - <<<'{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}, spec: ` +
			`{storageClassName: standart, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}'`)
		p.click(box("PersistentVolumeClaim shop/data"))
		p.see("#why .summary", "nor a StorageClass of that name")
		p.audit("map-storage")
	})

	p.step("the control plane's view shows a part that has gone", func(_ *testing.T, p *page) {
		p.click("#map-view-control-plane")
		p.see(box("Pod kube-system/kube-scheduler-control-plane"), "ready")
		p.run(`ssh control-plane mv /etc/kubernetes/manifests/kube-scheduler.yaml .`)
		p.click(box("Component kube-scheduler"))
		p.see("#why .summary", "is not running")
		p.audit("map-control-plane")
	})

	p.step("asking why counted as a hint", func(_ *testing.T, p *page) {
		p.visit("/readiness")
		p.see(`[data-competency="network-faults"]`, "Passed with help")
	})
}
