package check

import (
	"path"
	"slices"

	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/component-helpers/auth/rbac/validation"
)

// A Right is some verbs on a kind, or on one object.
type Right struct {
	Verbs []string `json:"verbs"`
	Of    Ref      `json:"of"`
	// Subresource is a part of it, such as log.
	Subresource string `json:"subresource,omitempty"`
}

// hasExactly asks the API server for each right, and reads the bindings for any other.
func (want Can) hasExactly(v *view) error {
	who := identityOf(want.As, want.Groups)
	// What the set-up left to groups that the user is in by merely signing in.
	everybody := identityOf(want.As, nil).groups
	allowed := slices.DeleteFunc(slices.Clone(v.Baseline.Grants), func(g grant) bool { return !slices.Contains(everybody, g.Group) })
	for _, right := range want.Exactly {
		s, err := v.resolve(right.Of)
		if err != nil {
			return err
		}
		one := Can{As: want.As, Groups: want.Groups, Verbs: right.Verbs, Subresource: right.Subresource, Expect: "allowed"}
		if err := one.isAsExpected(v, s); err != nil {
			return err
		}
		rule := rbacv1.PolicyRule{Verbs: right.Verbs, APIGroups: []string{s.resource.Group}, Resources: []string{path.Join(s.resource.Resource, right.Subresource)}}
		if s.Name != "" {
			rule.ResourceNames = []string{s.Name}
		}
		allowed = append(allowed, grant{User: who.user, Namespace: s.Namespace, Rules: []rbacv1.PolicyRule{rule}})
	}
	rbac, err := v.readRBAC()
	if err != nil {
		return err
	}
	for _, g := range rbac.grants() {
		if _, beyond := validation.Covers(rulesOf(allowed, who, g.Namespace), rulesOf([]grant{g}, who, g.Namespace)); len(beyond) > 0 {
			right := ruleInWords(beyond[0], g.Namespace)
			if g.Namespace == "" {
				right += " in the whole cluster"
			}
			return missed(describe(g.bindingKind(), g.Namespace, g.Binding), "%s may also %s, through the %s %s. The task allows only the rights that it names.",
				want.As, brief(right), g.bindingKind(), g.Binding)
		}
	}
	return nil
}
