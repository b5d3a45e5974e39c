// Package simulated is the container runtime of an embedded node. It implements the interfaces
// that the kubelet calls (CRI) and starts no process: a container is a record, and its command is
// acted out. What it cannot act out fails, and says so. It is the only part of an embedded
// cluster's Pods that is not Kubernetes' own code.
package simulated

import (
	"context"
	"crypto/rand"
	"encoding/hex"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"sync"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	cri "k8s.io/cri-api/pkg/apis"
	api "k8s.io/cri-api/pkg/apis/runtime/v1"
)

// errNeedsRealContainer is what `kubectl exec`, `attach` and `port-forward` print.
var errNeedsRealContainer = errors.New("this lab's containers are simulated, and `ckalab doctor` says how to get real ones")

// Runtime holds a node's sandboxes and containers. Like a real runtime's, they outlast a restart
// of the kubelet: each is a file.
type Runtime struct {
	unsupported
	node Node

	mu         sync.Mutex
	sandboxes  map[string]*sandbox
	containers map[string]*container
	lastHost   byte
}

var _ cri.RuntimeService = (*Runtime)(nil)

// Node is what a Runtime knows of its node.
type Node struct {
	// Dir holds the runtime's records, and PodsDir the volumes that the kubelet fills.
	Dir, PodsDir string
	Address      string
	// PodRange gives the node's /24 of Pod addresses.
	PodRange func(context.Context) (string, error)
}

// NewRuntime takes up whatever ran on the node before.
func NewRuntime(node Node) (*Runtime, error) {
	r := &Runtime{node: node}
	var err error
	if r.sandboxes, err = loadRecords[sandbox](r.sandboxDir()); err != nil {
		return nil, err
	}
	if r.containers, err = loadRecords[container](r.containerDir()); err != nil {
		return nil, err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, c := range r.containers {
		if c.Status.State == api.ContainerState_CONTAINER_RUNNING {
			r.play(c, true)
		}
	}
	return r, nil
}

// Version implements the CRI.
func (*Runtime) Version(context.Context, string) (*api.VersionResponse, error) {
	return &api.VersionResponse{Version: "0.1.0", RuntimeName: "simulated", RuntimeVersion: "1.0.0", RuntimeApiVersion: "v1"}, nil
}

// Status implements the CRI.
func (*Runtime) Status(context.Context, bool) (*api.StatusResponse, error) {
	return &api.StatusResponse{Status: &api.RuntimeStatus{Conditions: []*api.RuntimeCondition{
		{Type: api.RuntimeReady, Status: true},
		{Type: api.NetworkReady, Status: true},
	}}}, nil
}

func (r *Runtime) sandboxDir() string   { return filepath.Join(r.node.Dir, "sandboxes") }
func (r *Runtime) containerDir() string { return filepath.Join(r.node.Dir, "containers") }

func loadRecords[T any](dir string) (map[string]*T, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	records := map[string]*T{}
	for _, entry := range entries {
		data, err := os.ReadFile(filepath.Join(dir, entry.Name()))
		if err != nil {
			return nil, err
		}
		// A record cut short by a kill is a lost container, which the kubelet replaces.
		if record := new(T); json.Unmarshal(data, record) == nil {
			records[entry.Name()] = record
		}
	}
	return records, nil
}

func saveRecord(dir, id string, record any) error {
	data, err := json.Marshal(record)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, id), data, 0o600)
}

func newID() string {
	id := make([]byte, 32)
	_, _ = rand.Read(id) // never fails
	return hex.EncodeToString(id)
}

func notFound(kind, id string) error {
	return status.Errorf(codes.NotFound, "%s %q not found", kind, id)
}

// selects applies one of the CRI's filters, in which empty means any.
func selects(wanted, actual string) bool { return wanted == "" || wanted == actual }
