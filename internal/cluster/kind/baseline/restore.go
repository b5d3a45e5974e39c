package baseline

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/rest"
)

const (
	passInterval = 500 * time.Millisecond
	// settling outlasts the second for which the API server can still enforce a deleted policy.
	settling = 1500 * time.Millisecond
)

// ErrBeyondRepair says that waiting longer would not bring the cluster back to its baseline.
var ErrBeyondRepair = errors.New("it cannot be put back")

// Restore puts the cluster back, and returns once a whole survey finds no difference and every node
// and Pod is Ready. The kubelets must be running. The result is the baseline to use next time: it
// is the same but for the Pods that controllers have replaced. An error names what still differs.
func (b Baseline) Restore(ctx context.Context, config *rest.Config) (Baseline, error) {
	api, err := connect(config)
	if err != nil {
		return nil, err
	}
	r := &restorer{api: api, wanted: map[string][]Object{}}
	for _, object := range b {
		r.wanted[object.Slot] = append(r.wanted[object.Slot], object)
	}
	var lacking error
	for {
		objects, err := r.pass(ctx)
		switch {
		case err == nil:
			return lasting(objects), r.forgetEvents(ctx, objects)
		case errors.Is(err, ErrBeyondRepair):
			return nil, err
		case lacking == nil || ctx.Err() == nil:
			lacking = err
		}
		select {
		case <-ctx.Done():
			return nil, fmt.Errorf("%w: %w", lacking, context.Cause(ctx))
		case <-time.After(passInterval):
		}
	}
}

type restorer struct {
	api
	wanted map[string][]Object
	// inherited are the objects that were there when the reset began.
	inherited sets.Set[types.UID]
	changed   time.Time
}

// A difference has no repair if Kubernetes will end it by itself.
type difference struct {
	object  Object
	problem string
	repair  func(context.Context, Object) error
}

// pass surveys the cluster and repairs what differs. It fails unless nothing did.
func (r *restorer) pass(ctx context.Context) ([]Object, error) {
	began := time.Now()
	objects, err := r.survey(ctx)
	if apierrors.IsForbidden(err) || apierrors.IsUnauthorized(err) {
		return nil, fmt.Errorf("the administrator has lost their rights, so %w: %w", ErrBeyondRepair, err)
	}
	if err != nil {
		// A kind that cannot be listed, as when its conversion webhook is dead, goes with its definition.
		objects = slices.DeleteFunc(objects, func(object Object) bool { return r.wanted[object.Slot] != nil })
		for _, object := range objects {
			_ = r.remove(ctx, object) // the next pass tries again
		}
		return nil, err
	}
	if r.inherited == nil {
		r.inherited = sets.New[types.UID]()
		for _, object := range objects {
			r.inherited.Insert(object.UID)
		}
	}
	if differences := r.compare(objects); len(differences) > 0 {
		return nil, r.repair(ctx, differences)
	}
	if began.Sub(r.changed) < settling {
		return nil, errors.New("the cluster has only just changed")
	}
	return objects, nil
}

func (r *restorer) compare(objects []Object) []difference {
	var differences []difference
	present := map[string]int{}
	for _, object := range objects {
		present[object.Slot]++
		wanted := r.wanted[object.Slot]
		same := slices.ContainsFunc(wanted, func(want Object) bool {
			return (want.UID == object.UID || !want.Controlled) && reflect.DeepEqual(want.Content, object.Content)
		})
		found := difference{object: object}
		switch {
		case wanted == nil:
			found.problem, found.repair = "is left over", r.remove
		case object.live.GetDeletionTimestamp() != nil:
			found.problem, found.repair = "is being deleted", r.remove
		case wanted[0].Controlled && !same && r.inherited.Has(object.UID):
			found.problem, found.repair = "has changed", r.remove
		case !wanted[0].Controlled && (!same || object.Controlled):
			found.problem, found.repair = "has changed", r.revert
		case present[object.Slot] > len(wanted):
			found.problem = "has too many replicas"
		case !isReady(object):
			found.problem = "is not Ready"
		default:
			continue
		}
		differences = append(differences, found)
	}
	for slot, wanted := range r.wanted {
		if present[slot] < len(wanted) {
			found := difference{object: wanted[0], problem: "is missing"}
			if !wanted[0].Controlled && wanted[0].Resource.Resource != "leases" { // a lease's holder makes it
				found.repair = r.recreate
			}
			differences = append(differences, found)
		}
	}
	return differences
}

func isReady(object Object) bool {
	if name := object.Resource.GroupResource().String(); name != "pods" && name != "nodes" {
		return true
	}
	conditions, _, _ := unstructured.NestedSlice(object.live.Object, "status", "conditions")
	return slices.ContainsFunc(conditions, func(item any) bool {
		condition, _ := item.(map[string]any)
		return condition["type"] == "Ready" && condition["status"] == "True"
	})
}

// repair tries every repair, in no order: one that a webhook or a policy refuses works in a later
// pass, when that has gone. It returns the differences as an error.
func (r *restorer) repair(ctx context.Context, differences []difference) error {
	failures := make([]error, len(differences))
	var group errgroup.Group
	group.SetLimit(parallelRequests)
	for i, found := range differences {
		if found.repair != nil {
			group.Go(func() error {
				failures[i] = found.repair(ctx, found.object)
				return nil
			})
		}
	}
	_ = group.Wait()
	if slices.ContainsFunc(differences, func(found difference) bool { return found.repair != nil }) {
		r.changed = time.Now()
	}
	lines := make([]string, len(differences))
	for i, found := range differences {
		lines[i] = found.object.Slot + " " + found.problem
		if errors.Is(failures[i], ErrBeyondRepair) {
			return fmt.Errorf("%s, and %w", lines[i], failures[i])
		} else if failures[i] != nil {
			lines[i] += fmt.Sprintf(" (%v)", failures[i])
		}
	}
	slices.Sort(lines)
	if shown := 5; len(lines) > shown {
		lines = append(lines[:shown], fmt.Sprintf("and %d more", len(lines)-shown))
	}
	return errors.New(strings.Join(lines, "; "))
}
