package e2e

import (
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/ckalab/ckalab/internal/classroom/oidc/oidctest"
	"github.com/ckalab/ckalab/internal/lab/labtest"
)

// The server is on 127.0.0.1 and the provider on localhost, so each way between them crosses sites.
func TestSigningInWithASchoolAccountInABrowser(t *testing.T) {
	labtest.Slow(t)
	t.Parallel()
	provider, p := oidctest.Start(t), newPage(t)
	s := startServer(t, "--classroom", "--runner", "process", "--trust-learners",
		"--oidc-issuer", provider.Issuer, "--oidc-client-id", oidctest.ClientID, "--oidc-client-secret-file", provider.SecretFile(t),
		"--oidc-scope", oidctest.RolesScope, "--oidc-allow", "@example.org", "--oidc-teacher", "realm_access.roles=teacher")
	p.base = s.Base
	const ada = `{"sub":"1","name":"Ada Lovelace","email":"ada@example.org","email_verified":true}`
	logIn := func(claims string) {
		t.Helper()
		p.click("#claims")
		evaluate[string](p, js(`document.activeElement.value = %s`, claims))
		p.press("\r")
	}

	p.visit("/about")
	p.click("#sign-in")
	p.see("#problem", "not answering")
	p.audit("sign-in-down")
	provider.Register(t, s.Base)
	eventually(t, "the server finds the provider", func() bool {
		p.do(chromedp.Reload())
		return evaluate[bool](p, `location.hostname === "localhost"`)
	})
	logIn(`{"sub":"2","name":"Eve","email":"eve@example.net","email_verified":true}`)
	p.see("#problem", "eve@example.net is not one")
	p.audit("sign-in-refused")

	p.click("#sign-in")
	logIn(ada)
	p.see("#account", "Ada Lovelace")
	p.until(`location.pathname === "/about"`)

	// Signing in again goes straight through the provider, and keeps what the tab holds.
	evaluate[bool](p, `sessionStorage.setItem("unsaved", "hers"); true`)
	p.visit("/sign-in")
	p.see("#continue", "")
	p.until(`sessionStorage.getItem("unsaved") === "hers"`)

	p.click("#sign-out")
	p.click(`dialog.question button[value="yes"]`)
	p.click("#leave")
	p.see("h1", "You are signed out")

	// The provider asks again, so the next person at this computer is not Ada.
	p.visit("/")
	p.click("#sign-in")
	logIn(`{"sub":"3","name":"Grace Hopper","realm_access":{"roles":["teacher"]}}`)
	p.click(`.teacher-tabs [href="/teacher/access"]`)
	p.until(`sessionStorage.getItem("unsaved") === null`)
	p.see(`[aria-labelledby="teachers-title"]`, "Grace Hopper")
	p.audit("access-school")
	p.click(`[aria-label="Unlink: Ada Lovelace"]`)
	p.answer("Unlink the account of Ada Lovelace?", "yes")
	p.see("#members", "No account yet")
}
