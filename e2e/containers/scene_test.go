// Package containers shows, through kubectl, that a lab's real containers behave as a cluster's do.
package containers

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/util/rand"

	"github.com/ckalab/ckalab/internal/cluster/clustertest"
	"github.com/ckalab/ckalab/internal/lab"
	"github.com/ckalab/ckalab/internal/lab/labtest"
	"github.com/ckalab/ckalab/internal/lab/wire"
)

// A scene is a namespace of a lab. In its scripts, k is kubectl in that namespace, and $NS its name.
type scene struct {
	*testing.T
	lab       *lab.Lab
	namespace string
}

const helpers = `
k() { kubectl -n "$NS" "$@"; }
ready() { k wait --for=condition=Ready --timeout=4m "${@/#/pod/}" >/dev/null; }
# pod NAME SPEC makes a Pod whose label app is its name.
pod() { k apply -f - <<<"{apiVersion: v1, kind: Pod, metadata: {name: $1, labels: {app: $1}}, spec: {terminationGracePeriodSeconds: 1, $2}}" >/dev/null; }
# idle NAME [NODE] makes a busybox Pod that waits.
idle() { pod "$1" "nodeName: '${2:-}', containers: [{name: main, image: 'busybox:1.36', command: [sleep, '3600']}]"; }
`

func newScene(t *testing.T, in *lab.Lab) scene {
	s := scene{T: t, lab: in, namespace: "scene-" + rand.String(6)}
	s.run(`kubectl create namespace $NS; k wait --for=create serviceaccount/default --timeout=4m`)
	return s
}

// play runs scenes a few at a time. They mostly wait, so they do not queue for -parallel.
func play(t *testing.T, in *lab.Lab, scenes map[string]func(scene)) {
	var running sync.WaitGroup
	turns := make(chan struct{}, 4)
	for name, show := range scenes {
		running.Go(func() {
			turns <- struct{}{}
			defer func() { <-turns }()
			t.Run(name, func(t *testing.T) { show(newScene(t, in)) })
		})
	}
	running.Wait()
}

func (s scene) script(text string) string { return "NS=" + s.namespace + helpers + text }

func (s scene) run(script string) string {
	s.Helper()
	return labtest.Run(s.T, s.lab, s.script(script))
}

// ssh carries output and errors apart, as OpenSSH does, so a line of one could land between any two of the other.
const inOneStream = `exec 2>&1
ssh() { local errors status; { errors=$(command ssh "$@" 2>&1 >&3 3>&-); status=$?; } 3>&1; [[ -z $errors ]] || echo "$errors" >&2; return $status; }
`

// lacks runs a script, which may fail, and names a wanted text that it did not print.
func (s scene) lacks(ctx context.Context, script string, wanted []string) error {
	output, err := s.lab.Run(ctx, wire.Command{Script: s.script(inOneStream + script)})
	for _, want := range wanted {
		if err == nil && !strings.Contains(output.Stdout, want) {
			return fmt.Errorf("%s\nprinted no %q:\n%s", script, want, output.Stdout)
		}
	}
	return err
}

// prints runs a script once.
func (s scene) prints(script string, wanted ...string) {
	s.Helper()
	if err := s.lacks(s.Context(), script, wanted); err != nil {
		s.Error(err)
	}
}

// comesToPrint runs a script until it prints all that is wanted.
func (s scene) comesToPrint(script string, wanted ...string) {
	s.Helper()
	clustertest.Eventually(s.T, func(ctx context.Context) error {
		err := s.lacks(ctx, script, wanted)
		if err != nil {
			time.Sleep(time.Second) // each kubectl is a process to start
		}
		return err
	})
}
