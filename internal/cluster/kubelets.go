package cluster

import (
	"context"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
)

// A Kubelet is what a node's machine knows of its kubelet, which the Node shows only later.
type Kubelet struct {
	Runs bool
	// Started is when the one that runs did, by its machine's clock, if that is known.
	Started time.Time
	// Fault says how it failed, if it has.
	Fault string
	// Rebooting says that the machine is going down or coming up, or does not answer.
	Rebooting bool
	// Touched is when somebody last typed on that machine, or started or stopped something there, by our clock.
	Touched time.Time
}

// Kubelets are by the names of their nodes.
type Kubelets map[string]Kubelet

// A KubeletReporter is a Cluster that knows how its kubelets stand.
type KubeletReporter interface {
	// Kubelets may return nothing if the cluster has died.
	Kubelets(ctx context.Context) Kubelets
}

// IsSilent says that the cluster has stopped hearing from a node's kubelet.
func IsSilent(node *corev1.Node) bool { return readiness(node) == corev1.ConditionUnknown }

// IsReady says that a Node is Ready.
func IsReady(node *corev1.Node) bool { return readiness(node) == corev1.ConditionTrue }

func readiness(node *corev1.Node) corev1.ConditionStatus {
	for _, condition := range node.Status.Conditions {
		if condition.Type == corev1.NodeReady {
			return condition.Status
		}
	}
	return corev1.ConditionFalse
}

// UntilAKubeletFails returns a context that ends, with the kubelet's own words as its cause, if one of those nodes' does.
func UntilAKubeletFails(ctx context.Context, c Cluster, nodes ...string) (context.Context, func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	if reporter, reports := c.(KubeletReporter); reports {
		go func() {
			for ctx.Err() == nil {
				all := reporter.Kubelets(ctx)
				for _, name := range nodes {
					if fault := all[name].Fault; fault != "" {
						cancel(fmt.Errorf("the kubelet of %s has failed (%.600s): see `ssh %[1]s journalctl -u kubelet`", name, fault))
					}
				}
				time.Sleep(200 * time.Millisecond)
			}
		}()
	}
	return ctx, func() { cancel(nil) }
}
