package check

import (
	"slices"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"
)

// impersonationModes are those of constrained impersonation, which is granted verb by verb.
var impersonationModes = []string{"user-info", "serviceaccount", "arbitrary-node", "associated-node"}

// deniedByEveryGrant reads the roles only to learn what is worth asking. The API server answers.
func (v *view) deniedByEveryGrant(who identity, wide []request, everywhere bool) error {
	named, err := v.namedInRBAC()
	if err != nil {
		return err
	}
	others, err := v.impersonatedBy(who, named)
	if err != nil {
		return err
	}
	for _, what := range named.narrowings(wide, everywhere) {
		for i, actor := range append([]identity{who}, others...) {
			switch allowed, err := v.allows(actor, what); {
			case err != nil:
				return err
			case allowed && i == 0:
				return forbiddenRight(who, what.Namespace, inWords(what, everywhere))
			case allowed && actor.user == who.user:
				return forbiddenRight(who, what.Namespace, "impersonate a group that may "+inWords(what, everywhere))
			case allowed:
				return forbiddenRight(who, what.Namespace, "impersonate "+actor.user+", who may "+inWords(what, everywhere))
			}
		}
		for _, mode := range impersonationModes {
			asAnother := what
			asAnother.Verb = "impersonate-on:" + mode + ":" + what.Verb
			if allowed, err := v.allows(who, asAnother); err != nil {
				return err
			} else if allowed {
				return forbiddenRight(who, what.Namespace, inWords(asAnother, everywhere))
			}
		}
	}
	return nil
}

// impersonatedBy gives each user that who may act as every group that who may act as. A group alone
// is no use: the API server wants a user with it.
func (v *view) impersonatedBy(who identity, named rbacNames) ([]identity, error) {
	permitted := func(resource string, names []string) ([]string, error) {
		var found []string
		for _, name := range distinct(append(names, named.objects(resource)...)) {
			what := request{Verb: "impersonate", Resource: resource, Name: name}
			if account, ok := strings.CutPrefix(name, serviceAccountPrefix); ok && resource == "users" {
				what.Resource = "serviceaccounts"
				what.Namespace, what.Name, _ = strings.Cut(account, ":")
			}
			if allowed, err := v.allows(who, what); err != nil {
				return nil, err
			} else if allowed {
				found = append(found, name)
			}
		}
		return found, nil
	}
	users, err := permitted("users", named.users)
	if err != nil || len(users) == 0 {
		return nil, err
	}
	groups, err := permitted("groups", append(named.groups, mastersGroup))
	var others []identity
	for _, user := range users {
		others = append(others, identityOf(user, groups))
	}
	return others, err
}

// rbacNames is what the cluster's roles and bindings single out. Anything else is treated alike.
type rbacNames struct {
	rules                     []rbacv1.PolicyRule
	users, groups, namespaces []string
}

func (v *view) namedInRBAC() (rbacNames, error) {
	var named rbacNames
	r, err := v.readRBAC()
	if err != nil {
		return named, err
	}
	for _, role := range r.roles.Items {
		named.rules = append(named.rules, role.Rules...)
	}
	for _, role := range r.clusterRoles.Items {
		named.rules = append(named.rules, role.Rules...)
	}
	for _, binding := range r.bindings.Items {
		named.namespaces = append(named.namespaces, binding.Namespace)
		named.addSubjects(binding.Subjects, binding.Namespace)
	}
	for _, binding := range r.clusterBindings.Items {
		named.addSubjects(binding.Subjects, "")
	}
	return named, nil
}

func (n *rbacNames) addSubjects(subjects []rbacv1.Subject, namespace string) {
	for _, subject := range subjects {
		if subject.Kind == rbacv1.GroupKind {
			n.groups = append(n.groups, subject.Name)
		} else {
			n.users = append(n.users, userOf(subject, namespace))
		}
	}
}

// objects are the names to which a rule on the resource, or on a part of it, is limited.
func (n *rbacNames) objects(resource string) []string {
	var names []string
	for _, rule := range n.rules {
		if slices.ContainsFunc(rule.Resources, func(written string) bool {
			whole, _, _ := strings.Cut(written, "/")
			return whole == resource || whole == rbacv1.ResourceAll
		}) {
			names = append(names, rule.ResourceNames...)
		}
	}
	return distinct(names)
}

// narrowings are the requests, and each of them for one object or in one namespace.
func (n *rbacNames) narrowings(wide []request, everywhere bool) []request {
	var all []request
	for _, what := range wide {
		names, namespaces := []string{what.Name}, []string{what.Namespace}
		if what.Name == "" {
			names = append(names, n.objects(what.Resource)...)
		}
		if everywhere {
			namespaces = append(namespaces, distinct(n.namespaces)...)
		}
		for _, namespace := range namespaces {
			for _, name := range names {
				what.Namespace, what.Name = namespace, name
				all = append(all, what)
			}
		}
	}
	return all
}
