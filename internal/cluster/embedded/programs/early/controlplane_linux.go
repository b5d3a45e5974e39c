package early

import (
	"fmt"
	"os"

	"github.com/ckalab/ckalab/internal/cluster/embedded/programs/flags"
)

// SharedVariable says that another process runs this container's command, until descriptor 3 ends.
const SharedVariable = "CKALAB_SHARED"

// waitWhileShared returns when this process is to be the real program.
func waitWhileShared() {
	if os.Getenv(SharedVariable) == "" {
		return
	}
	fmt.Fprintf(os.Stderr, "ckalab: to save memory, %s shares one process with the rest of the control plane, and logs nothing here. "+
		"Once it is changed or stopped, it runs in this Pod, with its own log.\n", Name)
	hold := os.NewFile(3, "hold")
	_, _ = hold.Read(make([]byte, 1)) // nothing is ever written
	_ = hold.Close()
}

func checkProxyFlags(args []string) error {
	given, err := flags.Parse(args, "config= hostname-override=")
	if err == nil && given.Has("config") {
		_, err = os.ReadFile(given.Value("config", ""))
	}
	return err
}
