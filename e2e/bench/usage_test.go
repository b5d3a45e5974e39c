// Package bench measures a lab beside the same cluster from stock programs. See docs/performance.md.
package bench

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

const (
	settleTime = 5 * time.Second
	idleTime   = 20 * time.Second
)

// measureCluster times start, which returns a ready cluster's processes. It weighs each cluster once
// it has settled, and watches the last one while it idles.
func measureCluster(b *testing.B, start func() (pids []int, stop func())) {
	var private, clusters float64
	stop := func() {}
	var pids []int
	for b.Loop() {
		b.StopTimer()
		stop()
		b.StartTimer()
		pids, stop = start()
		b.StopTimer()
		time.Sleep(settleTime)
		private += privateMiB(b, pids)
		clusters++
		b.StartTimer()
	}
	defer stop()
	before := cpuTime(b, pids)
	time.Sleep(idleTime)
	b.ReportMetric(100*float64(cpuTime(b, pids)-before)/float64(idleTime), "idle-%core")
	b.ReportMetric(private/clusters, "private-MiB")
}

func privateMiB(b *testing.B, pids []int) (total float64) {
	for _, pid := range pids {
		total += float64(procNumber(b, fmt.Sprintf("/proc/%d/smaps_rollup", pid), "Private_Dirty:")) / 1024
	}
	return total
}

func cpuTime(b *testing.B, pids []int) (total time.Duration) {
	for _, pid := range pids {
		threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", pid))
		for _, thread := range threads {
			total += time.Duration(procNumber(b, thread, ""))
		}
	}
	return total
}

func procNumber(b *testing.B, path, after string) (number int) {
	text, err := os.ReadFile(path)
	if err == nil {
		_, rest, _ := strings.Cut(string(text), after)
		_, err = fmt.Sscan(rest, &number)
	}
	if err != nil {
		b.Fatalf("reading %s: %v", path, err)
	}
	return number
}

// measureCalls reports the median and the 95th percentile of some calls.
func measureCalls(b *testing.B, calls int, call func()) {
	var took []time.Duration
	for b.Loop() {
		for range calls {
			began := time.Now()
			call()
			took = append(took, time.Since(began))
		}
	}
	slices.Sort(took)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(took[len(took)/2].Seconds()*1000, "median-ms")
	b.ReportMetric(took[len(took)*95/100].Seconds()*1000, "p95-ms")
}
