package containers

import (
	"context"
	"time"

	api "k8s.io/cri-api/pkg/apis/runtime/v1"
)

// ListContainerStats implements the CRI. The kubelet can only rank a Pod for eviction if it is
// listed, so a container that has not been measured is listed with no figures.
func (r *Runtime) ListContainerStats(_ context.Context, request *api.ListContainerStatsRequest) (*api.ListContainerStatsResponse, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	list := &api.ListContainerStatsResponse{}
	for id, c := range r.containers {
		if !selects(request.GetFilter().GetId(), id) || !selects(request.GetFilter().GetPodSandboxId(), c.Sandbox) {
			continue
		}
		stats := &api.ContainerStats{Attributes: &api.ContainerAttributes{Id: id, Metadata: c.Status.Metadata}}
		if c.run != nil && c.Status.State == api.ContainerState_CONTAINER_RUNNING {
			stats.Cpu, stats.Memory = r.node.Monitor.figures(c.run.usage)
		}
		list.Stats = append(list.Stats, stats)
	}
	return list, nil
}

func (m *Monitor) figures(u *usage) (*api.CpuUsage, *api.MemoryUsage) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if len(u.history) < 2 {
		return nil, nil
	}
	at, memory := u.history[len(u.history)-1].at.UnixNano(), &api.UInt64Value{Value: uint64(u.latest.memory)}
	return &api.CpuUsage{
		Timestamp: at, UsageCoreNanoSeconds: &api.UInt64Value{Value: uint64(u.cpu)},
		UsageNanoCores: &api.UInt64Value{Value: uint64(u.cores() * float64(time.Second))},
	}, &api.MemoryUsage{Timestamp: at, WorkingSetBytes: memory, UsageBytes: memory, RssBytes: memory}
}
