// Package coredns is the program of the CoreDNS image: CoreDNS's own code, with the plugins that a
// cluster's Corefile uses.
package coredns

import (
	"runtime/debug"

	"github.com/coredns/coredns/coremain"
	// Each registers itself.
	_ "github.com/coredns/coredns/plugin/cache"
	_ "github.com/coredns/coredns/plugin/errors"
	_ "github.com/coredns/coredns/plugin/forward"
	_ "github.com/coredns/coredns/plugin/health"
	_ "github.com/coredns/coredns/plugin/hosts"
	_ "github.com/coredns/coredns/plugin/kubernetes"
	_ "github.com/coredns/coredns/plugin/loadbalance"
	_ "github.com/coredns/coredns/plugin/log"
	_ "github.com/coredns/coredns/plugin/loop"
	_ "github.com/coredns/coredns/plugin/metrics"
	_ "github.com/coredns/coredns/plugin/ready"
	_ "github.com/coredns/coredns/plugin/reload"
	_ "github.com/coredns/coredns/plugin/rewrite"
)

// Main runs CoreDNS on the process's arguments.
func Main() {
	debug.SetGCPercent(25) // most of its memory is the garbage of initialising ckalab's other packages
	handOverHeldSockets()
	coremain.Run()
}
