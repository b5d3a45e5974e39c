package school

import (
	"context"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ckalab/ckalab/internal/classroom/oidc/oidctest"
)

func (s *school) signsInElsewhere(t *testing.T) {
	provider := oidctest.Start(t)
	provider.Register(t, site)
	_, err := s.admin.CoreV1().Secrets(namespace).Create(t.Context(), &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{Name: "provider"}, StringData: map[string]string{"password": oidctest.ClientSecret},
	}, metav1.CreateOptions{})
	must(t, err)
	old := s.await(t, 1, "server")[0]
	s.upgrade(t, "oidc.issuer="+provider.Issuer, "oidc.clientID="+oidctest.ClientID,
		"oidc.clientSecret.name=provider", "oidc.clientSecret.key=password", "oidc.scopes={"+oidctest.RolesScope+"}",
		"oidc.allow={@example.org}", "oidc.teachers={groups=staff}", "oidc.session=1h", "ingress.trustedProxies={127.0.0.0/8}")
	s.awaitServer(t, old.UID)

	s.teacher = s.newUser()
	s.teacher.StopAtRedirects()
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	address, err := s.teacher.Location(ctx, "/sign-in")
	must(t, err)
	back := provider.LogIn(t, address, `{"sub": "1", "name": "A teacher", "email": "teacher@example.org", "email_verified": true, "groups": ["staff"]}`)
	s.teacher.SignsIn(t, back)
	s.wantAttempts(t, 2, true)
}
