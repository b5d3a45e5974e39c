package check

import (
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"

	"github.com/spf13/pflag"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation"
)

// A Ref names objects as `kubectl get` would: KIND[/NAME] [-n NAMESPACE | -A] [-l SELECTOR].
type Ref string

// A Target is a parsed Ref.
type Target struct {
	// Kind is in lower case, singular or plural, and may end in an API group.
	Kind, Name string
	// Namespace is empty if the Ref names none.
	Namespace     string
	AllNamespaces bool
	Selector      labels.Selector
}

// Target parses a Ref that is valid.
func (r Ref) Target() Target {
	target, _ := r.parse()
	return target
}

// Validate reports whether the Ref is well formed.
func (r Ref) Validate() error {
	if _, err := r.parse(); err != nil {
		return fmt.Errorf(`%q does not name objects (%w): write it like "pod/api", "pods -l app=web" or "deployment/dns -n kube-system"`, string(r), err)
	}
	return nil
}

func (r Ref) parse() (Target, error) {
	var target Target
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.StringVarP(&target.Namespace, "namespace", "n", "", "")
	flags.BoolVarP(&target.AllNamespaces, "all-namespaces", "A", false, "")
	selector := flags.StringP("selector", "l", "", "")
	if err := flags.Parse(strings.Fields(string(r))); err != nil {
		return target, err
	}
	if flags.NArg() != 1 {
		return target, fmt.Errorf("it has %d words for the kind and name", flags.NArg())
	}
	kind, name, named := strings.Cut(flags.Arg(0), "/")
	target.Kind, target.Name = strings.ToLower(kind), name
	if kind == "" || named && (name == "" || strings.Contains(name, "/") || target.AllNamespaces || *selector != "") {
		return target, fmt.Errorf("%s is neither a kind nor a single object", flags.Arg(0))
	}
	var err error
	target.Selector, err = labels.Parse(*selector)
	return target, err
}

// Is reports whether the target is of a kind, given in the singular.
func (t Target) Is(kinds ...string) bool {
	kind, _, _ := strings.Cut(t.Kind, ".")
	return slices.Contains(kinds, strings.TrimSuffix(kind, "s"))
}

var workloadKinds = []string{"deployment", "daemonset", "statefulset", "replicaset", "job", "cronjob"}

func (r Ref) needPods() error {
	if target := r.Target(); target.Is("pod") || target.Is(workloadKinds...) && target.Name != "" {
		return nil
	}
	return fmt.Errorf("%q must be Pods, or one named %s", string(r), strings.Join(workloadKinds, ", "))
}

func (r Ref) needOnePodSpec() error {
	if r.Target().Name == "" {
		return fmt.Errorf("%q must name one Pod or workload, as in pod/api", string(r))
	}
	return r.needPods()
}

func (r Ref) needOnePod() error {
	if !namesOnePod(r) {
		return fmt.Errorf("%q must name one Pod, as in pod/api", string(r))
	}
	return nil
}

func (r Ref) allowOnce(once bool) error {
	if target := r.Target(); once && (!target.Is("pod") || target.Name == "") {
		return fmt.Errorf("once needs one named Pod, not %q", string(r))
	}
	return nil
}

// A Taint is written as for `kubectl taint`: KEY[=VALUE]:EFFECT.
type Taint string

// Parse returns a Taint that is valid.
func (t Taint) Parse() corev1.Taint {
	pair, effect, _ := strings.Cut(string(t), ":")
	key, value, _ := strings.Cut(pair, "=")
	return corev1.Taint{Key: key, Value: value, Effect: corev1.TaintEffect(effect)}
}

// Validate reports whether the Taint is well formed.
func (t Taint) Validate() error {
	taint := t.Parse()
	if len(validation.IsQualifiedName(taint.Key))+len(validation.IsValidLabelValue(taint.Value)) > 0 {
		return fmt.Errorf("%q is not a taint: write KEY=VALUE:EFFECT or KEY:EFFECT", string(t))
	}
	return oneOf("the effect of "+string(t), string(taint.Effect), "NoSchedule", "PreferNoSchedule", "NoExecute")
}

// Pattern matches only this taint: one with no value does not match one with a value.
func (t Taint) Pattern() TaintPattern {
	taint := t.Parse()
	return TaintPattern(fmt.Sprintf("%s=%s:%s", taint.Key, taint.Value, taint.Effect))
}

// IsOn reports whether a node has this very taint.
func (t Taint) IsOn(node *corev1.Node) bool {
	return slices.ContainsFunc(node.Spec.Taints, t.Pattern().Matches)
}

// A TaintPattern is KEY[=VALUE][:EFFECT]. What it leaves out matches anything.
type TaintPattern string

// Matches reports whether the pattern describes the taint.
func (p TaintPattern) Matches(taint corev1.Taint) bool {
	want := Taint(p).Parse()
	return want.Key == taint.Key &&
		(want.Effect == "" || want.Effect == taint.Effect) &&
		(!strings.Contains(string(p), "=") || want.Value == taint.Value)
}

// Validate reports whether the pattern is well formed.
func (p TaintPattern) Validate() error {
	if !strings.Contains(string(p), ":") {
		p += ":NoSchedule"
	}
	return Taint(p).Validate()
}

// A HomePath is a file of the learner's home directory, with or without ~/.
type HomePath string

// Relative is the path from the home directory.
func (p HomePath) Relative() string { return strings.TrimPrefix(string(p), "~/") }

// Validate reports whether the path stays in the home directory.
func (p HomePath) Validate() error {
	if path := p.Relative(); !fs.ValidPath(path) || path == "." {
		return fmt.Errorf("%q is not a file in the home directory: write it like ~/answer.txt", string(p))
	}
	return nil
}
