package cluster

import (
	"context"
	"fmt"
)

// Containers says how a cluster runs its containers, where its provider has a choice. The zero value simulates them.
type Containers struct {
	Real bool `json:"real,omitempty"`
	// Images is the directory of the images that were loaded or pulled. Pull allows more to be pulled.
	Images string `json:"images,omitempty"`
	Pull   bool   `json:"pull,omitempty"`
	// Limits are DefaultLimits if they are zero.
	Limits Limits `json:"limits,omitzero"`
	// WhyNot says why they are simulated, unless the user chose that.
	WhyNot *NoRealContainers `json:"-"`
}

// Limits bound all of a lab's real containers together.
type Limits struct {
	// Memory and Disk are in bytes. Disk is for the nodes' files, volumes, logs and images, and what containers write.
	Memory int64 `json:"memory"`
	Disk   int64 `json:"disk"`
	// Threads is the number in the whole lab at which containers can start no more.
	Threads int64 `json:"threads"`
}

// DefaultLimits are those of a lab that is not in a sandbox.
var DefaultLimits = Limits{Memory: 4 << 30, Disk: 4 << 30, Threads: 4096}

// A ContainerChooser is a Provider whose containers can be real or simulated.
type ContainerChooser interface {
	Provider
	Containers() Containers
	With(Containers) Provider
	// TryReal runs a real container, and returns nil if that works on this machine.
	TryReal(ctx context.Context) *NoRealContainers
}

// ContainersOf is the zero value for a provider that has no choice.
func ContainersOf(provider Provider) Containers {
	if chooser, has := provider.(ContainerChooser); has {
		return chooser.Containers()
	}
	return Containers{}
}

// NoRealContainers says why real containers cannot run here, and how to get them.
type NoRealContainers struct{ Cause, Fix string }

func (n *NoRealContainers) Error() string {
	return fmt.Sprintf("real containers are not available, because %s. %s", n.Cause, n.Fix)
}
