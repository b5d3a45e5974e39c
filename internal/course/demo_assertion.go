package course

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/ckalab/ckalab/grader/check"
)

// A DemoAssertion is written as an exercise's assertion is, or in a short form. See Claim.
type DemoAssertion struct {
	full  *check.Assertion
	short shortForm
}

// A shortForm is exactly one of its fields. It is about the target, and Pods of the demo's namespace.
type shortForm struct {
	Tainted   check.Taint   `yaml:"tainted"`
	Pending   string        `yaml:"pending"`
	Running   string        `yaml:"running"`
	Elsewhere string        `yaml:"elsewhere"`
	Event     *shortEvent   `yaml:"event"`
	Refused   *shortRefusal `yaml:"refused"`
	Evicted   *shortTiming  `yaml:"evicted"`
	Stays     *shortTiming  `yaml:"stays"`
}

type shortEvent struct {
	Pod     string `yaml:"pod"`
	Reason  string `yaml:"reason"`
	Message string `yaml:"message"`
}

type shortRefusal struct {
	Pod   string      `yaml:"pod"`
	Taint check.Taint `yaml:"taint"`
}

type shortTiming struct {
	Pod     string `yaml:"pod"`
	Seconds int    `yaml:"seconds"`
}

func shortNames() (names []string) {
	for field := range reflect.TypeFor[shortForm]().Fields() {
		names = append(names, field.Tag.Get("yaml"))
	}
	return names
}

// DecodeYAML tells the forms apart. Where both have a name, only the full form has of or selector.
func (a *DemoAssertion) DecodeYAML(has func(path string) bool, decode func(into any)) {
	isShort := func(name string) bool { return has(name) && !has(name+".of") && !has(name+".selector") }
	if slices.ContainsFunc(shortNames(), isShort) && !has("otherwise") {
		decode(&a.short)
		// A Pod's name has no slash or space, so this pending is written as in an exercise.
		if a.short != (shortForm{Pending: a.short.Pending}) || !strings.ContainsAny(a.short.Pending, "/ ") {
			return
		}
	}
	a.short, a.full = shortForm{}, new(check.Assertion)
	decode(a.full)
}

// problem is about the short form, since the decoder has validated the full one.
func (a DemoAssertion) problem(demo *Demo) string {
	if a.full != nil {
		return ""
	}
	s, given := a.short, 0
	for _, value := range reflect.ValueOf(s).Fields() {
		if !value.IsZero() {
			given++
		}
	}
	_, badSelector := labels.Parse(s.Elsewhere)
	switch timing := cmp.Or(s.Evicted, s.Stays); {
	case given != 1:
		return "an assertion is exactly one of " + strings.Join(shortNames(), ", ") + ", or of the kinds that exercises use"
	case s.Tainted != "" && !slices.Contains(demo.Taints, s.Tainted):
		return fmt.Sprintf("list %s under taints too, so that it is cleaned up", s.Tainted)
	case badSelector != nil:
		return fmt.Sprintf("elsewhere takes a label selector: %v", badSelector)
	case s.Event != nil && (s.Event.Pod == "" || s.Event.Reason == ""):
		return "event needs pod and reason"
	case s.Refused != nil && (s.Refused.Pod == "" || !slices.Contains(demo.Taints, s.Refused.Taint)):
		return "refused needs pod, and a taint that is listed under taints"
	case timing != nil && (timing.Pod == "" || timing.Seconds < 0 || timing.Seconds > check.MaxCountdown):
		return fmt.Sprintf("this needs pod, and seconds from 0 to %d", check.MaxCountdown)
	case s.pod() != "" && len(validation.IsDNS1123Subdomain(s.pod())) > 0:
		return fmt.Sprintf("%q is not a Pod's name: write only the name, as in web", s.pod())
	}
	return ""
}

// pod is the name of the Pod that the assertion is about, if it is about one.
func (s shortForm) pod() string {
	return cmp.Or(s.Pending, s.Running, cmp.Or(s.Event, &shortEvent{}).Pod, cmp.Or(s.Refused, &shortRefusal{}).Pod,
		cmp.Or(s.Evicted, s.Stays, &shortTiming{}).Pod)
}
