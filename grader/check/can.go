package check

import (
	"errors"
	"strings"
)

// Can holds when authorisation gives a user the expected answer, as `kubectl auth can-i` would.
type Can struct {
	As     string   `json:"as"`
	Groups []string `json:"groups,omitempty"`
	// Verbs must all be allowed, or all denied.
	Verbs []string `json:"verbs,omitempty"`
	Of    Ref      `json:"of,omitempty"`
	// Subresource is a part of it, such as status.
	Subresource string `json:"subresource,omitempty"`
	Expect      string `json:"expect,omitempty" jsonschema:"enum=allowed,enum=denied"`
	// AnyGrant also wants it denied for each single object, and to whomever the user may impersonate.
	AnyGrant bool `json:"anyGrant,omitempty"`
	// Exactly are rights that the user must have, with no others but those that everybody has. It
	// takes the place of Verbs, Of and Expect.
	Exactly []Right `json:"exactly,omitempty"`
}

// Validate reports what is wrong with the assertion.
func (want Can) Validate() error {
	switch {
	case want.Exactly != nil && (want.Verbs != nil || want.Of != "" || want.Subresource != "" || want.Expect != "" || want.AnyGrant):
		return errors.New("exactly takes the place of verbs, of, subresource, expect and anyGrant: leave those out")
	case want.Exactly != nil:
		return nil
	case len(want.Verbs) == 0 || want.Of == "" || want.Expect == "":
		return errors.New("can needs verbs, of and expect, or else exactly")
	case want.AnyGrant && want.Expect == "allowed":
		return errors.New("anyGrant goes only with expect: denied")
	}
	return oneOf("expect", want.Expect, "allowed", "denied")
}

func (want Can) needs() Needs { return Needs{history: accessRules, grants: want.Exactly != nil} }

func (want Can) evaluate(v *view) error {
	if err := v.rulesInForce(); err != nil {
		return err
	}
	if want.Exactly != nil {
		return want.hasExactly(v)
	}
	s, err := v.resolve(want.Of)
	if err != nil {
		return err
	}
	return want.isAsExpected(v, s)
}

// isAsExpected asks the API server about each of the verbs on s.
func (want Can) isAsExpected(v *view, s subject) error {
	who := identityOf(want.As, want.Groups)
	var requests []request
	for _, verb := range want.Verbs {
		what := request{Verb: verb, Group: s.resource.Group, Resource: s.resource.Resource, Subresource: want.Subresource, Namespace: s.Namespace, Name: s.Name}
		allowed, err := v.allows(who, what)
		if err != nil {
			return err
		}
		switch needed := want.Expect == "allowed"; {
		case allowed && !needed:
			return forbiddenRight(who, s.Namespace, inWords(what, s.AllNamespaces))
		case needed && !allowed:
			return missed(rightsOf(who, s.Namespace), "%s may not %s. The task says that it must be able to.", want.As, inWords(what, s.AllNamespaces))
		}
		requests = append(requests, what)
	}
	if want.AnyGrant {
		return v.deniedByEveryGrant(who, requests, s.AllNamespaces)
	}
	return nil
}

func forbiddenRight(who identity, namespace, right string) error {
	return missed(rightsOf(who, namespace), "%s may %s. The task says that it must not.", who.user, right)
}

func rightsOf(who identity, namespace string) string {
	command := "kubectl auth can-i --list --as " + who.user
	for _, group := range who.groups {
		// The API server adds these by itself.
		if group != "system:authenticated" && !strings.HasPrefix(group, "system:serviceaccounts") {
			command += " --as-group " + group
		}
	}
	return command + inNamespace(namespace)
}
