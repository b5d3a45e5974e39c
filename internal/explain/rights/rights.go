// Package rights says which binding and role give somebody a right, or which come closest. Kubernetes' own code
// matches the rules, and the API server has the last word where it may be asked.
package rights

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	authorizationv1 "k8s.io/api/authorization/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/component-helpers/auth/rbac/validation"

	"github.com/ckalab/ckalab/internal/explain/answer"
	"github.com/ckalab/ckalab/internal/explain/objects"
)

// A Verdict answers a Question.
type Verdict struct {
	Allowed bool   `json:"allowed"`
	Summary string `json:"summary"`
	// Items are the bindings that give the right, or else those that come closest.
	Items    []answer.Item `json:"items"`
	Unknowns []string      `json:"unknowns"`
}

// Text lays a verdict out for a terminal.
func (v *Verdict) Text(style answer.Style) string {
	p := &answer.Page{Style: style}
	p.Opening(v.Summary, nil)
	if len(v.Items) > 1 {
		p.Items(v.Items)
	}
	p.Unknowns(v.Unknowns)
	return p.String()
}

// A binding is one of either kind, with its role's rules.
type binding struct {
	answer.Subject
	role     rbacv1.RoleRef
	subjects []rbacv1.Subject
	rules    []rbacv1.PolicyRule
	// lacksRole says that there is certainly no such role.
	lacksRole bool
}

func bindings(r *objects.Reader, namespace string) (all []binding) {
	// Those of other namespaces matter only as near misses.
	local := objects.Quietly(r, func() objects.Items[*rbacv1.RoleBinding] { return r.RoleBindings("") })
	roles := objects.Quietly(r, func() objects.Items[*rbacv1.Role] { return r.Roles("") })
	if (!local.Known || !roles.Known) && namespace != "" {
		local, roles = r.RoleBindings(namespace), r.Roles(namespace)
	}
	rules := map[answer.Subject][]rbacv1.PolicyRule{}
	for _, role := range roles.All {
		rules[answer.About("Role", role)] = role.Rules
	}
	for _, role := range r.ClusterRoles().All {
		rules[answer.About("ClusterRole", role)] = role.Rules
	}
	add := func(subject answer.Subject, role rbacv1.RoleRef, subjects []rbacv1.Subject) {
		key, known := answer.Subject{Kind: role.Kind, Namespace: subject.Namespace, Name: role.Name}, roles.Known
		if role.Kind == "ClusterRole" {
			key.Namespace, known = "", r.ClusterRoles().Known
		}
		given, exists := rules[key]
		all = append(all, binding{Subject: subject, role: role, subjects: subjects, rules: given, lacksRole: known && !exists})
	}
	for _, b := range r.ClusterRoleBindings().All {
		add(answer.About("ClusterRoleBinding", b), b.RoleRef, b.Subjects)
	}
	for _, b := range local.All {
		add(answer.About("RoleBinding", b), b.RoleRef, b.Subjects)
	}
	return all
}

func (q Question) isSubject(subject rbacv1.Subject, b binding) bool {
	switch subject.Kind {
	case rbacv1.GroupKind:
		return slices.Contains(q.allGroups(), subject.Name)
	case rbacv1.ServiceAccountKind:
		return q.User == AccountName(cmp.Or(subject.Namespace, b.Namespace), subject.Name)
	}
	return q.User == subject.Name
}

func (q Question) isAllowedBy(rules ...rbacv1.PolicyRule) bool {
	wanted := rbacv1.PolicyRule{Verbs: []string{q.Verb}, APIGroups: []string{q.Group}, Resources: []string{q.resource()}}
	if q.Name != "" {
		wanted.ResourceNames = []string{q.Name}
	}
	if q.Path != "" {
		wanted = rbacv1.PolicyRule{Verbs: wanted.Verbs, NonResourceURLs: []string{q.Path}}
	}
	covers, _ := validation.Covers(rules, []rbacv1.PolicyRule{wanted})
	return covers
}

