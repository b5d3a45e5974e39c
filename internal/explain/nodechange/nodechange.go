// Package nodechange previews a change to a node, and makes it only while that preview still holds.
// It knows nothing of pages.
package nodechange

import (
	"context"
	"errors"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"mvdan.cc/sh/v3/syntax"

	"github.com/ckalab/ckalab/internal/explain"
	"github.com/ckalab/ckalab/internal/explain/live"
	"github.com/ckalab/ckalab/internal/lab"
	"github.com/ckalab/ckalab/internal/lab/wire"
)

var (
	// ErrNodeChanged says that the node has changed or gone since the preview.
	ErrNodeChanged = errors.New("the node has changed since the preview")
	// ErrEffectsChanged says that the change would now do something else than its preview showed.
	ErrEffectsChanged = errors.New("the cluster has changed since the preview")
)

// An InvalidError says why a change cannot be made to its node.
type InvalidError struct{ error }

// Unwrap returns the cause.
func (e InvalidError) Unwrap() error { return e.error }

// A RefusedError has what kubectl printed when it failed, which may be nothing.
type RefusedError string

func (e RefusedError) Error() string { return string(e) }

// Shown identifies the preview that the learner saw.
type Shown struct{ Node, ResourceVersion, Digest string }

// An Editor changes the nodes of one lab.
type Editor struct {
	Lab       *lab.Lab
	Client    kubernetes.Interface
	Watch     *live.Watch
	Scheduler explain.Scheduler
	// OnChange is called just before kubectl runs.
	OnChange func()
}

// Preview says what a change would do now.
func (e Editor) Preview(ctx context.Context, change explain.Change) (*explain.Preview, error) {
	snapshot, err := explain.Read(ctx, e.Client, explain.Scope{})
	if err != nil {
		return nil, err
	}
	snapshot.Timers = e.Watch.Timers()
	preview, err := explain.Foresee(ctx, e.Scheduler, snapshot, change)
	if err != nil {
		return nil, InvalidError{err}
	}
	return preview, nil
}

// Apply makes a change, if its preview still holds.
func (e Editor) Apply(ctx context.Context, change explain.Change, shown Shown) error {
	node, err := e.Client.CoreV1().Nodes().Get(ctx, shown.Node, metav1.GetOptions{})
	if apierrors.IsNotFound(err) || err == nil && node.ResourceVersion != shown.ResourceVersion {
		return ErrNodeChanged
	}
	if err != nil {
		return err
	}
	// A Pod that arrives leaves the node's version as it was.
	switch preview, err := e.Preview(ctx, change); {
	case err != nil:
		return err
	case preview.Digest() != shown.Digest:
		return ErrEffectsChanged
	}
	command, err := patchCommand(change, node)
	if err != nil {
		return InvalidError{err}
	}
	e.OnChange()
	switch output, err := e.Lab.Run(ctx, command); {
	case err != nil || output.Status == 0:
		return err
	case strings.HasPrefix(output.Stderr, "Error from server (Conflict)"):
		return ErrNodeChanged
	default:
		return RefusedError(strings.TrimSpace(output.Stderr))
	}
}

// patchCommand runs as the learner, in their kubeconfig's current context. It is a patch because
// kubectl taint cannot be made to depend on a resourceVersion. What the learner typed goes to its stdin.
func patchCommand(change explain.Change, node *corev1.Node) (wire.Command, error) {
	patch, err := change.Patch(node)
	if err != nil {
		return wire.Command{}, err
	}
	name, err := syntax.Quote(node.Name, syntax.LangBash)
	return wire.Command{Script: "kubectl patch node " + name + " --type merge --patch-file /dev/stdin --request-timeout 30s", Stdin: patch}, err
}
