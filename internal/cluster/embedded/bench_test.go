package embedded_test

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/ckalab/ckalab/internal/lab/labtest"
)

// BenchmarkLab times a cold lab until it is ready, and weighs its processes five seconds later.
func BenchmarkLab(b *testing.B) {
	runner := labtest.Runner(b)
	privateKiB := 0
	for b.Loop() {
		spec := labtest.Spec(b, "")
		started, err := runner.Start(b.Context(), spec, nil)
		if err != nil {
			b.Fatal(err)
		}
		b.StopTimer()
		time.Sleep(5 * time.Second)
		for pid := range labtest.ProcessesUnder(spec.StateDir) {
			usage, _ := os.ReadFile(fmt.Sprintf("/proc/%d/smaps_rollup", pid))
			_, line, _ := strings.Cut(string(usage), "Private_Dirty:")
			var kiB int
			if _, err := fmt.Sscan(line, &kiB); err != nil {
				b.Fatal(err)
			}
			privateKiB += kiB
		}
		started.Close()
		b.StartTimer()
	}
	b.ReportMetric(float64(privateKiB)/1024/float64(b.N), "private-MiB")
}
