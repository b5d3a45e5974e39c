package check

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/discovery/cached/memory"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/restmapper"
	"sigs.k8s.io/e2e-framework/klient"

	"github.com/ckalab/ckalab/grader/journal"
	"github.com/ckalab/ckalab/grader/podexec"
)

// requestTimeout is the longest that the API server allows a write. A webhook gets at most 30
// seconds, so one that never answers fails first, by name.
const requestTimeout = 34 * time.Second

// Patience is the longest wait for a change that is sure to come, such as a Pod that is starting.
const Patience = time.Minute

// A Cluster is where assertions are evaluated. One goroutine at a time may use it, because its klient
// remembers a namespace.
type Cluster struct {
	// namespace is where assertions look unless they name another, and task is what the learner was told.
	namespace, task string
	config          *rest.Config
	mapper          meta.ResettableRESTMapper
	client          klient.Client
	raw             rest.Interface
	clock           *clusterClock
	exec            func(context.Context, podexec.Command) (podexec.Output, error)
}

// NewCluster reaches a cluster as the administrator of config. It sends nothing yet.
func NewCluster(config *rest.Config, namespace, task string) (*Cluster, error) {
	config = rest.CopyConfig(config)
	config.Timeout, config.QPS, config.WarningHandler = requestTimeout, -1, rest.NoWarnings{}
	clock := &clusterClock{}
	config.Wrap(clock.follow)
	kinds, err := discovery.NewDiscoveryClientForConfig(config)
	if err != nil {
		return nil, fmt.Errorf("connecting to the cluster: %w", err)
	}
	client, err := klient.New(config)
	if err != nil {
		return nil, fmt.Errorf("connecting to the cluster: %w", err)
	}
	mapper := restmapper.NewDeferredDiscoveryRESTMapper(memory.NewMemCacheClient(kinds))
	exec := func(ctx context.Context, command podexec.Command) (podexec.Output, error) {
		return podexec.Run(ctx, config, command)
	}
	return &Cluster{namespace: namespace, task: task, config: config, client: client, raw: kinds.RESTClient(), clock: clock, mapper: mapper, exec: exec}, nil
}

// A Journal remembers what the cluster forgets. Read returns it once it is up to date.
type Journal interface {
	Read(ctx context.Context) (*journal.Record, error)
}

// Evidence is what assertions read beside the live cluster.
type Evidence struct {
	Baseline *Baseline
	// Journal is nil on a cluster that no lab has been watching.
	Journal Journal
	// ReadFile reads a file of the learner's home. fs.ErrNotExist and fs.ErrInvalid are the
	// learner's faults; any other error is the lab's.
	ReadFile func(ctx context.Context, path string) ([]byte, error)
	// RunOnNode runs a script as a node's root. fs.ErrNotExist says that there is no such node. It is nil outside a lab.
	RunOnNode func(ctx context.Context, node, script string) (podexec.Output, error)
	// ConfiguredNode returns a node as its configuration files would register it now.
	// fs.ErrInvalid is a fault in those files. It is nil where nodes have no such files.
	ConfiguredNode func(ctx context.Context, name string) (*corev1.Node, error)
	// APIStopped is asked when the API server does not answer. It says that the control plane's machine
	// runs and the API server does not, which is the exercise's doing or the learner's. It may be nil.
	APIStopped func(ctx context.Context) bool
	// SchedulerRefusal gives the first reason of the scheduler's own filters to keep a Pod off a node, or
	// nothing if they allow it. It may be nil.
	SchedulerRefusal func(ctx context.Context, pod *corev1.Pod, node string) (string, error)
	// CommandStarts are the times at which commands began, oldest first, if they are known.
	CommandStarts []time.Time
}

