package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/netip"
	"net/url"
	"os"
	"strings"
	"time"
	"unicode"

	"github.com/spf13/cobra"
	encoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/ckalab/ckalab/internal/classroom/oidc"
	"github.com/ckalab/ckalab/web"
)

const (
	// secretEnv is used instead of a flag, which every user of the machine could read.
	secretEnv     = "CKALAB_OIDC_CLIENT_SECRET"
	maxSecretSize = 4 << 10
)

// schoolOptions are the flags for signing in with OpenID Connect.
type schoolOptions struct {
	config          oidc.Config
	secretFile      string
	allow, teachers []string
}

func (o *schoolOptions) addFlags(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVar(&o.config.Issuer, "oidc-issuer", "", "sign the class in with the OpenID Connect provider at this `URL`")
	flags.StringVar(&o.config.ClientID, "oidc-client-id", "", "this server's client `ID` at the provider")
	flags.StringVar(&o.secretFile, "oidc-client-secret-file", "", "the `file` with the client's secret (default: $"+secretEnv+", or none)")
	flags.StringArrayVar(&o.allow, "oidc-allow", nil, "allow the accounts that match this `rule`: CLAIM=VALUE, @DOMAIN, roster or anyone; may be repeated")
	flags.StringArrayVar(&o.teachers, "oidc-teacher", nil, "give the teacher's role to the accounts that match this `rule`: CLAIM=VALUE or @DOMAIN; may be repeated")
	flags.StringSliceVar(&o.config.Scopes, "oidc-scope", nil, "a `scope` to ask for beside openid, profile and email")
	flags.StringVar(&o.config.EmailClaim, "oidc-email-claim", "", "a `claim` with an address that only the school can set, to use in place of a verified email")
	flags.DurationVar(&o.config.Session, "oidc-session", 12*time.Hour, "how long a sign-in lasts")
}

// provider checks the flags. It returns nil if none is given.
func (o *schoolOptions) provider(command *cobra.Command, classroom bool) (*oidc.Provider, error) {
	secret := os.Getenv(secretEnv)
	if err := os.Unsetenv(secretEnv); err != nil { // a lab's shell may inherit the environment
		return nil, err
	}
	config := o.config
	if config.Issuer == "" || !classroom {
		for _, name := range []string{"issuer", "client-id", "client-secret-file", "allow", "teacher", "scope", "email-claim", "session"} {
			switch {
			case !command.Flags().Changed("oidc-" + name):
			case !classroom:
				return nil, fmt.Errorf("--oidc-%s is for a class: add --classroom, or leave it out", name)
			default:
				return nil, fmt.Errorf("--oidc-%s needs a provider: give its address with --oidc-issuer", name)
			}
		}
		return nil, nil
	}
	var allowErr, teacherErr, secretErr error
	config.Allow, allowErr = parseRules("oidc-allow", o.allow, oidc.ParseAllowRule)
	config.Teachers, teacherErr = parseRules("oidc-teacher", o.teachers, oidc.ParseTeacherRule)
	config.ClientSecret, secretErr = o.secret(secret)
	problems := []error{checkIssuer(config.Issuer), allowErr, teacherErr, secretErr}
	if config.ClientID == "" {
		problems = append(problems, errors.New("--oidc-issuer needs --oidc-client-id: register this server at the provider, and give the ID that it gets"))
	}
	if len(o.allow) == 0 {
		problems = append(problems, errors.New("anybody may have an account at the provider, so say who may come in: "+
			"add --oidc-allow with @example.org, groups=students, roster or anyone"))
	}
	if config.EmailClaim == "email" {
		problems = append(problems, errors.New("--oidc-email-claim email would trust an address that nobody has verified: "+
			"leave it out, or name a claim that only the school can set, such as upn"))
	}
	if config.Session < time.Minute {
		problems = append(problems, fmt.Errorf("--oidc-session %s is too short to work in: give at least 1m", config.Session))
	}
	if err := errors.Join(problems...); err != nil {
		return nil, err
	}
	return oidc.New(config), nil
}

func checkIssuer(given string) error {
	if strings.Contains(strings.ToLower(given), oidc.TenantPlaceholder) {
		return fmt.Errorf("--oidc-issuer has the placeholder %s: %s", oidc.TenantPlaceholder, oidc.TenantAdvice)
	}
	issuer, err := url.Parse(given)
	if err != nil || issuer.Hostname() == "" || issuer.User != nil || issuer.RawQuery != "" || issuer.Fragment != "" {
		return fmt.Errorf("--oidc-issuer %q is not a provider's address: write it as https://login.example.org/realms/school", given)
	}
	if base, _, found := strings.Cut(given, "/.well-known/"); found {
		return fmt.Errorf("--oidc-issuer names a document of the provider's: give only %s", base)
	}
	ip, _ := netip.ParseAddr(issuer.Hostname()) // a name is not a loopback address
	if local := ip.IsLoopback() || issuer.Hostname() == "localhost"; issuer.Scheme != "https" && (issuer.Scheme != "http" || !local) {
		return fmt.Errorf("--oidc-issuer %s is not HTTPS, so whoever is on the network could sign in as anybody: begin it with https://", given)
	}
	return nil
}

func parseRules(flag string, texts []string, parse func(string) (oidc.Rule, error)) ([]oidc.Rule, error) {
	rules, problems := make([]oidc.Rule, len(texts)), make([]error, len(texts))
	for i, text := range texts {
		var err error
		if rules[i], err = parse(text); err != nil {
			problems[i] = fmt.Errorf("--%s %q is not a rule: %w", flag, text, err)
		}
	}
	return rules, errors.Join(problems...)
}

// secret is empty for a public client.
func (o *schoolOptions) secret(fromEnv string) (string, error) {
	if o.secretFile == "" {
		return strings.TrimSpace(fromEnv), nil
	}
	if fromEnv != "" {
		return "", errors.New("both --oidc-client-secret-file and " + secretEnv + " are set: keep one of them")
	}
	var content []byte
	file, err := os.Open(o.secretFile)
	if err == nil {
		defer func() { _ = file.Close() }()
		content, err = io.ReadAll(io.LimitReader(transform.NewReader(file, encoding.BOMOverride(transform.Nop)), maxSecretSize+1))
	}
	if err != nil {
		return "", fmt.Errorf("--oidc-client-secret-file cannot be read (%w): give a file that holds the client's secret", err)
	}
	secret := strings.TrimSpace(string(content))
	if secret == "" || len(content) > maxSecretSize || strings.ContainsFunc(secret, unicode.IsControl) {
		return "", fmt.Errorf("--oidc-client-secret-file %s must hold the secret alone: one line of UTF-8, of 4 KiB at most", o.secretFile)
	}
	return secret, nil
}

// introduceSchool says what to register at the provider, and returns warnings. A provider that is down stops
// nothing: those who are signed in go on working, and it is asked again at each sign-in.
func (a *app) introduceSchool(ctx context.Context, class *web.Classroom) (warnings []string) {
	_, _ = fmt.Fprintf(a.Err, "They sign in with: %s\nRedirect URI to register there: %s/sign-in/callback\nAnd for after sign-out: %[2]s/signed-out\n",
		class.School.Issuer, class.URL)
	if failure, failed := errors.AsType[*oidc.Failure](class.School.Check(ctx)); failed {
		warnings = append(warnings, "Nobody can sign in yet, except with the teacher's link: "+failure.Detail+".")
	}
	if len(class.School.Teachers) == 0 {
		warnings = append(warnings, "No account is a teacher's: add --oidc-teacher, or use the teacher's link.")
	}
	return warnings
}
