package check

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/component-helpers/auth/rbac/validation"
)

// NoNewRights holds when RBAC gives no user, group or service account more access than after the set-up.
type NoNewRights struct {
	// Except are names of users and groups that may gain rights. user/NAME or group/NAME is only one of the two.
	Except []string `json:"except,omitempty"`
}

func (NoNewRights) needs() Needs { return Needs{grants: true} }

func (want NoNewRights) evaluate(v *view) error {
	objects, err := v.readRBAC()
	if err != nil {
		return err
	}
	return newRight(v.Baseline.Grants, objects.grants(), want.Except)
}

// newRight is a miss for the first right that somebody has now and lacked before, by any binding.
func newRight(before, now []grant, except []string) error {
	for _, g := range now {
		isExcepted := func(name string) bool {
			return name == cmp.Or(g.User, g.Group) || name == "user/"+g.User || name == "group/"+g.Group
		}
		if g.Group == mastersGroup || slices.ContainsFunc(except, isExcepted) ||
			slices.ContainsFunc(before, func(old grant) bool { return reflect.DeepEqual(old, g) }) {
			continue
		}
		had := rulesOf(before, g.holder(), g.Namespace)
		_, gained := validation.Covers(had, g.Rules)
		for _, rule := range gained {
			if addsNothing(rule, g.holder(), had, before, now) {
				continue
			}
			who, kind := cmp.Or(g.User, "The group "+g.Group), g.bindingKind()
			if g.User != "" && !strings.HasPrefix(g.User, serviceAccountPrefix) {
				who = "The user " + who
			}
			return missed(describe(kind, g.Namespace, g.Binding), "%s may now %s, through the %s %s. That is more access than it had, and more than the task asks for.",
				who, brief(ruleInWords(rule, g.Namespace)), kind, g.Binding)
		}
	}
	return nil
}

// addsNothing reports whether a rule, which has one verb and one resource, is only another way to
// what its holder could already do.
func addsNothing(rule rbacv1.PolicyRule, holder identity, had []rbacv1.PolicyRule, before, now []grant) bool {
	switch verb := rule.Verbs[0]; {
	case verb == "get" || verb == "watch":
		rule.Verbs = []string{"list"} // a list shows all that these do
		covered, _ := validation.Covers(had, []rbacv1.PolicyRule{rule})
		return covered
	case verb == "impersonate" && slices.Equal(rule.Resources, []string{"users"}) && len(rule.ResourceNames) == 1:
		other := identityOf(rule.ResourceNames[0], nil)
		return !slices.ContainsFunc(now, func(g grant) bool {
			covered, _ := validation.Covers(rulesOf(before, holder, g.Namespace), rulesOf([]grant{g}, other, g.Namespace))
			return !covered
		})
	}
	return false
}
