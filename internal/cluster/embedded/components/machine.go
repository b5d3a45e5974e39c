package components

import (
	"context"
	"os"
	"strings"
	"time"

	cadvisor "github.com/google/cadvisor/lib/model"
	"github.com/google/uuid"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/klog/v2"
	"k8s.io/kubernetes/pkg/kubelet/cm"
	"k8s.io/utils/ptr"

	"github.com/ckalab/ckalab/internal/cluster"
	"github.com/ckalab/ckalab/internal/cluster/embedded/layout"
)

// Every node is the same size on every host, so that exercises on resources behave alike.
const (
	machineCores  = 2
	machineMemory = 4 << 30
	machineDisk   = 40 << 30
	machineInodes = 2_500_000
	podsCgroup    = "/kubepods"
)

// machine gives the kubelet the figures that cAdvisor would measure. Under pressure they cross the
// kubelet's eviction thresholds, and all that follows is the kubelet's own doing.
type machine struct{ node string }

func (m machine) isUnder(pressure cluster.Pressure) bool {
	current, _ := os.ReadFile(layout.PressureFile(m.node)) // absent means none
	return cluster.Pressure(current) == pressure
}

func (machine) Start() error { return nil }

func (m machine) MachineInfo(klog.Logger) (*cadvisor.MachineInfo, error) {
	id := func(purpose string) string { return uuid.NewSHA1(uuid.NameSpaceOID, []byte(purpose+m.node)).String() }
	return &cadvisor.MachineInfo{
		NumCores: machineCores, NumPhysicalCores: machineCores, NumSockets: 1, MemoryCapacity: machineMemory,
		MachineID: strings.ReplaceAll(id("machine"), "-", ""), SystemUUID: id("system"), BootID: id("boot"),
	}, nil
}

func (machine) VersionInfo() (*cadvisor.VersionInfo, error) {
	return &cadvisor.VersionInfo{KernelVersion: "6.12.0-simulated", ContainerOsVersion: "ckalab node (simulated)"}, nil
}

func (m machine) ContainerInfoV2(name string, _ cadvisor.RequestOptions) (map[string]cadvisor.ContainerInfo, error) {
	used := uint64(machineMemory / 8)
	if m.isUnder(cluster.MemoryPressure) {
		used = machineMemory - 50<<20
	}
	return map[string]cadvisor.ContainerInfo{name: {
		Spec:  cadvisor.ContainerSpec{HasMemory: true, Memory: cadvisor.MemorySpec{Limit: machineMemory}},
		Stats: []*cadvisor.ContainerStats{{Timestamp: time.Now(), Memory: &cadvisor.MemoryStats{Usage: used, WorkingSet: used}}},
	}}, nil
}

func (machine) GetRequestedContainersInfo(string, cadvisor.RequestOptions) (map[string]*cadvisor.ContainerInfo, error) {
	return nil, nil
}

func (m machine) RootFsInfo() (cadvisor.FsInfo, error) {
	used := uint64(machineDisk / 5)
	if m.isUnder(cluster.DiskPressure) {
		used = machineDisk / 20 * 19
	}
	return cadvisor.FsInfo{
		Timestamp: time.Now(), Device: "/dev/simulated", Mountpoint: "/",
		Capacity: machineDisk, Usage: used, Available: machineDisk - used,
		Inodes: ptr.To[uint64](machineInodes), InodesFree: ptr.To[uint64](machineInodes / 10 * 9),
	}, nil
}

func (m machine) ImagesFsInfo(context.Context) (cadvisor.FsInfo, error)    { return m.RootFsInfo() }
func (m machine) ContainerFsInfo(context.Context) (cadvisor.FsInfo, error) { return m.RootFsInfo() }
func (m machine) GetDirFsInfo(string) (cadvisor.FsInfo, error)             { return m.RootFsInfo() }

// resources is a container manager that touches no cgroup, and reports a real one's capacity.
type resources struct{ cm.ContainerManager }

func newResources() resources { return resources{cm.NewStubContainerManager()} }

func (resources) GetPodCgroupRoot() string { return podsCgroup }

func (resources) GetCapacity(klog.Logger, bool) corev1.ResourceList {
	return corev1.ResourceList{corev1.ResourceEphemeralStorage: *resource.NewQuantity(machineDisk, resource.BinarySI)}
}

// GetNodeAllocatableReservation holds back the hard eviction thresholds.
func (resources) GetNodeAllocatableReservation() corev1.ResourceList {
	return corev1.ResourceList{
		corev1.ResourceMemory:           resource.MustParse("100Mi"),
		corev1.ResourceEphemeralStorage: *resource.NewQuantity(machineDisk/10, resource.BinarySI),
	}
}
