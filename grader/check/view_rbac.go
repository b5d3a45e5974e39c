package check

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	authorizationv1 "k8s.io/api/authorization/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"sigs.k8s.io/e2e-framework/klient/k8s"
)

const (
	serviceAccountPrefix = "system:serviceaccount:"
	mastersGroup         = "system:masters"
	unauthenticatedGroup = "system:unauthenticated"
)

// administrator is kubeadm's, and the learner in every lab.
var administrator = identityOf("kubernetes-admin", []string{"kubeadm:cluster-admins"})

type request = authorizationv1.ResourceAttributes

type identity struct {
	user   string
	groups []string
}

// identityOf adds the groups that authentication would.
func identityOf(user string, groups []string) identity {
	groups = append([]string{"system:authenticated"}, groups...)
	if account, ok := strings.CutPrefix(user, serviceAccountPrefix); ok {
		namespace, _, _ := strings.Cut(account, ":")
		groups = append(groups, "system:serviceaccounts", "system:serviceaccounts:"+namespace)
	}
	return identity{user, groups}
}

func (v *view) allows(who identity, what request) (bool, error) {
	review := &authorizationv1.SubjectAccessReview{Spec: authorizationv1.SubjectAccessReviewSpec{
		User: who.user, Groups: who.groups, ResourceAttributes: &what,
	}}
	err := v.client.Resources().Create(v.ctx, review)
	return review.Status.Allowed, err
}

// inWords ends a sentence such as "The user may". everywhere says that no namespace means all of them.
func inWords(what request, everywhere bool) string {
	text := strings.TrimSpace(what.Verb + " " + path.Join(what.Resource, what.Subresource) + " " + what.Name)
	switch {
	case what.Namespace != "":
		return text + " in the namespace " + what.Namespace
	case everywhere:
		return text + " across all namespaces"
	}
	return text
}

type rbacObjects struct {
	roles           rbacv1.RoleList
	clusterRoles    rbacv1.ClusterRoleList
	bindings        rbacv1.RoleBindingList
	clusterBindings rbacv1.ClusterRoleBindingList
}

func (v *view) readRBAC() (*rbacObjects, error) {
	var r rbacObjects
	for _, list := range []k8s.ObjectList{&r.roles, &r.clusterRoles, &r.bindings, &r.clusterBindings} {
		if err := v.client.Resources().List(v.ctx, list); err != nil {
			return nil, err
		}
	}
	return &r, nil
}

// userOf is the user name of a subject that is not a group, in a binding of that namespace.
func userOf(subject rbacv1.Subject, namespace string) string {
	if subject.Kind == rbacv1.ServiceAccountKind {
		return serviceAccountPrefix + cmp.Or(subject.Namespace, namespace) + ":" + subject.Name
	}
	return subject.Name
}

// accessRules are what decides whether a request is admitted.
var accessRules = []Ref{
	"validatingadmissionpolicies", "validatingadmissionpolicybindings",
	"mutatingadmissionpolicies", "mutatingadmissionpolicybindings",
	"roles", "rolebindings", "clusterroles", "clusterrolebindings",
}

// policyLag covers the API server, which loads changed policies once a second.
const policyLag = 3 * time.Second

// rulesInForce is a moving miss until then: an answer from before could be wrong either way.
func (v *view) rulesInForce() error {
	rules, err := v.resourcesOf(accessRules)
	if err != nil {
		return err
	}
	if time.Since(v.lastChangeOf(rules...)) < policyLag {
		return missed("", "The API server has not yet loaded the last change to its RBAC or admission rules.").forNow()
	}
	return nil
}

// A grant is what one binding gives to one of its subjects, who is a User or a Group.
type grant struct {
	User  string `json:"user,omitempty"`
	Group string `json:"group,omitempty"`
	// Namespace is empty for a ClusterRoleBinding.
	Namespace string              `json:"namespace,omitempty"`
	Binding   string              `json:"binding"`
	Rules     []rbacv1.PolicyRule `json:"rules,omitempty"`
}

func (r *rbacObjects) grants() []grant {
	rules := map[[2]string][]rbacv1.PolicyRule{}
	for _, role := range r.roles.Items {
		rules[[2]string{role.Namespace, role.Name}] = role.Rules
	}
	for _, role := range r.clusterRoles.Items {
		rules[[2]string{"", role.Name}] = role.Rules
	}
	var all []grant
	add := func(namespace, binding string, role rbacv1.RoleRef, subjects []rbacv1.Subject) {
		key := [2]string{namespace, role.Name}
		if role.Kind == "ClusterRole" {
			key[0] = ""
		}
		for _, subject := range subjects {
			given := grant{Namespace: namespace, Binding: binding, Rules: rules[key]}
			if subject.Kind == rbacv1.GroupKind {
				given.Group = subject.Name
			} else {
				given.User = userOf(subject, namespace)
			}
			all = append(all, given)
		}
	}
	for _, binding := range r.clusterBindings.Items {
		add("", binding.Name, binding.RoleRef, binding.Subjects)
	}
	for _, binding := range r.bindings.Items {
		add(binding.Namespace, binding.Name, binding.RoleRef, binding.Subjects)
	}
	return all
}

func (g grant) bindingKind() string {
	if g.Namespace != "" {
		return "RoleBinding"
	}
	return "ClusterRoleBinding"
}

// holder is the subject, with the groups that it is sure to be in.
func (g grant) holder() identity {
	switch {
	case g.Group == unauthenticatedGroup || g.User == "system:anonymous":
		return identity{g.User, []string{unauthenticatedGroup}}
	case g.Group != "":
		return identityOf("", []string{g.Group})
	case g.User == administrator.user:
		return administrator
	}
	return identityOf(g.User, nil)
}

// rulesOf are the rules that count for somebody in a namespace, or with none in the whole cluster.
func rulesOf(grants []grant, who identity, namespace string) (rules []rbacv1.PolicyRule) {
	for _, g := range grants {
		if (g.Namespace == "" || g.Namespace == namespace) && (g.User != "" && g.User == who.user || slices.Contains(who.groups, g.Group)) {
			rules = append(rules, g.Rules...)
		}
	}
	return rules
}

func ruleInWords(rule rbacv1.PolicyRule, namespace string) string {
	what := request{Verb: rule.Verbs[0], Namespace: namespace, Resource: slices.Concat(rule.Resources, rule.NonResourceURLs)[0]}
	if what.Verb == rbacv1.VerbAll {
		what.Verb = "do anything to"
	}
	if what.Resource == rbacv1.ResourceAll {
		what.Resource = "every resource"
		if len(rule.APIGroups) > 0 && rule.APIGroups[0] != rbacv1.APIGroupAll {
			what.Resource += fmt.Sprintf(" of the API group %q", rule.APIGroups[0])
		}
	}
	if len(rule.ResourceNames) > 0 {
		what.Name = rule.ResourceNames[0]
	}
	return inWords(what, false)
}
