package cli

import (
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

func TestOnlyAClassroomOfSandboxesKeepsSparesUnasked(t *testing.T) {
	for _, c := range []struct {
		flags                string
		classroom, sandboxed bool
		want                 int
		refusal              string
	}{
		{classroom: true, sandboxed: true, want: 30},
		{classroom: true},
		{sandboxed: true},
		{flags: "--warm=false", classroom: true, sandboxed: true},
		{flags: "--spare-labs 0", classroom: true, sandboxed: true},
		{flags: "--warm=false --spare-labs 4", classroom: true, sandboxed: true, want: 4},
		{flags: "--spare-labs 4", classroom: true, refusal: "add --runner sandbox"},
		{flags: "--spare-labs -1", classroom: true, sandboxed: true, refusal: "use 0 or more"},
	} {
		command := &cobra.Command{}
		choose := capacityFlags(command)
		if err := command.ParseFlags(strings.Fields(c.flags + " --max-labs 50")); err != nil {
			t.Fatal(err)
		}
		chosen, err := choose(c.classroom, c.sandboxed, false)
		if (err != nil) != (c.refusal != "") || err != nil && !strings.Contains(err.Error(), c.refusal) || chosen.spareLabs != c.want {
			t.Errorf("%+v gave %d spares, error %v", c, chosen.spareLabs, err)
		}
	}
}
