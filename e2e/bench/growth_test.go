package bench

import (
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"

	"github.com/ckalab/ckalab/grader"
	"github.com/ckalab/ckalab/internal/attempt"
	"github.com/ckalab/ckalab/internal/lab/labtest"
)

const journalLimitMiB = 8

// A grown lab holds an exercise, whose journal this process keeps as a server would.
type grown struct {
	*attempt.Attempt
	stateDir string
}

func grow(b *testing.B, pods int) grown {
	spec := labSpec(b)
	opened, err := attempt.Open(b.Context(), attempt.Options{Runner: labtest.Runner(b), Spec: spec, Exercise: exercise(b, "select-ssd")})
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(opened.Close)
	labtest.Run(b, opened.Lab, fmt.Sprintf(`kubectl create deployment web --image=nginx:1.27 --replicas=%d
kubectl rollout status deployment/web --timeout=20m`, pods))
	return grown{opened, spec.StateDir}
}

// weigh reports the lab's memory and disk, and the journal's size on disk and in memory.
func (g grown) weigh(b *testing.B, when string) {
	if result := g.Grade(b.Context()); result.Outcome == grader.CouldNotGrade {
		b.Errorf("%s it could not be graded: %s", when, result.Reason)
	}
	journal := diskMiB(filepath.Join(g.stateDir, "journal.jsonl"))
	if journal > journalLimitMiB {
		b.Errorf("%s the journal holds %.1f MiB", when, journal)
	}
	var heap runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&heap)
	b.Logf("%s: lab %.0f MiB, its directory %.0f MiB, journal %.1f MiB, the server's heap %d MiB", when,
		privateMiB(b, slices.Collect(maps.Keys(labtest.ProcessesUnder(g.stateDir)))), diskMiB(g.stateDir), journal, heap.HeapAlloc>>20)
}

func diskMiB(root string) (size float64) {
	_ = filepath.Walk(root, func(_ string, info fs.FileInfo, err error) error {
		if err == nil { // a Pod's files may have gone meanwhile
			size += float64(info.Size()) / (1 << 20)
		}
		return nil
	})
	return size
}

// BenchmarkChurn deletes one of a Deployment's ten Pods each second, for ten minutes.
func BenchmarkChurn(b *testing.B) {
	g := grow(b, 10)
	pods := kubernetes.NewForConfigOrDie(g.Lab.AdminConfig()).CoreV1().Pods(metav1.NamespaceDefault)
	ticks := time.NewTicker(time.Second)
	defer ticks.Stop()
	g.weigh(b, "at first")
	deleted := 0
	for second := 1; second <= 600; second++ {
		<-ticks.C
		running, err := pods.List(b.Context(), metav1.ListOptions{FieldSelector: "status.phase=Running"})
		if err != nil {
			b.Fatal(err)
		}
		for _, pod := range running.Items {
			if pod.DeletionTimestamp == nil && pods.Delete(b.Context(), pod.Name, metav1.DeleteOptions{}) == nil {
				deleted++
				break
			}
		}
		if second%120 == 0 {
			g.weigh(b, fmt.Sprintf("after %d minutes and %d Pods", second/60, deleted))
		}
	}
}

// BenchmarkManyPods has ten times the Pods of the largest exercise, with kube-system's.
func BenchmarkManyPods(b *testing.B) {
	g := grow(b, 200)
	time.Sleep(settleTime)
	g.weigh(b, "with 200 Pods")
	time.Sleep(time.Minute)
	g.weigh(b, "a minute later")
}
