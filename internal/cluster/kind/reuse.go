package kind

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/ckalab/ckalab/internal/cluster"
)

const (
	// resetLimit is about the time in which a slow machine could have made the cluster again.
	resetLimit  = 3 * time.Minute
	resumeLimit = 5 * time.Minute
	turnFile    = "kind-turn"
)

// prepareScript names a node's machine, starts its services, and prints a digest of the files that
// say how it runs Kubernetes. The engine puts the container's name back at each start, so the name is
// also set before the runtime starts kindnet. A reboot would wait minutes for containers that ignore SIGTERM.
const prepareScript = `set -e
hostname "$1"
dropin=/etc/systemd/system/containerd.service.d/ckalab-hostname.conf
if [ ! -e $dropin ]; then
  mkdir -p "${dropin%/*}" /etc/systemd/system.conf.d
  printf '[Manager]\nDefaultTimeoutStopSec=3s\n' >/etc/systemd/system.conf.d/ckalab-reboot.conf
  printf '[Service]\nExecStartPre=%s %s\n' "$(command -v hostname)" "$1" >$dropin
  systemctl daemon-reload
fi
systemctl start containerd kubelet
find /etc/kubernetes /etc/containerd /etc/cni /etc/default /etc/systemd/system /usr/lib/systemd/system/kubelet* \
  /var/lib/kubelet/*.yaml /var/lib/kubelet/*.env -xtype f -print0 2>/dev/null | sort -z | xargs -0 sha256sum | sha256sum`

var (
	errGone    = errors.New("this lab's kind cluster has been removed, or used for another lab: start the exercise again")
	errMissing = errors.New("its containers have been removed")
)

// resume takes the cluster back as the learner left it.
func (c *running) resume(ctx context.Context, last record) error {
	if turn, _ := os.ReadFile(filepath.Join(c.spec.Dir, turnFile)); last.Turn == "" || string(turn) != last.Turn {
		return errGone
	}
	c.spec.Progress("Taking your kind cluster back")
	ctx, cancel := context.WithTimeoutCause(ctx, resumeLimit,
		fmt.Errorf("it had not answered after %s: try again, or start the exercise again", resumeLimit))
	defer cancel()
	err := c.startContainers(ctx)
	if errors.Is(err, errMissing) {
		return errGone
	}
	if err == nil {
		err = c.awaitAPIServer(ctx)
	}
	if err != nil {
		return fmt.Errorf("taking the kind cluster back: %w", err)
	}
	return nil
}

// reset puts the cluster back to its baseline, and checks that.
func (c *running) reset(ctx context.Context, last record) error {
	c.spec.Progress("Resetting your kind cluster")
	ctx, cancel := context.WithTimeoutCause(ctx, resetLimit, fmt.Errorf("the reset had not finished after %s", resetLimit))
	defer cancel()
	last.Turn = "" // a half-reset cluster is nobody's work
	if err := c.home.writeRecord(c.name, last); err != nil {
		return err
	}
	if err := c.startContainers(ctx); err != nil {
		return err
	}
	var machines map[string]string
	err := cluster.Await(ctx, func(ctx context.Context) (err error) { // systemd may be starting
		machines, err = c.prepareMachines(ctx)
		return err
	})
	if err != nil {
		return err
	}
	for _, name := range c.nodeNames() {
		if machines[name] != last.Machines[name] {
			return fmt.Errorf("the configuration files of %s have changed", name)
		}
	}
	if err := c.awaitAPIServer(ctx); err != nil {
		return err
	}
	heartbeats, err := cluster.ReadHeartbeats(ctx, c.client, c.nodeNames()...)
	if err != nil {
		return err
	}
	if last.Baseline, err = last.Baseline.Restore(ctx, c.config); err != nil {
		return err
	}
	if err := heartbeats.AwaitNext(ctx, c.client); err != nil {
		return err
	}
	return c.handOver(ctx, last)
}

// handOver gives a cluster that is at its baseline to this lab.
func (c *running) handOver(ctx context.Context, kept record) error {
	if err := checkServed(c.client, c.spec.Profile); err != nil {
		return err
	}
	if err := dressNodes(ctx, c.client, c.spec.Profile); err != nil {
		return err
	}
	dir, err := filepath.Abs(c.spec.Dir)
	if err != nil {
		return err
	}
	kept.Dir, kept.Turn = dir, rand.Text()
	if err := os.WriteFile(filepath.Join(dir, turnFile), []byte(kept.Turn), 0o600); err != nil {
		return err
	}
	return c.home.writeRecord(c.name, kept)
}

// startContainers starts those that a reboot, or a restart of the engine, has stopped.
func (c *running) startContainers(ctx context.Context) error {
	names := slices.Sorted(maps.Values(containers(c.name, c.spec.Profile)))
	_, err := c.engine.run(ctx, append([]string{"start"}, names...)...)
	if err != nil && strings.Contains(strings.ToLower(err.Error()), "no such container") {
		return errMissing
	}
	return err
}

func (c *running) awaitAPIServer(ctx context.Context) error {
	if err := c.connect(); err != nil {
		return err
	}
	return cluster.AwaitAPIServer(ctx, c.client)
}

func (c *running) prepareMachines(ctx context.Context) (map[string]string, error) {
	var (
		mu      sync.Mutex
		digests = map[string]string{}
		group   errgroup.Group
	)
	for _, name := range c.nodeNames() {
		group.Go(func() error {
			output, err := c.onNode(ctx, name, "bash", "-c", prepareScript, "prepare", name)
			mu.Lock()
			defer mu.Unlock()
			digests[name] = strings.TrimSpace(output)
			return err
		})
	}
	err := group.Wait()
	return digests, err
}
