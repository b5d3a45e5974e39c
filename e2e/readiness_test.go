package e2e

import (
	"testing"
)

func TestFromAHintToMastery(t *testing.T) {
	t.Parallel()
	_, p := openLab(t)
	grant := func(namespace, account, resource string) {
		p.run("clear; k create role r -n " + namespace + " --verb=get,list,create,update --resource=" + resource +
			"; k create rolebinding r -n " + namespace + " --role=r --serviceaccount=" + namespace + ":" + account)
		p.click("#check")
		p.see("section.result header", "Passed")
	}
	const rbac = `[data-competency="rbac"]`

	p.see("#troubleshooting summary", "30 % of the exam")
	p.click("#architecture summary")
	p.click(`.stops a[href="/exercises/deployer-role"]`)
	first := p.awaitLab()
	p.run("ckalab task; ckalab hint")
	p.seeInTerminal("It gains no other right")
	p.seeInTerminal("Hint 1 of 3: A Role lists")
	grant("shop", "deployer", "deployments")
	p.visit("/readiness")
	p.see(rbac, "Passed with help")
	p.see("#next-step", "Go back to a release that worked")

	p.visit("/exercises/deployer-role")
	p.see("#hint", "hint 1 of 3")
	p.click("#variant")
	p.awaitNewLab(first)
	grant("media", "releaser", "statefulsets")
	p.visit("/")
	p.screenshot("course-begun")
	p.click("#readiness")
	p.see(rbac, "Mastered")
	p.see(rbac, "25 %")
	p.audit("readiness")

	p.visit("/")
	p.click("#playground")
	p.awaitLab()
	p.run("ckalab task")
	p.seeInTerminal("this lab has no exercise")
	p.audit("playground")
	p.click(`#profiles a[href="/playground/governed"]`)
	p.click("#switch-lesson")
	p.answer("Leave the kubeadm lesson cluster?", "yes")
	p.until(`document.querySelector("#workspace").dataset.ours === "true"`)
	p.awaitLab()
	p.run("k get validatingadmissionpolicies -o name")
	p.seeInTerminal("validatingadmissionpolicy.")
}
