package cluster

import (
	"context"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
)

// Heartbeats are the times at which kubelets last renewed their leases, by node. Each is by that node's own
// clock, which may be far from ours: a virtual machine's stands still while a laptop sleeps.
type Heartbeats map[string]time.Time

// ReadHeartbeats gives the zero time for a node that has no lease.
func ReadHeartbeats(ctx context.Context, client kubernetes.Interface, names ...string) (Heartbeats, error) {
	beats := Heartbeats{}
	for _, name := range names {
		lease, err := client.CoordinationV1().Leases(corev1.NamespaceNodeLease).Get(ctx, name, metav1.GetOptions{})
		switch {
		case err == nil && lease.Spec.RenewTime != nil:
			beats[name] = lease.Spec.RenewTime.Time
		case err == nil || apierrors.IsNotFound(err):
			beats[name] = time.Time{}
		default:
			return nil, err
		}
	}
	return beats, nil
}

// AwaitNext waits until each of the kubelets has renewed its lease again.
// A Node's Ready condition cannot show that: it stays true for a while after the kubelet stops.
func (last Heartbeats) AwaitNext(ctx context.Context, client kubernetes.Interface) error {
	return Await(ctx, func(ctx context.Context) error {
		for name, before := range last {
			now, err := ReadHeartbeats(ctx, client, name)
			if err != nil {
				return err
			}
			if now[name].IsZero() || now[name].Equal(before) {
				return fmt.Errorf("the kubelet of %s has not reported", name)
			}
		}
		return nil
	})
}

// HasReported returns nil if a kubelet has renewed its lease after a given time by its own machine's clock.
func HasReported(ctx context.Context, client kubernetes.Interface, name string, after time.Time) error {
	beats, err := ReadHeartbeats(ctx, client, name)
	if err == nil && (beats[name].IsZero() || beats[name].Before(after)) {
		return fmt.Errorf("the kubelet of %s has not reported", name)
	}
	return err
}
