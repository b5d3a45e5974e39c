package bench

import (
	"bytes"
	"context"
	"crypto/rand"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/ckalab/ckalab/internal/cluster"
	"github.com/ckalab/ckalab/internal/cluster/kind"
)

// BenchmarkKind makes one kind cluster, and weighs its nodes. The first run may also pull their image.
func BenchmarkKind(b *testing.B) {
	if processor, _ := os.ReadFile("/proc/cpuinfo"); bytes.Contains(processor, []byte("QEMU")) {
		b.Skip("this processor may be emulated, and its figures would mislead")
	}
	for _, finding := range (kind.Provider{}).Diagnose(b.Context()) {
		if !finding.OK {
			b.Skipf("kind cannot run here: %s: %s", finding.Subject, finding.Detail)
		}
	}
	profile, err := cluster.LoadProfile(cluster.DefaultProfile)
	if err != nil {
		b.Fatal(err)
	}
	began := time.Now()
	started, err := kind.Provider{}.Start(b.Context(), cluster.Spec{ID: strings.ToLower(rand.Text()[:10]), Dir: b.TempDir(), Profile: profile})
	if err != nil {
		b.Fatal(err)
	}
	took := time.Since(began)
	defer func() {
		if err := started.Destroy(context.Background()); err != nil {
			b.Error(err)
		}
	}()
	time.Sleep(settleTime)
	var anonymous float64
	for _, node := range profile.Nodes {
		shell, err := started.NodeShell(node.Name)
		if err != nil {
			b.Fatal(err)
		}
		output, err := exec.CommandContext(b.Context(), shell[0], append(shell[1:], "-c", "sed -n 's/^anon //p' /sys/fs/cgroup/memory.stat")...).Output()
		size, unreadable := strconv.ParseFloat(string(bytes.TrimSpace(output)), 64)
		if err != nil || unreadable != nil {
			b.Fatalf("weighing %s, which needs cgroup v2: %v, %q", node.Name, err, output)
		}
		anonymous += size
	}
	b.Logf("ready after %.0f s, and holds %.0f MiB", took.Seconds(), anonymous/(1<<20))
}
