package check

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"time"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/ckalab/ckalab/plain"
)

const listWebhooks = "kubectl get validatingwebhookconfigurations,mutatingwebhookconfigurations"

// The API server gives these no status code or reason of their own.
var (
	webhookFailed  = regexp.MustCompile(`failed calling webhook "([^"]+)"`)
	webhookRefused = regexp.MustCompile(`admission webhook "[^"]+" (denied the request|does not support dry run)`)
)

// isRefusal reports whether the API server decided against a request.
func isRefusal(err error) bool {
	return apierrors.IsForbidden(err) || apierrors.IsInvalid(err) || err != nil && webhookRefused.MatchString(err.Error())
}

// throughAdmission sends a dry run, and returns its error unless a webhook got in the way. called
// starts a sentence about the request. A webhook can take 30 seconds to fail, so a grade asks once.
func (v *view) throughAdmission(called string, send func() error) error {
	if verdict := v.obstructed[called]; verdict != nil {
		return copyOf(verdict)
	}
	err := send()
	if err == nil || v.ctx.Err() != nil {
		return err
	}
	if hook := webhookFailed.FindStringSubmatch(err.Error()); hook != nil && apierrors.IsInternalError(err) {
		v.obstructed[called] = missed(listWebhooks,
			"%s would be refused, because the API server cannot get an answer from the admission webhook %s. Fix that webhook, or delete its configuration.",
			called, brief(hook[1]))
		return copyOf(v.obstructed[called])
	}
	if errors.Is(err, context.DeadlineExceeded) || apierrors.IsTimeout(err) {
		if suspicion := v.suspectWebhooks(); suspicion != "" {
			v.obstructed[called] = unknown(fmt.Sprintf("%s got no answer within %s. %s", called, plain.Count(int(requestTimeout.Seconds()), "second"), suspicion))
			return v.obstructed[called]
		}
	}
	return err
}

// copyOf lets each assertion reword a miss for itself.
func copyOf(verdict error) error {
	if m := asMiss(verdict); m != nil {
		return new(*m)
	}
	return verdict
}

// suspectWebhooks names the cluster's admission webhooks. It is empty if there are none, or if the
// API server does not answer reads either.
func (v *view) suspectWebhooks() string {
	var (
		validating admissionv1.ValidatingWebhookConfigurationList
		mutating   admissionv1.MutatingWebhookConfigurationList
		names      []string
	)
	if v.client.Resources().List(v.ctx, &validating) != nil || v.client.Resources().List(v.ctx, &mutating) != nil {
		return ""
	}
	for _, configuration := range validating.Items {
		names = append(names, "ValidatingWebhookConfiguration "+configuration.Name)
	}
	for _, configuration := range mutating.Items {
		names = append(names, "MutatingWebhookConfiguration "+configuration.Name)
	}
	if len(names) == 0 {
		return ""
	}
	return fmt.Sprintf("An admission webhook may be blocking it: look at %s.", brief(plain.List(names, "and")))
}

// A component is a part of the control plane that can be stopped, with its program and a request that it depends on.
type component struct {
	called, program, user, binding string
	needs                          request
}

var scheduler = component{"The scheduler", "kube-scheduler", "system:kube-scheduler", "system:kube-scheduler", request{Verb: "create", Resource: "pods", Subresource: "binding"}}

func controller(kind, account string, needs request) component {
	return component{"The " + kind + " controller", "kube-controller-manager", serviceAccountPrefix + "kube-system:" + account, "system:controller:" + account, needs}
}

var (
	createPods  = request{Verb: "create", Resource: "pods"}
	replicaSets = controller("ReplicaSet", "replicaset-controller", createPods)
	// controllers are those that make the Pods of each kind of workload.
	controllers = map[string][]component{
		"Deployment":  {controller("Deployment", "deployment-controller", request{Verb: "create", Group: "apps", Resource: "replicasets"}), replicaSets},
		"ReplicaSet":  {replicaSets},
		"DaemonSet":   {controller("DaemonSet", "daemon-set-controller", createPods)},
		"StatefulSet": {controller("StatefulSet", "statefulset-controller", createPods)},
		"Job":         {controller("Job", "job-controller", createPods)},
	}
)

// unlessStopped settles a moving miss that waits for a component which does not run, or has lost its rights.
func (v *view) unlessStopped(m *miss, namespace string, components ...component) error {
	if !m.moving || time.Since(v.started) < reactionTime {
		return m
	}
	for _, c := range components {
		if down, err := v.isProgramDown(c.program); err != nil {
			return err
		} else if down {
			return missed("kubectl get pods -n kube-system", "%s %s is not running.", m.detail, c.program).unlessBy(v.started.Add(probeTime))
		}
		c.needs.Namespace = namespace
		if allowed, err := v.allows(identityOf(c.user, nil), c.needs); err != nil {
			return err
		} else if !allowed {
			return missed("kubectl describe clusterrolebinding "+c.binding,
				"%s %s may no longer %s: the ClusterRoleBinding %s, or its role, was changed or deleted. Put it back, or reset the exercise.",
				m.detail, c.called, inWords(c.needs, false), c.binding)
		}
	}
	return m
}

// LostRights says what to do when the API server refuses the user whom a grade acts as. That happens
// only on a cluster of one's own: a lab's grader is in the group system:masters, which RBAC cannot limit.
func LostRights(refusal error) string {
	return fmt.Sprintf("The kubeconfig's user is not an administrator of this cluster (%v). If you deleted or changed its ClusterRoleBinding, put that back, "+
		"or use a kubeconfig that needs none, such as kubeadm's /etc/kubernetes/super-admin.conf.", refusal)
}
