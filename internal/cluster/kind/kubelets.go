package kind

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/ckalab/ckalab/internal/cluster"
)

// kubeletScript prints NAME=VALUE lines, with times by the machine's own clock. Only the kubelet's are named.
const kubeletScript = `export TZ=UTC LC_ALL=C
systemctl show kubelet --timestamp=us+utc -p SubState,ExecMainStatus,ExecMainStartTimestamp || exit
systemctl show kubelet containerd --timestamp=us+utc -p StateChangeTimestamp --value | sed 's/^/Changed=/'
echo "System=$(systemctl is-system-running)"
find /etc/kubernetes/manifests /etc/cni/net.d -printf 'Changed=%Ca %CF %CT UTC\n' 2>/dev/null
date '+Now=%a %F %T.%N UTC'`

// Kubelets implements cluster.KubeletReporter. What is typed on a node does not pass through us,
// so a machine counts as touched when its services, static Pods or network settings last changed.
func (c *running) Kubelets(ctx context.Context) cluster.Kubelets {
	var (
		mu     sync.Mutex
		all    = cluster.Kubelets{}
		asking sync.WaitGroup
	)
	for _, name := range c.nodeNames() {
		asking.Go(func() {
			output, err := c.onNode(ctx, name, "sh", "-c", kubeletScript)
			kubelet := readKubelet(output, time.Now())
			if err != nil {
				kubelet = cluster.Kubelet{Rebooting: true, Touched: time.Now()}
			}
			mu.Lock()
			defer mu.Unlock()
			all[name] = kubelet
		})
	}
	asking.Wait()
	return all
}

// readKubelet reads what kubeletScript printed just before now.
func readKubelet(output string, now time.Time) cluster.Kubelet {
	values := map[string]string{}
	var changed time.Time
	for line := range strings.Lines(output) {
		name, value, _ := strings.Cut(strings.TrimSpace(line), "=")
		values[name] = value
		if at := systemdTime(value); name == "Changed" && at.After(changed) {
			changed = at
		}
	}
	if slices.Contains([]string{"stopping", "initializing", "starting"}, values["System"]) {
		return cluster.Kubelet{Rebooting: true, Touched: now}
	}
	var kubelet cluster.Kubelet
	if !changed.IsZero() {
		kubelet.Touched = now.Add(-max(0, systemdTime(values["Now"]).Sub(changed)))
	}
	switch values["SubState"] {
	case "running":
		kubelet.Runs, kubelet.Started = true, systemdTime(values["ExecMainStartTimestamp"])
	case "failed", "auto-restart", "auto-restart-queued":
		kubelet.Fault = fmt.Sprintf("it ended with status %s", values["ExecMainStatus"])
	}
	return kubelet
}

// systemdTime gives the zero time for something that has never happened.
func systemdTime(text string) time.Time {
	at, _ := time.Parse("Mon 2006-01-02 15:04:05 MST", text)
	return at
}
