package rights

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/ckalab/ckalab/internal/explain/answer"
	"github.com/ckalab/ckalab/plain"
)

const (
	// mostLacks is how many things a binding may lack, and still be called close.
	mostLacks = 2
	mostShown = 3
)

// nearestMisses lists the bindings that come closest to giving the right, with what each lacks.
func (q Question) nearestMisses(all []binding) []answer.Item {
	items, distances := []answer.Item{}, map[string]int{}
	for _, b := range all {
		ofSubject, isNear := q.subjectLacks(b)
		ofRole, distance := q.roleLacks(b)
		lacks := slices.Concat(ofSubject, q.scopeLacks(b), ofRole)
		if isNear && len(lacks) > 0 && len(lacks) <= mostLacks && (len(ofRole) == 0 || !q.isForEverybody(b)) {
			distances[b.String()] = distance + len(lacks) - len(ofRole)
			items = append(items, answer.Item{Name: b.String(), Detail: fmt.Sprintf("%s gives the %s %s, but %s.", b.Subject, b.role.Kind, b.role.Name, strings.Join(lacks, ", and "))})
		}
	}
	slices.SortStableFunc(items, func(a, b answer.Item) int { return cmp.Compare(distances[a.Name], distances[b.Name]) })
	return items[:min(len(items), mostShown)]
}

// isForEverybody is true of a binding that reaches the user only through a built-in group.
func (q Question) isForEverybody(b binding) bool {
	return !slices.ContainsFunc(b.subjects, func(s rbacv1.Subject) bool {
		return s.Kind != rbacv1.GroupKind || !slices.Contains([]string{"system:authenticated", "system:unauthenticated", "system:serviceaccounts"}, s.Name)
	})
}

func (q Question) noBinding(all []binding, nearest []answer.Item) string {
	if len(nearest) > 0 {
		return "The closest: " + nearest[0].Detail
	}
	var own []string
	for _, b := range all {
		if !q.isForEverybody(b) && slices.ContainsFunc(b.subjects, func(s rbacv1.Subject) bool { return q.isSubject(s, b) }) {
			own = append(own, b.String())
		}
	}
	if len(own) == 0 {
		return "No binding names them."
	}
	return "Their bindings are for other things: " + plain.Few(own) + "."
}

// subjectLacks is empty if the binding names them. It is not near unless it names somebody like them.
func (q Question) subjectLacks(b binding) (lacks []string, isNear bool) {
	if slices.ContainsFunc(b.subjects, func(s rbacv1.Subject) bool { return q.isSubject(s, b) }) {
		return nil, true
	}
	names := append([]string{q.User}, q.Groups...)
	if _, name, is := q.account(); is {
		names[0] = name
	}
	for _, s := range b.subjects {
		if short := s.Name[strings.LastIndex(s.Name, ":")+1:]; slices.Contains(names, short) || plain.Lookalike(s.Name, names) != "" {
			named := s.Name
			if s.Kind == rbacv1.ServiceAccountKind {
				named = cmp.Or(s.Namespace, b.Namespace) + "/" + s.Name
			}
			return []string{fmt.Sprintf("its subject is the %s %s", s.Kind, named)}, true
		}
	}
	return nil, false
}

func (q Question) scopeLacks(b binding) []string {
	switch {
	case b.Namespace == "" || b.Namespace == q.Namespace:
		return nil
	case q.Namespace == "":
		return []string{"a RoleBinding counts only inside its namespace, and this needs a ClusterRoleBinding"}
	}
	return []string{"it counts only in the namespace " + b.Namespace}
}

// roleLacks is about the role's nearest rule.
func (q Question) roleLacks(b binding) (nearest []string, least int) {
	switch {
	case b.lacksRole:
		return []string{"that " + b.role.Kind + " does not exist"}, 1
	case len(b.rules) == 0:
		return []string{"that role has no rules that could be read"}, 2
	case q.isAllowedBy(b.rules...):
		return nil, 0
	}
	for _, rule := range b.rules {
		if lacks, distance := q.ruleLacks(rule); nearest == nil || distance < least {
			nearest, least = lacks, distance
		}
	}
	return nearest, least
}

// ruleLacks puts each of a rule's fields into a rule that allows all else, to find those at fault.
func (q Question) ruleLacks(rule rbacv1.PolicyRule) (lacks []string, distance int) {
	all := []string{"*"}
	try := func(weight int, words string, field func(*rbacv1.PolicyRule)) {
		trial := rbacv1.PolicyRule{Verbs: all, APIGroups: all, Resources: all, NonResourceURLs: all}
		if field(&trial); !q.isAllowedBy(trial) {
			lacks, distance = append(lacks, words), distance+weight
		}
	}
	// A rule for the right resource is nearer than one with the right verb.
	try(3, fmt.Sprintf("its rule is for %s, and not %s", plain.Few(slices.Concat(rule.Resources, rule.NonResourceURLs)), cmp.Or(q.Path, q.resource())),
		func(r *rbacv1.PolicyRule) { r.Resources, r.NonResourceURLs = rule.Resources, rule.NonResourceURLs })
	if len(lacks) > 0 && q.Subresource != "" && slices.Contains(rule.Resources, q.Resource) {
		distance--
	}
	try(1, fmt.Sprintf("its rule has the apiGroups %q, while %s is in %q", rule.APIGroups, q.Resource, q.Group), func(r *rbacv1.PolicyRule) { r.APIGroups = rule.APIGroups })
	try(1, fmt.Sprintf("its rule lacks the verb %s (it has %s)", q.Verb, plain.List(rule.Verbs, "and")), func(r *rbacv1.PolicyRule) { r.Verbs = rule.Verbs })
	try(1, "its rule is only for the objects named "+plain.Few(rule.ResourceNames), func(r *rbacv1.PolicyRule) { r.ResourceNames = rule.ResourceNames })
	return lacks, distance
}
