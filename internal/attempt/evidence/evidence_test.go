package evidence

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/types"

	"github.com/ckalab/ckalab/grader/journal"
)

func entry(resource, namespace, name, object string) journal.Entry {
	return journal.Entry{Resource: resource, Namespace: namespace, Name: name, UID: types.UID(resource + name), Object: []byte(object)}
}

func bySetup(e journal.Entry) journal.Entry {
	e.Setup = true
	return e
}

func decode(t *testing.T, stored []byte) *Evidence {
	t.Helper()
	e, err := Decode(stored)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func TestEvidenceTellsWhatChangedAndHowThingsStood(t *testing.T) {
	const ready = `"status":{"conditions":[{"type":"Ready","status":"True"}]}`
	const tainted = `{"kind":"Node","metadata":{"labels":{"kubernetes.io/os":"linux"}},"spec":{"taints":[{"key":"env","value":"x","effect":"NoExecute"}]},` + ready + `}`
	evicted := entry("pods", "shop", "web", `{"kind":"Pod"}`)
	evicted.Deleted = true
	got := decode(t, Of(&journal.Record{Entries: []journal.Entry{
		bySetup(entry("nodes", "", "worker-1", `{"kind":"Node","metadata":{"labels":{"disk":"ssd"}},`+ready+`}`)),
		bySetup(entry("pods", "kube-system", "dns", `{"kind":"Pod"}`)),
		bySetup(entry("pods", "shop", "web", `{"kind":"Pod"}`)),
		entry("nodes", "", "worker-1", tainted),
		entry("nodes", "", "worker-1", tainted),
		evicted,
		entry("pods", "shop", "api", `{"kind":"Pod","status":{"phase":"Pending"},"spec":{"tolerations":[{"key":"env","operator":"Exists","effect":"NoSchedule"},
			{"key":"node.kubernetes.io/not-ready","operator":"Exists","tolerationSeconds":300}]}}`),
		entry("events", "shop", "a", `{"type":"Normal","reason":"Pulled"}`),
		entry("events", "shop", "b", `{"type":"Warning","reason":"FailedScheduling","message":"no node","involvedObject":{"kind":"Pod","namespace":"shop","name":"api"}}`),
	}}, nil))
	pending := []string{"Pending", "tolerates env (any value):NoSchedule"}
	want := &Evidence{
		Version: 1,
		Objects: []Object{{"Node worker-1", []string{"Ready", "taint env=x:NoExecute"}}, {"Pod shop/api", pending}},
		Changes: []Change{
			{Name: "Node worker-1", What: "changed", Added: []string{"taint env=x:NoExecute"}, Removed: []string{"label disk=ssd"}},
			{Name: "Pod shop/web", What: "deleted"},
			{Name: "Pod shop/api", What: "created", Added: pending},
			{Name: "Pod shop/api", What: "FailedScheduling: no node"},
		},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func TestEvidenceIsBoundedAndKeepsTheLatestChanges(t *testing.T) {
	var record journal.Record
	for i := range 500 {
		pod := fmt.Sprintf(`{"kind":"Pod","spec":{"nodeSelector":{"a":%q}}}`, strings.Repeat("é<", 1000))
		record.Entries = append(record.Entries, entry("pods", "shop", fmt.Sprint("p", i), pod))
	}
	stored := Of(&record, nil)
	got := decode(t, stored)
	if len(stored) > maxSize || !got.MoreObjects || !got.EarlierChanges {
		t.Errorf("%d bytes; more objects: %t; earlier changes: %t", len(stored), got.MoreObjects, got.EarlierChanges)
	}
	if last := got.Changes[len(got.Changes)-1].Name; last != "Pod shop/p499" {
		t.Errorf("the last change is of %s", last)
	}
}
