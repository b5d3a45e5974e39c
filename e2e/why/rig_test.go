// Package why tests `ckalab why` against what a lab's cluster really does.
package why

import (
	"cmp"
	"math/rand/v2"
	"os"
	"strconv"
	"testing"
	"time"

	"k8s.io/client-go/kubernetes"

	"github.com/ckalab/ckalab/internal/explain"
	"github.com/ckalab/ckalab/internal/lab"
	"github.com/ckalab/ckalab/internal/lab/labtest"
)

const patience = time.Minute + 30*time.Second

type rig struct {
	*testing.T
	lab    *lab.Lab
	client kubernetes.Interface
}

func rigOf(t *testing.T, running *lab.Lab) rig {
	client, err := explain.NewClient(running.AdminConfig())
	r := rig{t, running, client}
	r.check(err)
	return r
}

func (r rig) in(t *testing.T) rig { return rig{t, r.lab, r.client} }

func (r rig) check(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

// done is check for a call whose result does not matter.
func (r rig) done(_ any, err error) {
	r.Helper()
	r.check(err)
}

func (r rig) sh(script string) string {
	r.Helper()
	return labtest.Run(r, r.lab, script)
}

// await repeats a look until it has no complaint.
func (r rig) await(look func() (complaint string)) {
	r.Helper()
	deadline := time.Now().Add(patience)
	for pause := 20 * time.Millisecond; ; pause = min(2*pause, time.Second) {
		complaint := look()
		if complaint == "" {
			return
		}
		if time.Now().After(deadline) {
			r.Fatal(complaint)
		}
		time.Sleep(pause)
	}
}

func (r rig) setting(name string, fallback int) int {
	n, err := strconv.Atoi(cmp.Or(os.Getenv(name), strconv.Itoa(fallback)))
	r.check(err)
	return n
}

func (r rig) cases() int { return r.setting("CKALAB_TEST_WHY_CASES", 300) }

type dice struct{ *rand.Rand }

func (r rig) dice() dice {
	return dice{rand.New(rand.NewPCG(uint64(r.setting("CKALAB_TEST_SEED", 1)), 18))}
}

func pick[T any](d dice, among ...T) T { return among[d.IntN(len(among))] }

func (d dice) oneIn(n int) bool { return d.IntN(n) == 0 }

// wantSeen checks the generator: agreement on cases that never arise proves nothing.
func (r rig) wantSeen(seen map[string]int, kinds ...string) {
	r.Log(seen)
	for _, kind := range kinds {
		if seen[kind] == 0 {
			r.Errorf("no case was of the kind %q", kind)
		}
	}
}

func TestWhy(t *testing.T) {
	t.Parallel()
	r := rigOf(t, labtest.StartSpec(t, labtest.RealSpec(t, "")))
	t.Run("scenes", func(t *testing.T) { playScenes(r.in(t)) })
	t.Run("rights", func(t *testing.T) { compareRights(r.in(t)) })
	t.Run("claims", func(t *testing.T) { compareClaims(r.in(t)) })
	t.Run("traffic", func(t *testing.T) { compareTraffic(r.in(t)) })
}
