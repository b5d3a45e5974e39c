package facts

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	etcd "go.etcd.io/etcd/api/v3/etcdserverpb"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"
	toolswatch "k8s.io/client-go/tools/watch"

	"github.com/ckalab/ckalab/internal/lab/labtest"
)

func TestFactsOfEventsAndEndlessRefusals(t *testing.T) {
	labtest.Slow(t)
	t.Parallel()
	spec := labtest.Spec(t, "kubeadm")
	started, err := labtest.Runner(t).Start(t.Context(), spec, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(started.Close)
	factLanes(t, started, map[string][]fact{"worker-1": {
		{"an event is stored for an hour", func(s factScene) { factEventLifetime(s, filepath.Join(spec.StateDir, "cluster", "etcd.sock:2379")) }},
		{"the lab stays usable while Pods are refused without end, and their events are merged and dropped", factEndlessRefusals},
	}})
}

// Rather than wait an hour, this reads the lease under which the lab's own etcd holds the event.
func factEventLifetime(s factScene, socket string) {
	s.pod("web", s.here())
	event := s.event("web", "Scheduled", "")
	// A socket's path may have only about a hundred bytes.
	short, err := os.MkdirTemp("", "fact")
	s.must(err)
	defer func() { _ = os.RemoveAll(short) }()
	s.must(os.Symlink(socket, filepath.Join(short, "etcd")))
	conn, err := grpc.NewClient("unix:"+filepath.Join(short, "etcd"), grpc.WithTransportCredentials(insecure.NewCredentials()))
	s.must(err)
	defer func() { _ = conn.Close() }()

	stored, err := etcd.NewKVClient(conn).Range(s.Context(), &etcd.RangeRequest{Key: []byte("/registry/events/" + s.namespace + "/" + event.Name)})
	s.must(err)
	if len(stored.Kvs) != 1 {
		s.Fatalf("etcd has %d keys for the event", len(stored.Kvs))
	}
	lease, err := etcd.NewLeaseClient(conn).LeaseTimeToLive(s.Context(), &etcd.LeaseTimeToLiveRequest{ID: stored.Kvs[0].Lease})
	s.must(err)
	// The API server adds a minute, so that the events of one minute can share a lease.
	s.expect(lease.GrantedTTL == factHour+60, "the lease is for %d seconds", lease.GrantedTTL)
}

// kubernetes/kubernetes#75913.
func factEndlessRefusals(s factScene) {
	s.taint("a:NoExecute")
	s.settle()
	began := s.now()
	s.workload("Deployment", "storm", s.bound())
	factAwaitNewPods(s, 60)

	s.run("kubectl run bystander --image=nginx:1.27 -n " + s.namespace)
	s.expect(s.running("bystander").Spec.NodeName == "worker-2", "the bystander is not on worker-2")
	s.expect(strings.Contains(s.run("kubectl logs bystander -n "+s.namespace), "nginx"), "the bystander has no log")
	factAwaitNewPods(s, 10)
	s.event("storm-", "TaintToleration", "")

	created, reported := s.events("storm-", "SuccessfulCreate"), 0
	for _, event := range created {
		reported += int(event.Count)
	}
	// One object gets 25 events at first, and then one every five minutes.
	allowed := 26 + int(s.now().Sub(began)/(5*time.Minute))
	s.expect(reported <= allowed, "events report %d of 70 or more Pods, want at most %d", reported, allowed)
	s.expect(slices.ContainsFunc(created, func(event corev1.Event) bool {
		return strings.HasPrefix(event.Message, "(combined from similar events)")
	}), "none of the %d events was merged", len(created))

	s.run("kubectl taint node " + s.node + " a-")
	s.await("the Deployment to recover", func() bool {
		deployment, err := s.client.AppsV1().Deployments(s.namespace).Get(s.Context(), "storm", metav1.GetOptions{})
		s.must(err)
		return deployment.Status.AvailableReplicas == 1
	})
}

// factAwaitNewPods waits until so many more of the storm's Pods have been created.
func factAwaitNewPods(s factScene, count int) {
	s.Helper()
	ctx, cancel := context.WithTimeout(s.Context(), factPatience)
	defer cancel()
	pods, options := s.client.CoreV1().Pods(s.namespace), metav1.ListOptions{LabelSelector: "app=storm"}
	list, err := pods.List(ctx, options)
	s.must(err)
	options.ResourceVersion = list.ResourceVersion
	watcher, err := pods.Watch(ctx, options)
	s.must(err)
	if _, err := toolswatch.UntilWithoutRetry(ctx, watcher, func(event watch.Event) (bool, error) {
		if event.Type == watch.Added {
			count--
		}
		return count == 0, nil
	}); err != nil {
		s.Fatalf("still waiting for %d Pods: %v", count, err)
	}
}
