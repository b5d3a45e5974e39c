package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"
	"time"

	encoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/json"
	"sigs.k8s.io/e2e-framework/klient/k8s/resources"

	"github.com/ckalab/ckalab/grader/journal"
	"github.com/ckalab/ckalab/plain"
)

func (v *view) readText(path HomePath) (string, error) {
	data, err := v.ReadFile(v.ctx, path.Relative())
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "", missed("ls ~", "There is no file ~/%s.", path.Relative())
	case errors.Is(err, fs.ErrInvalid):
		return "", missed("ls -l ~/"+path.Relative(), "~/%s cannot be read: %v.", path.Relative(), err)
	case err != nil:
		return "", err
	}
	return decodeText(data)
}

func decodeText(data []byte) (string, error) {
	text, _, err := transform.Bytes(encoding.BOMOverride(encoding.UTF8.NewDecoder()), data)
	return string(text), err
}

// A view is one look at the evidence. It reads each list once.
type view struct {
	*Inquiry
	ctx        context.Context
	apiStopped bool
	// lookedAt is a moment before anything was read.
	lookedAt time.Time

	nodes   func() ([]corev1.Node, error)
	pods    func() ([]corev1.Pod, error)
	network func() (*network, error)
	// record is nil without a journal.
	record func() (*journal.Record, error)

	groups     map[Ref]*group
	candidates map[Ref]candidate
}

func (i *Inquiry) view(ctx context.Context) *view {
	v := &view{Inquiry: i, ctx: ctx, lookedAt: time.Now(), groups: map[Ref]*group{}, candidates: map[Ref]candidate{}}
	v.nodes = sync.OnceValues(func() ([]corev1.Node, error) {
		var list corev1.NodeList
		err := i.client.Resources().List(ctx, &list)
		return list.Items, err
	})
	v.pods = sync.OnceValues(func() ([]corev1.Pod, error) {
		var list corev1.PodList
		err := i.client.Resources().List(ctx, &list)
		return list.Items, err
	})
	v.network = sync.OnceValues(v.readNetwork)
	v.record = sync.OnceValues(func() (*journal.Record, error) {
		if i.Journal == nil {
			return nil, nil
		}
		// Pods first, so that the journal knows of each Pod that this view does.
		if _, err := v.pods(); err != nil {
			return nil, err
		}
		return i.Journal.Read(ctx)
	})
	return v
}

// remember reads a Ref once for all the assertions about it. A miss is not kept: each rewords its own.
func remember[T any](known map[Ref]T, ref Ref, read func(Ref) (T, error)) (T, error) {
	if value, ok := known[ref]; ok {
		return value, nil
	}
	value, err := read(ref)
	if err == nil {
		known[ref] = value
	}
	return value, err
}

// A subject is a Ref whose kind and namespace are settled. An empty namespace is all or none.
type subject struct {
	Target
	kind     schema.GroupVersionKind
	resource schema.GroupVersionResource
}

func (v *view) resolve(ref Ref) (subject, error) {
	s := subject{Target: ref.Target()}
	partial := schema.ParseGroupResource(s.Kind).WithVersion("")
	kind, err := v.mapper.KindFor(partial)
	if meta.IsNoMatchError(err) {
		v.mapper.Reset()
		kind, err = v.mapper.KindFor(partial)
	}
	switch {
	case meta.IsNoMatchError(err) && partial.Group != "":
		return s, v.noKind(s.Kind)
	case meta.IsNoMatchError(err):
		return s, faultOfExercise(fmt.Errorf("the cluster has no kind %q (short names do not work, and a custom kind needs its group, as in widgets.example.com)", s.Kind))
	case err != nil:
		return s, err
	}
	mapping, err := v.mapper.RESTMapping(kind.GroupKind(), kind.Version)
	if err != nil {
		return s, err
	}
	s.kind, s.resource = kind, mapping.Resource
	if s.Namespace = cmp.Or(s.Namespace, v.namespace); s.AllNamespaces || mapping.Scope == meta.RESTScopeRoot {
		s.Namespace = ""
	}
	return s, nil
}

// A missingKind is a custom kind that the cluster lacks, such as one that the learner is to install.
type missingKind struct{ *miss }

func (m missingKind) Unwrap() error { return m.miss }

func (v *view) noKind(name string) error {
	// A definition that has just been made takes a moment to be served.
	return missingKind{missed("kubectl get crd", "The cluster has no kind %s.", name).unlessBy(v.started.Add(reactionTime))}
}

func isMissingKind(err error) bool { return errors.As(err, new(missingKind)) }

func (s subject) matches(namespace, name string, objectLabels map[string]string) bool {
	return (s.Namespace == "" || s.Namespace == namespace) && (s.Name == "" || s.Name == name) &&
		s.Selector.Matches(labels.Set(objectLabels))
}

