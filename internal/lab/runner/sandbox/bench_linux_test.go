package sandbox

import (
	"fmt"
	"math"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/ckalab/ckalab/internal/confine"
)

// BenchmarkWatching is a minute of rounds over as many processes and files as a new lab has.
func BenchmarkWatching(b *testing.B) {
	needBubblewrap(b)
	home := b.TempDir()
	for i := range 200 {
		write(b, filepath.Join(home, fmt.Sprint(i%50), fmt.Sprint(i)), "")
	}
	made, err := launch(b.Context(), plan{
		command: []string{"bash", "-c", "for i in {1..5}; do sleep 1000 & done; wait"}, owner: confine.OwnerOf("ada"), limits: DefaultLimits,
	})
	if err != nil {
		b.Fatal(err)
	}
	defer made.close()
	w := &watcher{box: made, files: folders{paths: []string{home}}, limits: DefaultLimits, ceiling: math.MaxInt32}
	began := processorTime()
	for b.Loop() {
		for range time.Minute / watchInterval {
			if err := w.judge(made.usage()); err != nil {
				b.Fatal(err)
			}
		}
	}
	b.ReportMetric((processorTime()-began).Seconds()*1000/float64(b.N), "cpu-ms/lab-minute")
}

func processorTime() time.Duration {
	var used syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &used)
	return time.Duration(used.Utime.Nano() + used.Stime.Nano())
}
