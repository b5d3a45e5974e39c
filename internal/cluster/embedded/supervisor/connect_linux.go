package supervisor

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"

	"github.com/ckalab/ckalab/internal/cluster"
	"github.com/ckalab/ckalab/internal/cluster/embedded/addons/metrics"
	"github.com/ckalab/ckalab/internal/cluster/embedded/addons/storage"
	"github.com/ckalab/ckalab/internal/cluster/embedded/network"
	"github.com/ckalab/ckalab/internal/cluster/embedded/network/proxy"
)

// dnsWait bounds the wait for a resumed cluster's DNS, which the learner may have broken.
const dnsWait = 5 * time.Second

// Connect implements embedded.Nodes.
func (m *machines) Connect(ctx context.Context, config *rest.Config) (err error) {
	life := context.WithoutCancel(ctx)
	own := rest.CopyConfig(config)
	own.UserAgent, own.ContentType = "ckalab-supervisor", "application/vnd.kubernetes.protobuf"
	if m.client, err = kubernetes.NewForConfig(own); err != nil {
		return err
	}
	shared := informers.NewSharedInformerFactoryWithOptions(m.client, 0, informers.WithTransform(dropManagedFields))
	for _, n := range m.nodes {
		if n.proxy, err = proxy.New(life, shared, n.network); err != nil {
			return err
		}
		// Such a profile has no kube-proxy Pods to follow.
		n.proxy.SetRunning(m.profile.OwnSystem)
	}
	err = errors.Join(
		m.router.EnforcePolicies(life, shared), storage.Provision(life, m.client, shared, m),
		serveMetrics(metrics.Handler(m.client, shared)), serveNames(m.profile),
	)
	if err != nil {
		return err
	}
	shared.Start(life.Done())
	if m.resume {
		if err := m.resumePods(ctx); err != nil {
			return err
		}
	}
	close(m.connected)
	if m.resume || m.profile.OwnSystem {
		return nil
	}
	return errors.Join(cluster.Create(ctx, config, storage.Manifests), cluster.Create(ctx, config, metrics.Manifests))
}

// resumePods brings the network back first, so that no program meets a cluster that is half awake.
func (m *machines) resumePods(ctx context.Context) error {
	for _, n := range m.nodes {
		n.runtime.ResumeSandboxes(ctx)
	}
	if err := m.router.AwaitPolicies(ctx); err != nil {
		return err
	}
	for _, n := range m.nodes {
		n.runtime.ResumeContainers(ctx, func(namespace string) bool { return namespace == metav1.NamespaceSystem })
	}
	if !m.profile.OwnSystem {
		m.awaitDNS(ctx)
	}
	for _, n := range m.nodes {
		n.runtime.ResumeContainers(ctx, func(string) bool { return true })
	}
	return nil
}

// awaitDNS asks each of CoreDNS's Pods, since a query to the Service may go to any of them.
func (m *machines) awaitDNS(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, dnsWait)
	defer cancel()
	pods, err := m.client.CoreV1().Pods(metav1.NamespaceSystem).List(ctx, metav1.ListOptions{
		LabelSelector: "k8s-app=kube-dns", FieldSelector: "status.phase=Running",
	})
	if err != nil {
		return
	}
	for _, pod := range pods.Items {
		on, err := m.node(pod.Spec.NodeName)
		if err != nil {
			continue
		}
		_ = cluster.Await(ctx, func(ctx context.Context) error {
			return network.Within(on.network.Namespace(), func() error {
				connection, err := (&net.Dialer{}).DialContext(ctx, "tcp4", net.JoinHostPort(pod.Status.PodIP, "53"))
				if err != nil {
					return err
				}
				return connection.Close()
			})
		})
	}
}

func dropManagedFields(object any) (any, error) {
	if accessor, err := meta.Accessor(object); err == nil {
		accessor.SetManagedFields(nil)
	}
	return object, nil
}

// background runs a service, whose end for any reason ends the lab. The provider shows this last line.
func background(name string, run func() error) {
	go func() {
		fmt.Fprintf(os.Stderr, "%s ended: %v\n", name, run())
		os.Exit(1)
	}()
}
