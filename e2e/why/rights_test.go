package why

import (
	"fmt"

	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ckalab/ckalab/internal/explain/objects"
	"github.com/ckalab/ckalab/internal/explain/rights"
)

var generated = metav1.ListOptions{LabelSelector: "generated"}

func named(format string, values ...any) metav1.ObjectMeta {
	return metav1.ObjectMeta{Name: fmt.Sprintf(format, values...), Labels: map[string]string{"generated": ""}}
}

func (d dice) rules(clusterWide bool) (rules []rbacv1.PolicyRule) {
	for range 1 + d.IntN(3) {
		rule := rbacv1.PolicyRule{Verbs: []string{pick(d, "get", "get", "delete", "*"), pick(d, "get", "list")}}
		if clusterWide && d.oneIn(5) {
			rule.NonResourceURLs = []string{pick(d, "/metrics", "/metrics/*", "/met*", "*")}
		} else {
			rule.APIGroups = []string{pick(d, "", "", "apps", "*")}
			rule.Resources = []string{pick(d, "pods", "pods/log", "deployments", "*"), pick(d, "nodes", "*/scale", "pods/*", "deployments/scale", "pod")}
			if d.oneIn(4) {
				rule.ResourceNames = []string{pick(d, "web", "db", "*")}
			}
		}
		rules = append(rules, rule)
	}
	return rules
}

func (d dice) subjects(clusterWide bool) []rbacv1.Subject {
	account := rbacv1.Subject{Kind: "ServiceAccount", Name: "robot", Namespace: pick(d, "east", "west")}
	if !clusterWide && d.oneIn(3) {
		account.Namespace = ""
	}
	return []rbacv1.Subject{pick(d, account, account,
		rbacv1.Subject{Kind: "User", Name: pick(d, "tester", "Tester", "robot", rights.AccountName("east", "robot"))},
		rbacv1.Subject{Kind: "Group", Name: pick(d, "staff", "tester", "system:serviceaccounts:east", "system:serviceaccounts", "system:authenticated")})}
}

func (d dice) question() rights.Question {
	q := rights.Question{User: pick(d, "tester", rights.AccountName("east", "robot"), rights.AccountName("west", "robot"))}
	if d.oneIn(3) {
		q.Groups = []string{"staff"}
	}
	if q.Verb = pick(d, "get", "get", "list", "delete"); d.oneIn(8) {
		q.Path = pick(d, "/metrics", "/metrics/slis", "/logs")
		return q
	}
	what := pick(d, [3]string{"", "pods"}, [3]string{"", "pods", "log"}, [3]string{"", "nodes"}, [3]string{"apps", "deployments"}, [3]string{"apps", "deployments", "scale"})
	q.Group, q.Resource, q.Subresource, q.Name, q.Namespace = what[0], what[1], what[2], pick(d, "", "web"), pick(d, "east", "east", "west", "")
	return q
}

// compareRights asks the roles alone, and then the API server.
func compareRights(r rig) {
	d, seen, rbac, ctx := r.dice(), map[string]int{}, r.client.RbacV1(), r.Context()
	r.sh("kubectl create namespace east; kubectl create namespace west")
	empty := func() {
		for _, namespace := range []string{"east", "west"} {
			r.check(rbac.Roles(namespace).DeleteCollection(ctx, metav1.DeleteOptions{}, generated))
			r.check(rbac.RoleBindings(namespace).DeleteCollection(ctx, metav1.DeleteOptions{}, generated))
		}
		r.check(rbac.ClusterRoles().DeleteCollection(ctx, metav1.DeleteOptions{}, generated))
		r.check(rbac.ClusterRoleBindings().DeleteCollection(ctx, metav1.DeleteOptions{}, generated))
	}
	defer empty()
	var reader *objects.Reader
	for i := range r.cases() {
		if i%25 == 0 {
			empty()
			for n := range 3 {
				r.done(rbac.Roles(pick(d, "east", "west")).Create(ctx, &rbacv1.Role{ObjectMeta: named("r%d", n), Rules: d.rules(false)}, metav1.CreateOptions{}))
				r.done(rbac.ClusterRoles().Create(ctx, &rbacv1.ClusterRole{ObjectMeta: named("r%d", n), Rules: d.rules(true)}, metav1.CreateOptions{}))
			}
			for n := range 8 {
				role := rbacv1.RoleRef{Kind: "ClusterRole", Name: fmt.Sprint("r", d.IntN(4))}
				if n < 2 {
					r.done(rbac.ClusterRoleBindings().Create(ctx, &rbacv1.ClusterRoleBinding{ObjectMeta: named("b%d", n), RoleRef: role, Subjects: d.subjects(true)}, metav1.CreateOptions{}))
					continue
				}
				role.Kind = pick(d, "Role", "ClusterRole")
				r.done(rbac.RoleBindings(pick(d, "east", "west")).Create(ctx, &rbacv1.RoleBinding{ObjectMeta: named("b%d", n), RoleRef: role, Subjects: d.subjects(false)}, metav1.CreateOptions{}))
			}
			reader = objects.NewReader(ctx, r.client)
		}
		q := d.question()
		verdict := rights.ByRoles(reader, q)
		r.check(reader.Err())
		// The API server's authorizer reads from a cache.
		r.await(func() string {
			status, err := rights.Review(ctx, r.client, q)
			if r.check(err); status.Allowed != verdict.Allowed {
				return fmt.Sprintf("case %d, %+v: the API server says %+v, and why says: %s", i, q, status, verdict.Summary)
			}
			return ""
		})
		seen[fmt.Sprint(verdict.Allowed, len(verdict.Items) > 0)]++
	}
	r.wantSeen(seen, "true true", "false true", "false false")
}
