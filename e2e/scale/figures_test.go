package scale

import (
	"context"
	"fmt"
	"io"
	"sync/atomic"
	"time"

	"github.com/ckalab/ckalab/e2e/internal/timings"
)

const (
	sampleEvery = 2 * time.Second
	// Progress is printed at every so many samples.
	samplesPerLine = 10
	mebibyte       = 1 << 20
)

// figures are what a school measures. Its learners share them.
type figures struct {
	plan
	// working is set from when all have a lab until all have taken their steps.
	working atomic.Bool

	joins, echo, pages, prompts, checks, classPages  timings.Series
	reports, passes, redraws, redrawn, classPageSize atomic.Int64
	peakResident                                     atomic.Int64
	tunnels                                          int64
	// The server with nobody there, once all have a lab, at the end, and then without its garbage.
	empty, seated, end, collected usage
}

// follow samples the server until something fails.
func (f *figures) follow(ctx context.Context, s *server, progress io.Writer) error {
	for sample := 1; ; sample++ {
		pause(ctx, sampleEvery)
		u, err := s.usage(ctx)
		if err != nil {
			return err
		}
		f.peakResident.Store(max(f.peakResident.Load(), int64(u.resident)))
		if sample%samplesPerLine == 0 {
			_, _ = fmt.Fprintf(progress, "%6s  %.0f labs, %.0f MiB, %.0f s of CPU\n", u.at.Sub(f.empty.at).Round(time.Second), u.labs, u.resident/mebibyte, u.cpu)
		}
	}
}

func (f *figures) print(to io.Writer) {
	grew := func(empty, full, unit float64) string {
		return fmt.Sprintf("%.0f (%.0f when empty, and %.2f more for each learner)", full/unit, empty/unit, (full-empty)/unit/float64(f.learners))
	}
	spent := func(from, until usage) string {
		cpu, took := until.cpu-from.cpu, until.at.Sub(from.at).Seconds()
		return fmt.Sprintf("%.1f s, with %.1f s of the server's CPU (%.2f of a core)", took, cpu, cpu/took)
	}
	for _, row := range [][2]any{
		{"Learners", f.learners},
		{"Until all have a lab", spent(f.empty, f.seated)},
		{"Joining", &f.joins},
		{"Reports on labs", f.reports.Load()},
		{"At work", spent(f.seated, f.end)},
		{"Keystroke echo", &f.echo},
		{"An exercise's page", &f.pages},
		{"  with its map and prompt", &f.prompts},
		{"Check", fmt.Sprintf("%s, %d passed", &f.checks, f.passes.Load())},
		{"The teacher's page", fmt.Sprintf("%s, %d KiB", &f.classPages, f.classPageSize.Load()>>10)},
		{"  its redraws", fmt.Sprintf("%d, %d KiB in all", f.redraws.Load(), f.redrawn.Load()>>10)},
		{"Peak resident memory, MiB", grew(f.empty.resident, max(float64(f.peakResident.Load()), f.end.resident), mebibyte)},
		{"Live heap, MiB", grew(f.empty.heap, f.collected.heap, mebibyte)},
		{"Stacks, MiB", grew(f.empty.stacks, f.collected.stacks, mebibyte)},
		{"Goroutines", grew(f.empty.goroutines, f.end.goroutines, 1)},
		{"Tunnels to API servers", f.tunnels},
		{"Open files", grew(f.empty.files, f.end.files, 1)},
	} {
		_, _ = fmt.Fprintf(to, "%-26s %v\n", row[0], row[1])
	}
}
