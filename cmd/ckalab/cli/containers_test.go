package cli

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/ckalab/ckalab/internal/cluster"
	"github.com/ckalab/ckalab/internal/cluster/embedded"
	"github.com/ckalab/ckalab/internal/cluster/kind"
)

func TestTheChoiceOfContainers(t *testing.T) {
	refusal := &cluster.NoRealContainers{Cause: "it is refused", Fix: "Allow it."}
	for _, c := range []struct {
		flag     string
		provider cluster.Provider
		whyNot   *cluster.NoRealContainers
		want     string
	}{
		{"auto", embedded.Provider{}, nil, "needing them: <nil>"},
		{"real", embedded.Provider{}, nil, "needing them: <nil>"},
		{"auto", kind.Provider{}, refusal, "needing them: <nil>"},
		{"simulated", embedded.Provider{}, nil, "start ckalab with --containers real"},
		{"auto", embedded.Provider{}, refusal, "Containers are simulated: real containers are not available, because it is refused. Allow it.\nneeding them: real-containers is needed"},
		{"real", embedded.Provider{}, refusal, "error: real containers are not available, because it is refused. Allow it."},
		{"simulated", kind.Provider{}, nil, "error: --cluster kind has only real containers"},
		{"docker", embedded.Provider{}, nil, "error: --containers cannot be \"docker\": use auto, real or simulated"},
	} {
		var said strings.Builder
		command := &cobra.Command{}
		choose := (&app{Streams: Streams{Err: &said}}).containersFlag(command)
		if err := command.Flags().Set("containers", c.flag); err != nil {
			t.Fatal(err)
		}
		setting := containerSetting{data: t.TempDir(), tryWhereLabsRun: func(context.Context) *cluster.NoRealContainers { return c.whyNot }}
		if chosen, err := choose(t.Context(), c.provider, setting); err != nil {
			fmt.Fprint(&said, "error: ", err)
		} else {
			fmt.Fprint(&said, "needing them: ", cluster.Require(chosen, cluster.RealContainers))
		}
		if !strings.Contains(said.String(), c.want) {
			t.Errorf("--containers %s on %s: %s", c.flag, c.provider.Name(), &said)
		}
	}
}
