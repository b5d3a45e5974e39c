package traffic

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/selection"

	"github.com/ckalab/ckalab/plain"
)

// A miss is one way in which something falls short. The smaller its distance, the more likely it was a slip.
type miss struct {
	words    string
	distance int
}

const (
	slip = 1 + iota
	different
	unrelated
)

func distanceOf(misses []miss) (sum int) {
	for _, m := range misses {
		sum += m.distance
	}
	return sum
}

func wordsOf(misses []miss) (words []string) {
	for _, m := range misses {
		words = append(words, m.words)
	}
	return words
}

// labelMisses has "wants X, and HOLDER has Y" for each requirement that some labels do not meet.
func labelMisses(selector labels.Selector, holder string, has labels.Set) (misses []miss) {
	requirements, selectable := selector.Requirements()
	if !selectable {
		return []miss{{"has a selector that is not valid", unrelated}}
	}
	for _, need := range requirements {
		if need.Matches(has) {
			continue
		}
		key, values := need.Key(), need.ValuesUnsorted()
		state, distance := "no label "+key, unrelated
		isWanted := func(other string) bool {
			return need.Operator() != selection.NotIn && slices.Contains(values, has[other])
		}
		keys := slices.Sorted(maps.Keys(has))
		switch value, hasKey := has[key]; {
		case hasKey && slices.ContainsFunc(values, func(wanted string) bool { return isLike(wanted, value) }):
			state, distance = key+"="+value, slip
		case hasKey:
			state, distance = key+"="+value, different
		case slices.ContainsFunc(keys, isWanted):
			other := keys[slices.IndexFunc(keys, isWanted)]
			state, distance = fmt.Sprintf("no label %s, but %s=%s", key, other, has[other]), slip
		}
		misses = append(misses, miss{fmt.Sprintf("wants %s, and %s has %s", &need, holder, state), distance})
	}
	return misses
}

func isLike(a, b string) bool {
	return a != "" && b != "" && (strings.Contains(a, b) || strings.Contains(b, a)) || plain.Lookalike(a, []string{b}) != ""
}

func selectorOf(source *metav1.LabelSelector) labels.Selector {
	selector, err := metav1.LabelSelectorAsSelector(source)
	if err != nil {
		return labels.Nothing()
	}
	return selector
}
