// Package oidc asks a school's OpenID Connect provider who somebody is, and applies the rules
// that say who may come in and who teaches. It keeps nobody, and knows nothing of pages or cookies.
package oidc

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
)

const (
	requestTimeout = 10 * time.Second
	// A provider is asked afresh whether it is there, so that no browser is sent to one that is down.
	// discoveryLife keeps a crowd, or a stranger, from making that a flood.
	discoveryLife = 5 * time.Second
)

// Config is how this server is registered at a provider, and what it makes of the answers.
type Config struct {
	Issuer, ClientID string
	// ClientSecret is empty for a public client.
	ClientSecret string
	// Scopes are asked for beside openid, profile and email.
	Scopes []string
	// Allow and Teachers each pick whoever any of their rules picks.
	Allow, Teachers []Rule
	// EmailClaim, if set, holds an address that the school assigns, and that so counts as verified.
	EmailClaim string
	// Session is how long a sign-in lasts, and so how old a reading of the rules can be.
	Session time.Duration
	// Now is the clock. The default is time.Now.
	Now func() time.Time
}

// A Provider is a school's provider. It is safe for concurrent use.
type Provider struct {
	Config
	client *http.Client
	// key signs the sign-ins that are under way, so that a stranger's take no memory here.
	key string
	// spent holds each state that has signed somebody in, or is doing so, until it has expired.
	spent sync.Map

	mu sync.Mutex
	// discovery gives the answer to the latest request for the provider's configuration.
	discovery func() (*oidc.Provider, error)
	// answered is when that answer came, unless it is still awaited.
	answered time.Time
	awaited  bool
}

// New makes no request, so that a server starts while its provider is down.
func New(config Config) *Provider {
	if config.Now == nil {
		config.Now = time.Now
	}
	return &Provider{Config: config, client: &http.Client{Timeout: requestTimeout}, key: rand.Text()}
}

// Check returns a *Failure if nobody could sign in now.
func (p *Provider) Check(ctx context.Context) error {
	_, err := p.discover(ctx)
	return err
}

// discover shares one request between all who need its answer.
func (p *Provider) discover(ctx context.Context) (*oidc.Provider, error) {
	p.mu.Lock()
	if !p.awaited && p.Now().Sub(p.answered) >= discoveryLife {
		// Others wait for this answer, so it outlasts the one who asked.
		p.awaited, p.discovery = true, sync.OnceValues(func() (*oidc.Provider, error) { return p.fetchConfiguration(context.WithoutCancel(ctx)) })
	}
	discovery := p.discovery
	p.mu.Unlock()
	return discovery()
}

func (p *Provider) fetchConfiguration(ctx context.Context) (*oidc.Provider, error) {
	found, err := oidc.NewProvider(oidc.ClientContext(ctx, p.client), p.Issuer)
	p.mu.Lock()
	p.awaited, p.answered = false, p.Now()
	p.mu.Unlock()
	switch other, mismatch := errors.AsType[*oidc.IssuerMismatchError](err); {
	case mismatch && strings.Contains(other.Discovered, TenantPlaceholder):
		return nil, misconfigured("--oidc-issuer is Microsoft's address for every organisation: "+TenantAdvice, nil)
	case mismatch:
		return nil, misconfigured(fmt.Sprintf("the provider calls itself %q: give exactly that as --oidc-issuer", other.Discovered), nil)
	case err != nil:
		return nil, unreachable(err)
	}
	return found, nil
}

// SignOutURL is where a browser ends its session at the provider, which then sends it back. It is
// empty if the provider has no such place, or is down.
func (p *Provider) SignOutURL(ctx context.Context, idToken, back string) string {
	var offers struct {
		EndSession string `json:"end_session_endpoint"`
	}
	found, err := p.discover(ctx)
	if err != nil || found.Claims(&offers) != nil {
		return ""
	}
	address, err := url.Parse(offers.EndSession)
	if err != nil || address.Scheme != "https" && address.Scheme != "http" {
		return ""
	}
	query := address.Query()
	query.Set("client_id", p.ClientID)
	query.Set("id_token_hint", idToken)
	query.Set("post_logout_redirect_uri", back)
	address.RawQuery = query.Encode()
	return address.String()
}
