package course

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ckalab/ckalab/internal/cluster"
)

var addonNames = []string{"gateway", "ingress", "loadbalancer"}

// An Addon is gateway, ingress or loadbalancer.
type Addon string

// Validate reports whether there is such an add-on.
func (a Addon) Validate() error {
	if !slices.Contains(addonNames, string(a)) {
		return fmt.Errorf("there is no add-on %q: choose from %s", string(a), strings.Join(addonNames, ", "))
	}
	return nil
}

// Addons are installed in order. They need real containers.
type Addons []Addon

// AllAddons lists every add-on.
func AllAddons() (all Addons) {
	for _, name := range addonNames {
		all = append(all, Addon(name))
	}
	return all
}

// Script installs the add-ons in a lab. It is empty if there are none.
func (addons Addons) Script() (script string) {
	for _, addon := range addons {
		script += fmt.Sprintf("ckalab addon %s\n", addon)
	}
	return script
}

// Require reports why a provider that has real containers cannot have the add-ons.
func (addons Addons) Require(provider cluster.Provider) error {
	if len(addons) == 0 || provider.Name() == "embedded" {
		return nil
	}
	return fmt.Errorf("the add-on %s is needed, and %w (--cluster %s): use --cluster embedded", addons[0], cluster.ErrUnsupported, provider.Name())
}

func withRealContainers(needs []cluster.Capability) []cluster.Capability {
	if slices.Contains(needs, cluster.RealContainers) {
		return needs
	}
	return append(needs, cluster.RealContainers)
}
