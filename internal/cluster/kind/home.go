package kind

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/ckalab/ckalab/internal/cluster/kind/baseline"
)

const (
	recordVersion = 1
	// longestID keeps a node's host name within 63 characters.
	longestID = 24
	// claimLimit is enough for the learner's last lab to finish closing.
	claimLimit = time.Minute
)

// home is the directory that all of one user's labs share.
type home string

// A record is what we keep of a cluster between labs. Only a finished cluster has one.
type record struct {
	Version int    `json:"version"`
	Shape   string `json:"shape"`
	// Dir is the Spec.Dir of the lab whose work the cluster holds.
	Dir string `json:"dir"`
	// Turn is also written in Dir. It changes as each reset begins.
	Turn string `json:"turn"`
	// Machines has a digest of each node's configuration files.
	Machines map[string]string `json:"machines"`
	Baseline baseline.Baseline `json:"baseline"`
}

func openHome() (home, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("finding a directory for the kind clusters' records: %w", err)
	}
	h := home(filepath.Join(cache, "ckalab", "kind"))
	for _, folder := range []string{"clusters", "images", "queue"} {
		if err := os.MkdirAll(h.path(folder), 0o700); err != nil {
			return "", fmt.Errorf("%w: set XDG_CACHE_HOME to a directory that you can write in", err)
		}
	}
	return h, nil
}

func (h home) path(parts ...string) string {
	return filepath.Join(append([]string{string(h)}, parts...)...)
}

// prefix starts the name of each of our clusters, and of none that a person or another user made.
func (h home) prefix() string { return "ckalab-" + digest(string(h))[:8] + "-" }

func (h home) clusterName(id string) string {
	if id == "" || len(id) > longestID {
		id = digest(id)[:longestID]
	}
	return h.prefix() + id
}

func (h home) archive(image string) string   { return h.path("images", digest(image)[:16]+".tar") }
func (h home) claimFile(name string) string  { return h.path("clusters", name+".lock") }
func (h home) recordFile(name string) string { return h.path("clusters", name+".json") }

// kubeconfigFile is given to kind, which would otherwise edit the user's own.
func (h home) kubeconfigFile(name string) string { return h.path("clusters", name+".kubeconfig") }

// awaitClaim keeps every other process from resetting or removing a cluster.
func (h home) awaitClaim(ctx context.Context, name string, progress func(string)) (*lock, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, claimLimit,
		errors.New("another lab is using this learner's kind cluster: stop the other ckalab, then try again"))
	defer cancel()
	return awaitLock(ctx, h.claimFile(name), func() { progress("Waiting for your last lab to close") })
}

func (h home) readRecord(name string) (record, error) {
	var read record
	data, err := os.ReadFile(h.recordFile(name))
	if err != nil {
		return read, err
	}
	if err := json.Unmarshal(data, &read); err != nil {
		return read, err
	}
	if read.Version != recordVersion {
		return read, fmt.Errorf("the record of %s has version %d", name, read.Version)
	}
	return read, nil
}

func (h home) writeRecord(name string, written record) error {
	written.Version = recordVersion
	data, err := json.Marshal(written)
	if err != nil {
		return err
	}
	part := h.recordFile(name) + ".part"
	if err := os.WriteFile(part, data, 0o600); err != nil {
		return fmt.Errorf("recording the cluster: %w", err)
	}
	return os.Rename(part, h.recordFile(name))
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:])
}
