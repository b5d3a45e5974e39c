package commands

import (
	"strings"
	"testing"

	"github.com/ckalab/ckalab/internal/cluster/embedded/layout"
)

func TestTheProgramDescribesItself(t *testing.T) {
	t.Parallel()
	user := newNewcomer(t)
	for _, c := range []struct{ args, has, lacks string }{
		{"version", "(Kubernetes " + layout.KubernetesVersion, "http"},
		{"--version", "(Kubernetes " + layout.KubernetesVersion, "http"},
		{"list --help", "--format", "--version"},
		{"completion bash", "complete -o default -F __start_ckalab", "kubectl"},
		{"__complete ver", "verify", "serve"},
	} {
		output, err := user.command(t, strings.Fields(c.args)...).CombinedOutput()
		if err != nil || !strings.Contains(string(output), c.has) || strings.Contains(string(output), c.lacks) {
			t.Errorf("ckalab %s (%v) should print %q and not %q:\n%s", c.args, err, c.has, c.lacks, output)
		}
	}
}