// ByRoles answers from the roles and bindings alone.
func ByRoles(r *objects.Reader, q Question) *Verdict {
	v := &Verdict{Items: []answer.Item{}, Unknowns: []string{}}
	all := bindings(r, q.Namespace)
	for _, b := range all {
		at := slices.IndexFunc(b.subjects, func(s rbacv1.Subject) bool { return q.isSubject(s, b) })
		if at >= 0 && (b.Namespace == "" || b.Namespace == q.Namespace) && q.isAllowedBy(b.rules...) {
			detail := fmt.Sprintf("%s gives %s %s the %s %s, which allows it.", b.Subject, b.subjects[at].Kind, b.subjects[at].Name, b.role.Kind, b.role.Name)
			v.Items = append(v.Items, answer.Item{Name: b.String(), OK: true, Detail: detail})
		}
	}
	switch v.Allowed = true; {
	case len(v.Items) > 0:
		v.Summary = fmt.Sprintf("%s may %s. %s", q.who(), q.what(), v.Items[0].Detail)
	case slices.Contains(q.Groups, "system:masters"):
		v.Summary = fmt.Sprintf("%s may %s. The group system:masters may do anything, whatever the roles say.", q.who(), q.what())
	default:
		v.Allowed, v.Items = false, q.nearestMisses(all)
		v.Summary = fmt.Sprintf("%s may not %s. %s", q.who(), q.what(), q.noBinding(all, v.Items))
	}
	if namespace, name, is := q.account(); is {
		if accounts := objects.Quietly(r, func() objects.Items[*corev1.ServiceAccount] { return r.ServiceAccounts(namespace) }); accounts.Lacks(name) {
			v.Summary += " That ServiceAccount does not exist." + accounts.Nearest(name)
		}
	} else if q.User != "" && len(q.Groups) == 0 && !v.Allowed {
		v.Unknowns = append(v.Unknowns, "A user's groups come from their certificate or token, which the cluster does not keep. Name them with --group.")
	}
	return v
}

// Judge is ByRoles, checked with the API server. That asks it a question, and stores nothing.
func Judge(ctx context.Context, client kubernetes.Interface, q Question) (*Verdict, error) {
	r := objects.NewReader(ctx, client)
	v := ByRoles(r, q)
	if r.Err() != nil {
		return nil, r.Err()
	}
	unread := r.Unknowns()
	v.Unknowns = append(v.Unknowns, unread...)
	switch status, err := Review(ctx, client, q); {
	case apierrors.IsForbidden(err) && len(unread) > 0 && !v.Allowed:
		v.Summary = fmt.Sprintf("Nothing that you may read lets %s %s, and you may not ask the API server.", q.who(), q.what())
	case apierrors.IsForbidden(err):
		v.Unknowns = append(v.Unknowns, "You may not ask the API server, so its other authorizers, such as a webhook, are left out.")
	case err != nil:
		return nil, fmt.Errorf("asking the API server: %w", err)
	case status.Allowed && !v.Allowed:
		v.Allowed, v.Items = true, []answer.Item{}
		v.Summary = fmt.Sprintf("%s may %s. No binding that could be read allows it, but the API server does. %s", q.who(), q.what(), reasonOf(status))
	case !status.Allowed && v.Allowed:
		v.Allowed = false
		v.Summary = fmt.Sprintf("%s may not %s. The roles allow it, but the API server refuses. %s", q.who(), q.what(), reasonOf(status))
	}
	return v, nil
}

func reasonOf(status authorizationv1.SubjectAccessReviewStatus) string {
	if status.Reason == "" {
		return "It gives no reason."
	}
	return "It says: " + answer.Quote(status.Reason)
}

// Review is the API server's own answer. Somebody who administers one namespace may ask about that one.
func Review(ctx context.Context, client kubernetes.Interface, q Question) (authorizationv1.SubjectAccessReviewStatus, error) {
	spec := authorizationv1.SubjectAccessReviewSpec{User: q.User, Groups: q.allGroups(), ResourceAttributes: &q.ResourceAttributes}
	if q.Path != "" {
		spec.ResourceAttributes, spec.NonResourceAttributes = nil, &authorizationv1.NonResourceAttributes{Verb: q.Verb, Path: q.Path}
	}
	review, err := client.AuthorizationV1().SubjectAccessReviews().Create(ctx, &authorizationv1.SubjectAccessReview{Spec: spec}, metav1.CreateOptions{})
	if !apierrors.IsForbidden(err) || q.Namespace == "" {
		return review.Status, err
	}
	local, err := client.AuthorizationV1().LocalSubjectAccessReviews(q.Namespace).Create(ctx,
		&authorizationv1.LocalSubjectAccessReview{ObjectMeta: metav1.ObjectMeta{Namespace: q.Namespace}, Spec: spec}, metav1.CreateOptions{})
	return local.Status, err
}
