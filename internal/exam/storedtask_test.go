package exam

import (
	"encoding/json"
	"reflect"
	"testing"

	"github.com/ckalab/ckalab/internal/store"
)

func TestATaskKeepsItsStoredForm(t *testing.T) {
	const fields = `"exercise":"taint","variant":2,"title":"T","topic":"P","lesson":"l","lessonTitle":"L","checks":[],"seen":true`
	for stored, profile := range map[string]string{
		`{` + fields + `}`: "",
		`{` + fields + `,"lab":{"id":"task-1","profile":"kubeadm","kept":true,"unsettled":false}}`: "kubeadm",
	} {
		var task Task
		must(t, json.Unmarshal([]byte(stored), &task))
		if want := (store.Work{Profile: profile, Exercise: "taint", Variant: 2}); task.Work != want {
			t.Errorf("got %+v, want %+v", task.Work, want)
		}
		written, err := json.Marshal(&task)
		must(t, err)
		var got, want any
		must(t, json.Unmarshal(written, &got))
		must(t, json.Unmarshal([]byte(stored), &want))
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s was written as %s", stored, written)
		}
	}
}
