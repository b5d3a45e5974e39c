package course

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"

	"github.com/ckalab/ckalab/grader/check"
)

// A Claim is a demo's assertion as the grader's checks, for one target.
type Claim struct {
	// Text is what the viewer is shown.
	Text string
	// Assert fails as soon as the cluster is at rest without it. Await is waited for even then.
	Assert, Await []check.Assertion
}

// Checks returns Assert and Await, in that order.
func (c Claim) Checks() []check.Check { return []check.Check{{Assert: c.Assert}, {Assert: c.Await}} }

// Claim says what an assertion of the demo means when it plays on the node target.
func (d *Demo) Claim(a DemoAssertion, target string) Claim {
	if a.full == nil {
		return a.short.claim(target, d.Taints)
	}
	full := withTarget(reflect.ValueOf(*a.full), target).Interface().(check.Assertion)
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(full) // it has only text, numbers and truths
	return claimOf(strings.TrimSpace(text.String()), full)
}

func claimOf(text string, assert ...check.Assertion) Claim { return Claim{Text: text, Assert: assert} }

func (c Claim) awaiting(assertion check.Assertion) Claim {
	c.Await = append(c.Await, assertion)
	return c
}

func (s shortForm) claim(target string, taints []check.Taint) Claim {
	name := s.pod()
	pod := check.Ref("pod/" + name)
	podIs := func(expr, otherwise string) check.Assertion {
		return check.Assertion{CEL: &check.CEL{Let: map[string]check.Ref{"pod": pod}, Expr: expr, Message: fmt.Sprintf(otherwise, name)}}
	}
	notDeleted := podIs("!has(pod.metadata.deletionTimestamp)", "Pod %s is being deleted.")
	switch {
	case s.Tainted != "":
		return claimOf(fmt.Sprintf("%s has the taint %s", target, s.Tainted),
			check.Assertion{Node: &check.Node{Name: target, Taints: []check.TaintPattern{s.Tainted.Pattern()}}})
	case s.Pending != "":
		return claimOf(name+" is Pending, with no nodeName", check.Assertion{Pending: new(check.Pending(pod))}, notDeleted,
			podIs("pod.status.?conditions.orValue([]).exists(c, c.?reason.orValue('') == 'Unschedulable')", "The scheduler has not tried to place Pod %s."))
	case s.Running != "":
		return claimOf(fmt.Sprintf("%s is Running, and the scheduler gave it the nodeName %s", name, target),
			check.Assertion{Scheduled: &check.Scheduled{Of: pod, Within: []string{target}}}, notDeleted,
			podIs("!(pod.status.phase in ['Succeeded', 'Failed'])", "Pod %s has ended."),
		).awaiting(check.Assertion{Object: &check.Object{Of: pod, Has: "status: {phase: Running}"}})
	case s.Elsewhere != "":
		return claimOf(fmt.Sprintf("Some Pods with %s were scheduled away from %s", s.Elsewhere, target),
			check.Assertion{Elsewhere: &check.Elsewhere{Selector: check.Selector(s.Elsewhere), Than: target}})
	case s.Event != nil:
		text := fmt.Sprintf("%s has a %s event", name, s.Event.Reason)
		if s.Event.Message != "" {
			text += fmt.Sprintf(" that says %q", s.Event.Message)
		}
		return claimOf(text, podIs("history.pod.size() > 0", "There has been no Pod %s.")).
			awaiting(check.Assertion{Event: &check.Event{Of: pod, Reason: s.Event.Reason, Message: s.Event.Message, Newest: true}})
	case s.Refused != nil:
		return claimOf(fmt.Sprintf("%s refuses %s for %s, and for nothing else", target, name, s.Refused.Taint),
			check.Assertion{Refused: &check.Refused{Of: pod, Node: target, Taint: s.Refused.Taint}})
	case s.Evicted != nil:
		text := fmt.Sprintf("The taint evicted %s after %d s, and not before", name, s.Evicted.Seconds)
		if s.Evicted.Seconds == 0 {
			text = fmt.Sprintf("The taint evicted %s at once", name)
		}
		return claimOf(text, check.Assertion{EvictedAfter: &check.EvictedAfter{Of: pod, Node: target, Taints: taints, Seconds: s.Evicted.Seconds}})
	}
	return claimOf(fmt.Sprintf("%s is still Running %d s after the taint was added", name, s.Stays.Seconds),
		check.Assertion{Stays: &check.Stays{Of: pod, Node: target, Taints: taints, Seconds: s.Stays.Seconds}})
}

// withTarget copies a value, with the target in place of $TARGET_NODE. A copy through JSON would not
// do: it loses an empty list, as in exactly: [].
func withTarget(value reflect.Value, target string) reflect.Value {
	copied := reflect.New(value.Type()).Elem()
	if copied.Set(value); value.IsZero() {
		return copied
	}
	switch value.Kind() {
	case reflect.String:
		copied.SetString(strings.ReplaceAll(value.String(), "$TARGET_NODE", target))
	case reflect.Pointer:
		copied.Set(withTarget(value.Elem(), target).Addr())
	case reflect.Slice:
		copied.Set(reflect.MakeSlice(value.Type(), value.Len(), value.Len()))
		for i := range value.Len() {
			copied.Index(i).Set(withTarget(value.Index(i), target))
		}
	case reflect.Map:
		copied.Set(reflect.MakeMap(value.Type()))
		for key, item := range value.Seq2() {
			copied.SetMapIndex(key, withTarget(item, target))
		}
	case reflect.Struct:
		for _, field := range copied.Fields() {
			if field.CanSet() {
				field.Set(withTarget(field, target))
			}
		}
	}
	return copied
}
