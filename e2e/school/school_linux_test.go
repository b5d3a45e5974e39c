package school

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/ckalab/ckalab/internal/browsertest"
	"github.com/ckalab/ckalab/internal/confine"
	"github.com/ckalab/ckalab/internal/lab/labtest"
)

type school struct {
	*host
	runtime          containerRuntime
	front            front
	image            string
	learner, teacher browsertest.User
}

// A containerRuntime runs the host's Pods.
type containerRuntime interface {
	// printed is the Pod's log so far.
	printed(t *testing.T, pod *corev1.Pod) string
	// serves fails until the Pod passes its probes.
	serves(ctx context.Context, pod *corev1.Pod) error
}

type chapter struct {
	name string
	run  func(*testing.T)
}

// newUser returns one who comes in through the Ingress.
func (s *school) newUser() browsertest.User {
	return browsertest.User{Browser: browsertest.New(site, s.front.transport()), Exercise: "taint-a-node"}
}

// tell runs the chapters until one fails, since each begins where the last ended.
func (s *school) tell(t *testing.T, story []chapter) {
	s.learner, s.teacher = s.newUser(), s.newUser()
	for _, chapter := range story {
		if !t.Run(chapter.name, chapter.run) {
			return
		}
	}
}

// TestASchool is one story, since each cluster and each lab takes a while to start.
func TestASchool(t *testing.T) {
	labtest.Slow(t)
	need(t, "helm")
	need(t, "bwrap")
	h := startHost(t)
	processes := startStandIn(t, h, confine.TheServer)
	// The image is among those that a simulated node pretends to pull.
	s := &school{host: h, runtime: processes, front: startIngress(t, h), image: "ckalab.test/ckalab"}
	s.tell(t, []chapter{
		{"the chart installs and the runner keeps its contract", func(t *testing.T) { s.installs(t, processes) }},
		{"a teacher and a learner come in", s.peopleComeIn},
		{"a lab waits out a silent host, a full quota and a full cluster", s.labWaits},
		{"the lab is restricted and shut in", s.labIsConfined},
		{"the server may do nothing more", s.serverHasNoMoreRights},
		{"a lab is worked in and graded while the host is away", s.hostIsAway},
		{"a restarted server takes the lab back", s.serverRestarts},
		{"an evicted lab comes back with its home and cluster", s.labIsEvicted},
		{"an upgrade keeps sign-ins, grades and work", s.upgrades},
		{"a node that is short of memory evicts a lab", s.nodeRunsShort},
		{"the teacher's lab has spares, and a learner queues behind it", s.seatsAreShared},
		{"uninstalling removes the labs and keeps the data", s.uninstalls},
		{"an idle lab gives up its Pod", s.labSleeps},
		{"the school's provider is asked to sign people in", s.signsInElsewhere},
	})
}

func (s *school) install(t *testing.T, flags ...string) (notes string) {
	return s.helm(t, append([]string{"install", release, chart, "--set", "image=" + s.image + ":1,url=" + site,
		"--set", "server.nodeSelector.room=" + serverNode + ",labs.nodeSelector.room=" + labNode}, flags...)...)
}

func (s *school) upgrade(t *testing.T, values ...string) {
	s.helm(t, "upgrade", release, chart, "--reuse-values", "--set", strings.Join(values, ","))
}

// awaitServer returns the server's Pod once it answers its probes and the Ingress, and is not the one given.
func (s *school) awaitServer(t *testing.T, not types.UID) (server *corev1.Pod) {
	t.Helper()
	ingress := s.front.transport()
	defer ingress.CloseIdleConnections()
	eventually(t, func(ctx context.Context) error {
		pods, err := s.all(ctx, "server")
		if err != nil || len(pods) != 1 || pods[0].UID == not {
			return errors.Join(errors.New("the server has no new Pod to itself"), err)
		}
		server = &pods[0]
		if err := s.runtime.serves(ctx, server); err != nil {
			return err
		}
		return answers(ctx, ingress, site+"/healthz")
	})
	return server
}

// wantAttempts reads the learner's mark in the gradebook.
func (s *school) wantAttempts(t *testing.T, attempts int, passed bool) {
	t.Helper()
	var book struct {
		Learners []struct {
			Exercises []struct {
				Attempts int
				Passed   bool
			}
		}
	}
	must(t, json.Unmarshal([]byte(s.teacher.Reads(t, "/teacher/gradebook.json")), &book))
	if got, want := fmt.Sprint(book.Learners), fmt.Sprintf("[{[{%d %t}]}]", attempts, passed); got != want {
		t.Errorf("the attempts and whether one passed are %s, and not %s", got, want)
	}
}
