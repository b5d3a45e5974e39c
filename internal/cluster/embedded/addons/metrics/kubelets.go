package metrics

import (
	"context"
	"encoding/json"
	"maps"
	"sync"
	"time"

	"k8s.io/client-go/kubernetes"
	stats "k8s.io/kubelet/pkg/apis/stats/v1alpha1"
)

const (
	kubeletTimeout = 3 * time.Second
	readingLife    = 2 * time.Second
)

// kubelets reads summaries. Requests that come close together share one reading of each node.
type kubelets struct {
	client kubernetes.Interface
	now    func() time.Time

	mu     sync.Mutex
	recent map[string]reading
}

type reading struct {
	began time.Time
	// summary waits for the kubelet's answer.
	summary func() stats.Summary
}

// summaries asks all the nodes at once. The summary of a node that does not answer is empty.
func (k *kubelets) summaries(ctx context.Context, nodes []string) map[string]stats.Summary {
	all := map[string]stats.Summary{}
	for node, begun := range k.begin(context.WithoutCancel(ctx), nodes) {
		all[node] = begun.summary()
	}
	return all
}

func (k *kubelets) begin(ctx context.Context, nodes []string) map[string]reading {
	k.mu.Lock()
	defer k.mu.Unlock()
	now := k.now()
	maps.DeleteFunc(k.recent, func(_ string, old reading) bool { return now.Sub(old.began) >= readingLife })
	begun := map[string]reading{}
	for _, node := range nodes {
		if _, has := k.recent[node]; !has {
			summary := sync.OnceValue(func() stats.Summary { return k.read(ctx, node) })
			go summary()
			k.recent[node] = reading{began: now, summary: summary}
		}
		begun[node] = k.recent[node]
	}
	return begun
}

func (k *kubelets) read(ctx context.Context, node string) stats.Summary {
	ctx, cancel := context.WithTimeout(ctx, kubeletTimeout)
	defer cancel()
	body, err := k.client.CoreV1().RESTClient().Get().Resource("nodes").Name(node).SubResource("proxy").Suffix("stats", "summary").
		Param("only_cpu_and_memory", "true").SetHeader("Accept", "application/json").MaxRetries(0).DoRaw(ctx)
	var summary stats.Summary
	if err != nil || json.Unmarshal(body, &summary) != nil {
		return stats.Summary{}
	}
	return summary
}
