package school

import (
	"fmt"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"testing"

	authorizationv1 "k8s.io/api/authorization/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/kubernetes"
)

// rightsOf asks the API server for all that an account may do in a namespace.
func (s *school) rightsOf(t *testing.T, account, in string) (rights []string) {
	review, err := kubernetes.NewForConfigOrDie(s.as(t, account)).AuthorizationV1().SelfSubjectRulesReviews().Create(t.Context(),
		&authorizationv1.SelfSubjectRulesReview{Spec: authorizationv1.SelfSubjectRulesReviewSpec{Namespace: in}}, metav1.CreateOptions{})
	must(t, err)
	if review.Status.Incomplete {
		t.Fatalf("the list of rules is incomplete: %s", review.Status.EvaluationError)
	}
	for _, rule := range review.Status.ResourceRules {
		for _, verb := range rule.Verbs {
			rights = append(rights, fmt.Sprint(verb, " ", rule.APIGroups, rule.Resources, rule.ResourceNames))
		}
	}
	for _, rule := range review.Status.NonResourceRules {
		rights = append(rights, fmt.Sprint(rule.Verbs, rule.NonResourceURLs))
	}
	slices.Sort(rights)
	return rights
}

func (s *school) serverHasNoMoreRights(t *testing.T) {
	for in, want := range map[string][]string{
		namespace:     {"create [] [pods] []", "delete [] [pods] []", "get [] [pods] []", "get [apps] [deployments] [ckalab]", "list [] [pods] []"},
		"kube-system": nil,
	} {
		anybodys := s.rightsOf(t, "default", in)
		got := slices.DeleteFunc(s.rightsOf(t, release, in), func(right string) bool { return slices.Contains(anybodys, right) })
		if !slices.Equal(got, want) {
			t.Errorf("in %s, beyond what any account may, the server may %q", in, got)
		}
	}

	client := kubernetes.NewForConfigOrDie(s.as(t, release))
	lab := s.await(t, 1, "lab")[0]
	names := strings.NewReplacer("NS", "namespaces/"+namespace, "LAB", lab.Name)
	for _, attempt := range []string{
		"GET /api/v1/NS/secrets", "GET /api/v1/NS/configmaps", "GET /api/v1/nodes", "GET /api/v1/pods",
		"POST /api/v1/namespaces/default/pods", "PUT /api/v1/NS/pods/LAB", "DELETE /api/v1/NS/pods",
		"POST /api/v1/NS/pods/LAB/exec", "GET /api/v1/NS/pods/LAB/log", "PUT /api/v1/NS/pods/LAB/ephemeralcontainers",
		"POST /api/v1/NS/serviceaccounts/default/token", "DELETE /api/v1/NS/persistentvolumeclaims/ckalab-data",
		"DELETE /api/v1/NS/resourcequotas/ckalab", "PUT /api/v1/NS",
		"PUT /apis/apps/v1/NS/deployments/ckalab", "GET /apis/apps/v1/NS/deployments/another",
		"DELETE /apis/networking.k8s.io/v1/NS/networkpolicies/ckalab", "POST /apis/rbac.authorization.k8s.io/v1/NS/rolebindings",
	} {
		method, path, _ := strings.Cut(names.Replace(attempt), " ")
		var status int
		if client.CoreV1().RESTClient().Verb(method).AbsPath(path).Do(t.Context()).StatusCode(&status); status != http.StatusForbidden {
			t.Errorf("%s %s was answered with %d", method, path, status)
		}
	}
}

func (s *school) labIsConfined(t *testing.T) {
	lab, server := s.await(t, 1, "lab")[0], s.await(t, 1, "server")[0]

	// That both run shows that they were admitted, and this that admission was looking.
	loose := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Name: "loose"}, Spec: *lab.Spec.DeepCopy()}
	loose.Spec.SecurityContext.SeccompProfile = nil
	_, err := kubernetes.NewForConfigOrDie(s.as(t, release)).CoreV1().Pods(namespace).Create(t.Context(), loose, metav1.CreateOptions{DryRun: []string{metav1.DryRunAll}})
	if !apierrors.IsForbidden(err) || !strings.Contains(err.Error(), `violates PodSecurity "restricted:latest"`) {
		t.Errorf("a lab's Pod with no seccomp profile: %v", err)
	}

	for _, pod := range []corev1.Pod{lab, server} {
		resources := pod.Spec.Containers[0].Resources
		for _, name := range []corev1.ResourceName{corev1.ResourceCPU, corev1.ResourceMemory, corev1.ResourceEphemeralStorage} {
			if request, limit := resources.Requests[name], resources.Limits[name]; request.IsZero() || limit.IsZero() {
				t.Errorf("%s lacks a request or a limit for %s", pod.Name, name)
			}
		}
	}
	s.learner.Types(t, `[ $(id -u) = 10001 ] && [ ! -e /var/run/secrets ] && [ "$(ls /var/lib/ckalab)" = cluster ]`)
	// The image has an empty /data. One that cannot be listed is not known to be empty.
	s.learner.Types(t, `[ ! -e /data ] || [ -z "$(ls -A /data 2>&1)" ]`)

	// An embedded host enforces no NetworkPolicy, so this is only what it says of the Pods.
	policy, err := s.admin.NetworkingV1().NetworkPolicies(namespace).Get(t.Context(), release, metav1.GetOptions{})
	must(t, err)
	picks := func(selector *metav1.LabelSelector, pod corev1.Pod) bool {
		parsed, err := metav1.LabelSelectorAsSelector(selector)
		must(t, err)
		return parsed.Matches(labels.Set(pod.Labels))
	}
	spec, both := policy.Spec, []networkingv1.PolicyType{networkingv1.PolicyTypeIngress, networkingv1.PolicyTypeEgress}
	if !picks(&spec.PodSelector, lab) || picks(&spec.PodSelector, server) || !reflect.DeepEqual(spec.PolicyTypes, both) || len(spec.Egress) > 0 {
		t.Errorf("the policy does not shut in the labs, and them alone: %v", &spec)
	}
	if len(spec.Ingress) != 1 || len(spec.Ingress[0].From) != 1 || len(spec.Ingress[0].Ports) != 1 {
		t.Fatalf("the policy has other than one way in: %v", &spec)
	}
	from, port := spec.Ingress[0].From[0], spec.Ingress[0].Ports[0].Port
	if from.NamespaceSelector != nil || !picks(from.PodSelector, server) || picks(from.PodSelector, lab) || port.IntVal != lab.Spec.Containers[0].Ports[0].ContainerPort {
		t.Errorf("the policy's way in is not the server's to the agent: %v", &spec)
	}
}
