package controller

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/kubernetes/scheme"
	typedcorev1 "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/tools/record"
)

// NewRecorder sends events in a component's name, until the context ends.
func NewRecorder(ctx context.Context, client kubernetes.Interface, component string) record.EventRecorder {
	broadcaster := record.NewBroadcaster(record.WithContext(ctx))
	broadcaster.StartRecordingToSink(&typedcorev1.EventSinkImpl{Interface: client.CoreV1().Events("")})
	return broadcaster.NewRecorder(scheme.Scheme, corev1.EventSource{Component: component})
}

// An Object is anything that can have events.
type Object interface {
	metav1.Object
	runtime.Object
}

// A Warning is something wrong with an object, which its owner can fix.
type Warning struct {
	Object          Object
	Reason, Message string
}

// Warnings is for a controller that looks at everything on each change, and must not repeat itself.
type Warnings struct {
	Recorder record.EventRecorder
	sent     map[sentWarning]bool
}

type sentWarning struct {
	object  types.UID
	message string
}

// Report sends an event for each warning that was not in the last report.
func (w *Warnings) Report(warnings []Warning) {
	sent := map[sentWarning]bool{}
	for _, warning := range warnings {
		key := sentWarning{warning.Object.GetUID(), warning.Message}
		if !w.sent[key] && !sent[key] {
			w.Recorder.Event(warning.Object, corev1.EventTypeWarning, warning.Reason, warning.Message)
		}
		sent[key] = true
	}
	w.sent = sent
}
