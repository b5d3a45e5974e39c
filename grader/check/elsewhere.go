package check

import "slices"

// Elsewhere holds when all the Pods have a node, and the scheduler placed at least one away from a node.
type Elsewhere struct {
	// Selector chooses Pods of the namespace by their labels.
	Selector Selector `json:"selector"`
	// Than is the node that at least one of them must not be on.
	Than string `json:"than"`
}

func (Elsewhere) needs() Needs { return Needs{} }

func (want Elsewhere) evaluate(v *view) error {
	s, err := v.resolve("pods")
	if err != nil {
		return err
	}
	s.Selector = want.Selector.Parse()
	pods, err := v.pods()
	if err != nil {
		return err
	}
	var away []error
	found := false
	for i := range pods {
		pod := &pods[i]
		if !s.matches(pod.Namespace, pod.Name, pod.Labels) {
			continue
		}
		found = true
		if pod.Spec.NodeName == "" {
			return v.unplaced(pod, nil)
		}
		if pod.Spec.NodeName != want.Than {
			away = append(away, v.placedByScheduler(pod))
		}
	}
	switch {
	case !found:
		return v.whileBusy(missed(s.list(), "There is no %s.", s))
	case len(away) == 0:
		return v.whileBusy(missed(s.list(), "Every %s is on %s.", s, want.Than))
	case slices.Contains(away, nil):
		return nil
	}
	return worst(away...)
}