// An Inquiry is a series of looks at the same evidence, such as those of one grade.
type Inquiry struct {
	*Cluster
	Evidence
	started time.Time
	// unready is when the API server was last seen stopped or starting.
	unready time.Time
	// obstructed has the verdicts on the dry runs that a webhook got in the way of.
	obstructed map[string]error
	// dropped has the routes on which a packet was seen to be blocked, which takes seconds.
	dropped map[route]bool
}

// Inquire starts an Inquiry.
func (c *Cluster) Inquire(evidence Evidence) *Inquiry {
	return &Inquiry{Cluster: c, Evidence: evidence, started: time.Now(), obstructed: map[string]error{}, dropped: map[route]bool{}}
}

// Look gives a verdict on each check. The error says that the cluster cannot be read, through no fault of the learner's.
func (i *Inquiry) Look(ctx context.Context, checks []Check) ([]Verdict, error) {
	v := i.view(ctx)
	// Always read, so that a dead lab is noticed even by checks on files.
	if _, err := v.nodes(); err != nil {
		if v.apiStopped = i.APIStopped != nil && i.APIStopped(ctx); !v.apiStopped {
			return nil, err
		}
	}
	verdicts := make([]Verdict, len(checks))
	for n, check := range checks {
		verdict := v.all(check.Assert)
		if m := asMiss(verdict); isMoving(verdict) && time.Since(i.started) > Patience {
			m.detail = strings.TrimSpace(m.detail + " " + v.suspectWebhooks())
		}
		verdicts[n] = VerdictOf(verdict)
	}
	v.allowAPIStart(verdicts)
	return verdicts, nil
}

// allowAPIStart keeps failures open while an API server that was just mended answers, but is not yet ready.
func (v *view) allowAPIStart(verdicts []Verdict) {
	if !slices.ContainsFunc(verdicts, func(verdict Verdict) bool { return verdict.Outcome == Fails }) {
		return
	}
	if v.apiStopped || apierrors.IsInternalError(v.raw.Get().AbsPath("/readyz").MaxRetries(0).Do(v.ctx).Error()) {
		v.unready = time.Now()
	}
	for n, verdict := range verdicts {
		if until := v.unready.Add(reactionTime); !v.apiStopped && verdict.Outcome == Fails && until.After(verdict.Until) {
			verdicts[n].Until = until
		}
	}
}

// Motion says which Pod or workload is still changing. It is empty if none is.
func (i *Inquiry) Motion(ctx context.Context) (string, error) {
	verdict := i.view(ctx).motion()
	if isMoving(verdict) {
		return verdict.Error(), nil
	}
	return "", verdict
}

// Watched lists the resources that a journal must follow for these needs, beside Pods, Nodes and Events.
func (i *Inquiry) Watched(ctx context.Context, needs Needs) ([]schema.GroupVersionResource, error) {
	return i.view(ctx).resourcesOf(needs.history)
}

// all stops at a miss even if it is moving: what follows may only make sense once that holds.
func (v *view) all(assertions []Assertion) error {
	var doubt error
	for _, assertion := range assertions {
		verdict := v.assert(assertion)
		if asMiss(verdict) != nil {
			return verdict
		}
		doubt = worst(doubt, verdict)
	}
	return doubt
}

// A stoppedAPI is the miss of an assertion that could not be tried, so Otherwise does not describe it.
type stoppedAPI struct{ *miss }

func (s stoppedAPI) Unwrap() error { return s.miss }

func (v *view) assert(a Assertion) error {
	if v.apiStopped && !a.kind().needs().withoutAPI {
		// One that has just been fixed takes a moment to start.
		m := missed("kubectl get --raw /readyz", "The API server is not running, and this check needs it. Fix the control plane first.")
		return stoppedAPI{m.unlessBy(v.started.Add(probeTime))}
	}
	verdict := a.kind().evaluate(v)
	if m := asMiss(verdict); m != nil && !m.moving && a.Otherwise != "" && !errors.As(verdict, new(stoppedAPI)) {
		m.detail = strings.TrimSpace(a.Otherwise)
	}
	return verdict
}
