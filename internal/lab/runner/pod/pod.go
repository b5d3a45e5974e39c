// Package pod is the Runner for a school: each lab is one unprivileged Pod on a host cluster, which
// schedules, limits and isolates it. Homes and cluster data are directories of one volume that the server
// mounts too, so other code can treat them as local. It knows nothing of learners or exercises.
package pod

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/client-go/kubernetes"
	typedcorev1 "k8s.io/client-go/kubernetes/typed/core/v1"

	"github.com/ckalab/ckalab/internal/lab"
	"github.com/ckalab/ckalab/internal/lab/wire"
)

// Options are what a Runner is made from.
type Options struct {
	// Client reaches the host cluster.
	Client           kubernetes.Interface
	Namespace, Image string
	// Owner is the server's own workload, as deployment/NAME or statefulset/NAME. Deleting it deletes the labs.
	Owner string
	// Claim names the volume that holds every Spec's Home and StateDir, and ClaimPath is where this
	// process has it mounted.
	Claim, ClaimPath string
	// AuthorityFile holds the installation's key, and is made if it is missing. No lab may see it.
	AuthorityFile string
	Settings      Settings
	// Disk is the most that a lab's home and cluster may take of the volume. Zero is no limit.
	Disk int64
	// RealContainers says that the host accepts Pods which may make namespaces.
	RealContainers bool
	// Dial reaches Port of a running Pod. The default dials its address.
	Dial func(context.Context, *corev1.Pod) (net.Conn, error)
	// Log records what an administrator should know. It may be nil.
	Log *slog.Logger
}

// pace holds the runner's times, so that tests need not wait for them.
type pace struct {
	// The pause between polls of a Pod grows from firstPoll to slowestPoll.
	firstPoll, slowestPoll time.Duration
	// request bounds one call to the host, or one handshake with an agent.
	request time.Duration
	// refusal is how long the host may refuse, as an API server that has just started does.
	refusal time.Duration
	// silence is how long a running Pod's agent may take to answer.
	silence time.Duration
	// lastWords is how long the host may take to say why a Pod ended, and ending how long to end one.
	lastWords, ending time.Duration
	// round is the time between sweeps, and between measures of a lab's files.
	round time.Duration
	// reserve is how long a lab of an earlier server's is kept for its Start.
	reserve time.Duration
}

var usualPace = pace{
	firstPoll: 100 * time.Millisecond, slowestPoll: 2 * time.Second, request: 10 * time.Second,
	refusal: 5 * time.Second, silence: time.Minute, lastWords: 5 * time.Second, ending: (graceSeconds + 5) * time.Second,
	round: 30 * time.Second, reserve: 10 * time.Minute,
}

// Runner starts labs as Pods. It is a lab.Keeper.
type Runner struct {
	options   Options
	pods      typedcorev1.PodInterface
	owner     *owner
	authority *authority
	pace      pace
	leaving   atomic.Bool
	// overfull maps a home that is past the limit to its size when that was first seen.
	overfull sync.Map

	mu   sync.Mutex
	held map[string]*hold
}

// A hold keeps the sweep away from the Pod of one name, from a lab's start to its end.
type hold struct {
	// These are set, under Runner.mu, once the lab is ready.
	uid types.UID
	lab *lab.Lab
}

// New returns a runner. It does not call the host, which may be down for the moment.
func New(options Options) (*Runner, error) {
	owner, err := parseOwner(options.Owner)
	switch {
	case err != nil:
		return nil, err
	case len(validation.IsDNS1123Label(options.Namespace)) > 0:
		return nil, fmt.Errorf("%q is not the name of a namespace: use lower-case letters, digits and hyphens", options.Namespace)
	case len(validation.IsDNS1123Subdomain(options.Claim)) > 0:
		return nil, fmt.Errorf("%q is not the name of a PersistentVolumeClaim: use lower-case letters, digits and hyphens", options.Claim)
	case len(strings.Fields(options.Image)) != 1:
		return nil, fmt.Errorf("%q is not the name of an image: give the one that the server runs", options.Image)
	}
	if err := options.Settings.check(); err != nil {
		return nil, err
	}
	authority, err := loadAuthority(options.AuthorityFile)
	if err != nil {
		return nil, err
	}
	if options.Dial == nil {
		options.Dial = dialAddress
	}
	options.Log = cmp.Or(options.Log, slog.New(slog.DiscardHandler))
	return &Runner{
		options: options, pods: options.Client.CoreV1().Pods(options.Namespace), owner: owner, authority: authority,
		pace: usualPace, held: map[string]*hold{},
	}, nil
}

