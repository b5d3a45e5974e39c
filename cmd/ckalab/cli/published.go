package cli

import (
	"cmp"
	"fmt"
	"io/fs"
	"net"
	"net/netip"
	"strings"

	"github.com/ckalab/ckalab/internal/confine"
)

// publishedEnv is --published-at, for a command line that keeps the image's own arguments.
const publishedEnv = "CKALAB_PUBLISHED_AT"

// containerAddresses are where a server listens in a container, and where the host's browser finds it.
// An engine sends a published port to the container's own network, and not to its loopback.
func containerAddresses(machine fs.FS, options serveOptions) (inside, published netip.AddrPort, err error) {
	published, err = netip.ParseAddrPort(strings.Replace(options.publishedAt, "localhost:", "127.0.0.1:", 1))
	switch {
	case options.classroom != nil:
		return inside, published, fmt.Errorf("--published-at (or %s) is for studying alone: give a classroom its --url", publishedEnv)
	case err != nil || !published.Addr().IsLoopback() || published.Port() == 0:
		return inside, published, fmt.Errorf("--published-at (or %s) is %q: give the loopback address and port that you published with -p, such as %s",
			publishedEnv, options.publishedAt, defaultAddress)
	case !confine.IsContainer(machine):
		return inside, published, fmt.Errorf("--published-at (or %s) listens on every address, so it works only in a container: leave it out", publishedEnv)
	}
	inside, err = listenAddress(cmp.Or(options.address, classAddress), true)
	return inside, published, err
}

// A publishedListener gives the address that the browser knows, which is then the only Host that the server answers to.
type publishedListener struct {
	net.Listener
	at netip.AddrPort
}

func (l publishedListener) Addr() net.Addr { return net.TCPAddrFromAddrPort(l.at) }
