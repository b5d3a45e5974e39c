package health

import (
	"slices"
	"strings"

	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/ckalab/ckalab/internal/explain/answer"
	"github.com/ckalab/ckalab/plain"
)

const (
	cannotScale = "cannot scale"
	metricsAPI  = "metrics.k8s.io/v1beta1"
)

// Autoscaler says why a HorizontalPodAutoscaler shows <unknown>.
func (c *Checker) Autoscaler(scaler *autoscalingv2.HorizontalPodAutoscaler) *answer.Answer {
	a := answer.New(answer.About("HorizontalPodAutoscaler", scaler))
	var trouble string
	for _, state := range scaler.Status.Conditions {
		switch {
		case state.Type == autoscalingv2.ScalingLimited && state.Status == corev1.ConditionTrue:
			a.Add("It is held back: %s", answer.Quote(state.Message))
		case (state.Type == autoscalingv2.AbleToScale || state.Type == autoscalingv2.ScalingActive) && state.Status == corev1.ConditionFalse && trouble == "":
			trouble = answer.Quote(state.Message)
		}
	}
	ref := scaler.Spec.ScaleTargetRef
	if c.explainTarget(a, scaler); !a.OK {
		return a
	}
	switch {
	case trouble != "":
		return a.Fail(cannotScale, "Its controller says: %s", trouble)
	case len(scaler.Status.Conditions) == 0 && follows(a, cannotScale, c.Component(ControllerManager)):
		return a
	case len(scaler.Status.Conditions) == 0:
		return a.Fail("has no figures yet", "Its controller has not looked at it. It does so every 15 seconds.")
	}
	return a.Say("gets its metrics, and wants %s for %s %s.", plain.Count(int(scaler.Status.DesiredReplicas), "Pod"), ref.Kind, ref.Name)
}

// explainTarget fails the answer for a cause in the workload, or in the source of its figures.
func (c *Checker) explainTarget(a *answer.Answer, scaler *autoscalingv2.HorizontalPodAutoscaler) {
	ref, workloads := scaler.Spec.ScaleTargetRef, c.Workloads(scaler.Namespace)
	at := slices.IndexFunc(workloads, func(w Workload) bool { return strings.EqualFold(w.Kind, ref.Kind) && w.Name == ref.Name })
	switch deployments, sets := c.Deployments(scaler.Namespace), c.StatefulSets(scaler.Namespace); {
	case ref.Kind == "Deployment" && deployments.Lacks(ref.Name):
		a.Fail(cannotScale, "Its target, Deployment %s, does not exist.%s", ref.Name, deployments.Nearest(ref.Name))
	case ref.Kind == "StatefulSet" && sets.Lacks(ref.Name):
		a.Fail(cannotScale, "Its target, StatefulSet %s, does not exist.%s", ref.Name, sets.Nearest(ref.Name))
	case at >= 0:
		c.explainMetrics(a, scaler, workloads[at])
	}
}

func (c *Checker) explainMetrics(a *answer.Answer, scaler *autoscalingv2.HorizontalPodAutoscaler, target Workload) {
	pods := c.PodsOf(target)
	for _, metric := range scaler.Spec.Metrics {
		wanted := metric.ContainerResource
		if metric.Resource != nil {
			wanted = &autoscalingv2.ContainerResourceMetricSource{Name: metric.Resource.Name, Target: metric.Resource.Target}
		}
		if wanted == nil {
			continue
		}
		if err := c.Serves(metricsAPI); apierrors.IsNotFound(err) {
			a.Fail(cannotScale, "The cluster has no metrics API (%s), so nothing measures %s. metrics-server provides it.", metricsAPI, wanted.Name)
			return
		} else if apierrors.IsServiceUnavailable(err) {
			a.Fail(cannotScale, "The metrics API (%s) does not answer. Look: ckalab why svc/metrics-server -n kube-system", metricsAPI)
			return
		}
		for _, pod := range pods {
			if name := lacksRequest(pod, wanted); name != "" {
				a.Fail(cannotScale, "Its target is a percentage of the %s request, and the container %s of Pod %s has no %s request.", wanted.Name, name, pod.Name, wanted.Name)
				return
			}
		}
	}
	if len(pods) > 0 && !slices.ContainsFunc(pods, IsServing) {
		follows(a, cannotScale, c.Workload(target))
	}
}

// lacksRequest names a container that keeps a Pod's use from being worked out as a percentage.
func lacksRequest(pod *corev1.Pod, wanted *autoscalingv2.ContainerResourceMetricSource) string {
	if wanted.Target.Type != autoscalingv2.UtilizationMetricType || wanted.Container == "" && pod.Spec.Resources != nil && len(pod.Spec.Resources.Requests) > 0 {
		return ""
	}
	for _, k := range containersOf(pod) {
		if _, has := k.Resources.Requests[wanted.Name]; !has && !k.mustFinish && (wanted.Container == "" || wanted.Container == k.Name) {
			return k.Name
		}
	}
	return ""
}
