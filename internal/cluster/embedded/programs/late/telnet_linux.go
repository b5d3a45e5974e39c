package late

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"

	"github.com/ckalab/ckalab/internal/cluster/embedded/programs/flags"
)

// telnet only carries text, which is all that a test of a port needs.
func telnet(args []string) int {
	given, err := flags.Parse(args, "")
	if err != nil {
		return failure(err)
	}
	if len(given.Operands) == 0 || len(given.Operands) > 2 {
		return failure(errors.New("usage: telnet HOST [PORT]"))
	}
	name, port := given.Operands[0], append(given.Operands, "23")[1]
	ip, err := lookUp(context.Background(), name)
	if err != nil {
		return failure(fmt.Errorf("bad address '%s'", name))
	}
	connection, err := net.Dial("tcp", net.JoinHostPort(ip, port))
	if err != nil {
		return failure(fmt.Errorf("can't connect to remote host (%s): %s", ip, reason(err)))
	}
	fmt.Println("Connected to", name)
	go func() {
		_, _ = io.Copy(connection, os.Stdin)
		os.Exit(0)
	}()
	_, _ = io.Copy(os.Stdout, connection)
	fmt.Println("Connection closed by foreign host")
	return 1
}
