package late

import (
	"cmp"
	"errors"
	"fmt"
	"os"

	"golang.org/x/term"

	"github.com/ckalab/ckalab/internal/cluster/embedded/programs/early"
	"github.com/ckalab/ckalab/internal/cluster/embedded/session"
)

// login is the client of ssh. Like ssh, it gives a command a terminal only on request, which here is -t before -c.
func login(socket, node string, args []string) int {
	const ownFailure = 255
	request, wantsTerminal := session.Request{Node: node, Args: args, OnlyLooks: os.Getenv("CKALAB_ONLY_LOOKS") != ""}, len(args) == 0
	if len(args) > 0 && args[0] == "-t" {
		request.Args, wantsTerminal = args[1:], true
	}
	if wantsTerminal && term.IsTerminal(int(os.Stdin.Fd())) {
		request.Terminal = cmp.Or(os.Getenv("TERM"), "xterm")
	}
	status, err := session.Run(socket, request, os.Stdin)
	switch {
	case errors.Is(err, session.ErrClosed):
		fmt.Fprintf(os.Stderr, "Connection to %s closed by remote host.\n", node)
		return ownFailure
	case err != nil:
		fmt.Fprintf(os.Stderr, "ssh: connect to host %s port 22: %s\n", node, reason(err))
		return ownFailure
	case request.Terminal != "":
		fmt.Fprintf(os.Stderr, "Connection to %s closed.\n", node)
	}
	return status
}

// askUnits passes this program's command line to the node's unit manager.
func askUnits(args []string) int {
	status, err := session.Run(session.UnitSocket, session.Request{Args: append([]string{early.Name}, args...)}, nil)
	if err != nil {
		fmt.Fprintln(os.Stderr, "Failed to connect to bus:", reason(err))
		return 1
	}
	return status
}
