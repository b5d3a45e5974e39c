package pool

import (
	"io"
	"log/slog"
	"regexp"
	"slices"
	"testing"

	"github.com/ckalab/ckalab/internal/pool/workspace"
)

func TestASlowLogHoldsUpNoLabAndKeepsItsOrder(t *testing.T) {
	unread, out := io.Pipe()
	phases := phaseLog{log: slog.New(slog.NewTextHandler(out, nil))}
	want := []string{"queued", "starting", "ready", "asleep"}
	for _, phase := range want {
		phases.add("ada", workspace.State{Phase: workspace.Phase(phase)})
	}
	go func() {
		phases.flush()
		_ = out.Close()
	}()
	logged, err := io.ReadAll(unread)
	if got := regexp.MustCompile(`queued|starting|ready|asleep`).FindAllString(string(logged), -1); err != nil || !slices.Equal(got, want) {
		t.Errorf("the log has %v (%v); want %v", got, err, want)
	}
}