// dialAddress probes often, since a node that loses its power closes no connection.
func dialAddress(ctx context.Context, pod *corev1.Pod) (net.Conn, error) {
	dialer := net.Dialer{KeepAliveConfig: net.KeepAliveConfig{Enable: true, Idle: 15 * time.Second, Interval: 5 * time.Second, Count: 6}}
	return dialer.DialContext(ctx, "tcp", net.JoinHostPort(pod.Status.PodIP, strconv.Itoa(Port)))
}

// Start implements lab.Runner. With Spec.Resume it takes over the lab's Pod if that still runs. It
// waits out a full quota, a full cluster and a host that is down, and says so to progress.
func (r *Runner) Start(ctx context.Context, spec wire.Spec, progress func(step string)) (*lab.Lab, error) {
	if spec.Discard != "" {
		return nil, errors.New("a throwaway lab cannot run in a Pod")
	}
	if progress == nil {
		progress = func(string) {}
	}
	wanted, err := r.manifest(spec)
	if err != nil {
		return nil, err
	}
	used, err := r.admit(spec)
	if err != nil {
		return nil, err
	}
	s := &start{Runner: r, spec: spec, wanted: wanted, progress: progress}
	held := r.hold(wanted.Name)
	life, end := context.WithCancel(context.WithoutCancel(ctx))
	release := sync.OnceFunc(func() {
		end()
		if s.pod != nil && !r.leaving.Load() {
			r.remove(s.pod)
			r.settle(spec)
		}
		r.letGo(wanted.Name, held)
	})
	if err := s.await(ctx); err != nil {
		release()
		return nil, err
	}
	started, err := lab.Connect(ctx, lab.Agent{
		Client:  lab.NewClientWith(func(ctx context.Context) (net.Conn, error) { return r.dial(ctx, s.pod) }),
		Release: release,
		Explain: func(symptom error) error {
			if ctx.Err() != nil && errors.Is(symptom, context.Cause(ctx)) {
				return symptom // the start was given up
			}
			return r.explain(life, s.pod, symptom)
		},
	}, progress)
	if err != nil {
		return nil, err
	}
	r.mu.Lock()
	held.uid, held.lab = s.pod.UID, started
	r.mu.Unlock()
	go r.watchDisk(started, spec, used)
	return started, nil
}

// dial connects to a Pod's agent, and to nothing else that may have been given its address.
func (r *Runner) dial(ctx context.Context, pod *corev1.Pod) (net.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, r.pace.request)
	defer cancel()
	conn, err := r.options.Dial(ctx, pod)
	if err != nil {
		return nil, err
	}
	return r.authority.greet(ctx, conn, pod.Name)
}

func (r *Runner) hold(name string) *hold {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.held[name] = &hold{}
	return r.held[name]
}

func (r *Runner) letGo(name string, held *hold) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.held[name] == held {
		delete(r.held, name)
	}
}

// poll looks, less and less often, until look says true or the context ends. It reports which.
func (r *Runner) poll(ctx context.Context, look func(context.Context) bool) bool {
	for pause := r.pace.firstPoll; ; pause = min(pause+pause/8, r.pace.slowestPoll) {
		limited, cancel := context.WithTimeout(ctx, r.pace.request)
		done := look(limited)
		cancel()
		if done {
			return true
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return false
		}
	}
}