// String is the subject in a sentence.
func (s subject) String() string {
	text := strings.TrimSpace(s.kind.Kind + " " + s.Name)
	if !s.Selector.Empty() {
		text += " that matches " + s.Selector.String()
	}
	if s.Namespace != "" {
		text += " in the namespace " + s.Namespace
	}
	return text
}

// list is the command that lists objects of the subject's kind.
func (s subject) list() string {
	command := "kubectl get " + s.resource.Resource + inNamespace(s.Namespace)
	if s.AllNamespaces {
		command += " -A"
	}
	if s.resource == journal.Pods {
		command += " -o wide"
	}
	return command
}

func (v *view) missing(s subject) error {
	return v.orElsewhere(s, missed(s.list(), "There is no %s.", s))
}

// orElsewhere adds to a miss the other namespaces that have what was looked for, since a forgotten
// -n is the usual reason why it is not there.
func (v *view) orElsewhere(s subject, m *miss) error {
	if s.Namespace == "" || s.Name == "" && s.Selector.Empty() {
		return m
	}
	options := []resources.ListOption{resources.WithLabelSelector(s.Selector.String())}
	if s.Name != "" {
		options = append(options, resources.WithFieldSelector("metadata.name="+s.Name))
	}
	var list unstructured.UnstructuredList
	list.SetGroupVersionKind(s.kind.GroupVersion().WithKind(s.kind.Kind + "List"))
	if err := v.client.Resources().List(v.ctx, &list, options...); apierrors.IsNotFound(err) {
		return v.noKind(s.Kind)
	} else if err != nil {
		return err
	}
	var namespaces []string
	for _, object := range list.Items {
		if object.GetNamespace() != s.Namespace && object.GetDeletionTimestamp() == nil {
			namespaces = append(namespaces, object.GetNamespace())
		}
	}
	if len(namespaces) > 0 {
		s.Namespace, s.AllNamespaces = "", true
		m.detail, m.look = fmt.Sprintf("%s There is one in %s.", m.detail, brief(plain.List(distinct(namespaces), "and"))), s.list()
	}
	return m
}

func inNamespace(namespace string) string {
	if namespace == "" {
		return ""
	}
	return " -n " + namespace
}

func describe(kind, namespace, name string) string {
	return fmt.Sprintf("kubectl describe %s %s%s", strings.ToLower(kind), name, inNamespace(namespace))
}

func describePod(pod *corev1.Pod) string { return describe("pod", pod.Namespace, pod.Name) }

// find returns the objects that a Ref names, which may be none.
func (v *view) find(ref Ref) (subject, []unstructured.Unstructured, error) {
	s, err := v.resolve(ref)
	if err != nil {
		return s, nil, err
	}
	if s.Name != "" {
		var object unstructured.Unstructured
		object.SetGroupVersionKind(s.kind)
		if err := v.client.Resources().Get(v.ctx, s.Name, s.Namespace, &object); apierrors.IsNotFound(err) {
			return s, nil, nil
		} else if err != nil {
			return s, nil, err
		}
		return s, []unstructured.Unstructured{object}, nil
	}
	var list unstructured.UnstructuredList
	list.SetGroupVersionKind(s.kind.GroupVersion().WithKind(s.kind.Kind + "List"))
	err = v.client.Resources(s.Namespace).List(v.ctx, &list, resources.WithLabelSelector(s.Selector.String()))
	if apierrors.IsNotFound(err) { // the mapper still knows a kind whose definition was deleted
		return s, nil, v.noKind(s.Kind)
	}
	return s, list.Items, err
}

// need is find, for which none is a miss.
func (v *view) need(ref Ref) (subject, []unstructured.Unstructured, error) {
	s, objects, err := v.find(ref)
	if err == nil && len(objects) == 0 {
		err = v.missing(s)
	}
	return s, objects, err
}

func (v *view) node(name string) (*corev1.Node, error) {
	nodes, err := v.nodes()
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(nodes, func(node corev1.Node) bool { return node.Name == name }); i >= 0 {
		return &nodes[i], nil
	}
	return nil, missed("kubectl get nodes", "The cluster has no node %s.", name)
}

// lastChange is when a Pod or a node last changed, as far as is known.
func (v *view) lastChange() time.Time {
	return v.lastChangeOf(journal.Pods, journal.Nodes)
}

func (v *view) lastChangeOf(watched ...schema.GroupVersionResource) time.Time {
	record, err := v.record()
	if err != nil || record == nil {
		return v.started
	}
	var last time.Time
	for _, resource := range watched {
		for _, history := range record.Histories(resource) {
			if at := history[len(history)-1].At; at.After(last) {
				last = at
			}
		}
	}
	return last
}

// stateOf decodes an entry, which the journal wrote from such an object.
func stateOf[T any](entry journal.Entry) *T {
	state := new(T)
	_ = json.Unmarshal(entry.Object, state)
	return state
}
