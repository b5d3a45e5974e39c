package gateway

import (
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	typedcorev1 "k8s.io/client-go/kubernetes/typed/core/v1"
)

const (
	managedBy = "app.kubernetes.io/managed-by"
	// firstPodPort is above the probe's port, and far below those of outgoing connections.
	firstPodPort = 11000
)

// expose gives each Gateway a Service, which maps its ports to ports of this Pod, and deletes the other Services.
// They are the only record of that mapping, so it reads them afresh: a cache that is behind would show a port as free.
func expose(ctx context.Context, client typedcorev1.ServiceInterface, gateways []*gateway) error {
	found, err := client.List(ctx, metav1.ListOptions{LabelSelector: managedBy + "=" + ownName})
	if err != nil {
		return fmt.Errorf("listing the Gateways' Services: %w", err)
	}
	unclaimed, taken := map[string]*corev1.Service{}, podPorts{}
	for _, service := range found.Items {
		unclaimed[service.Name] = &service
		for _, port := range service.Spec.Ports {
			taken[port.TargetPort.IntVal] = true
		}
	}
	for _, g := range gateways {
		if len(g.ports()) == 0 {
			continue
		}
		name := serviceName(g)
		if g.service, err = ensureService(ctx, client, g, unclaimed[name], taken); err != nil {
			g.service, g.failure = unclaimed[name], fmt.Errorf("writing the Service %s/%s: %w", ownNamespace, name, err)
		}
		delete(unclaimed, name)
	}
	for name := range unclaimed {
		if err := client.Delete(ctx, name, metav1.DeleteOptions{}); err != nil && !apierrors.IsNotFound(err) {
			return fmt.Errorf("deleting the Service %s/%s: %w", ownNamespace, name, err)
		}
	}
	return nil
}

// serviceName is valid and distinct, whatever the Gateway's name.
func serviceName(g *gateway) string {
	sum := sha256.Sum256([]byte(g.Namespace + "/" + g.Name))
	return fmt.Sprintf("gateway-%.46s-%x", g.Namespace+"-"+strings.ReplaceAll(g.Name, ".", "-"), sum[:4])
}

func ensureService(ctx context.Context, client typedcorev1.ServiceInterface, g *gateway, existing *corev1.Service, taken podPorts) (*corev1.Service, error) {
	service := existing.DeepCopy()
	if existing == nil {
		service = &corev1.Service{
			ObjectMeta: metav1.ObjectMeta{Name: serviceName(g), Labels: map[string]string{managedBy: ownName}},
			Spec:       corev1.ServiceSpec{Type: corev1.ServiceTypeLoadBalancer},
		}
	}
	before := service.Spec.Ports
	service.Spec.Selector, service.Spec.Ports = map[string]string{"app.kubernetes.io/name": ownName}, nil
	for _, number := range slices.Sorted(maps.Keys(g.ports())) {
		port := corev1.ServicePort{Name: portName(number), Port: number}
		if i := slices.IndexFunc(before, func(old corev1.ServicePort) bool {
			return old.Name == port.Name && old.Port == number && old.TargetPort.IntVal >= firstPodPort
		}); i >= 0 {
			port = before[i]
		} else {
			port.TargetPort = intstr.FromInt32(taken.take())
		}
		service.Spec.Ports = append(service.Spec.Ports, port)
	}
	switch {
	case existing == nil:
		return client.Create(ctx, service, metav1.CreateOptions{})
	case equality.Semantic.DeepEqual(existing.Spec, service.Spec):
		return existing, nil
	}
	return client.Update(ctx, service, metav1.UpdateOptions{})
}

func portName(number int32) string { return fmt.Sprintf("port-%d", number) }

// podPorts are those that a Service leads to.
type podPorts map[int32]bool

func (p podPorts) take() int32 {
	port := int32(firstPodPort)
	for p[port] {
		port++
	}
	p[port] = true
	return port
}
