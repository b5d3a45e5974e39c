package e2e

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"syscall"
	"testing"

	"github.com/ckalab/ckalab/internal/browsertest"
	"github.com/ckalab/ckalab/internal/lab/labtest"
)

// onlyFieldsOf drops from some JSON the fields that the model lacks.
func onlyFieldsOf(model, value any) any {
	switch value := value.(type) {
	case map[string]any:
		fields, _ := model.(map[string]any)
		kept := map[string]any{}
		for name, field := range fields {
			kept[name] = onlyFieldsOf(field, value[name])
		}
		return kept
	case []any:
		items, _ := model.([]any)
		for i := range min(len(items), len(value)) {
			value[i] = onlyFieldsOf(items[i], value[i])
		}
	}
	return value
}

// The backup and the gradebook were written by that release. The gradebook is without what depends
// on today's date or on the size of the course.
func TestABackupOfReleaseB9889d4OpensWhole(t *testing.T) {
	t.Parallel()
	const release, ada = "testdata/releases/b9889d4/", "aphv46lgs7"
	s := &server{t: t, binary: labtest.Binary(t), Data: filepath.Join(t.TempDir(), "data"), flags: []string{"--classroom", "--runner", "process", "--trust-learners"}}
	if output, err := exec.CommandContext(t.Context(), labtest.Binary(t), "restore", release+"backup.tar.gz", "--data", s.Data).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	s.start()
	defer s.stop(syscall.SIGTERM)
	teacher := browsertest.User{Browser: browsertest.New(s.Base, nil)}
	teacher.SignsIn(t, strings.TrimPrefix(s.URL, s.Base))

	var then, now any
	exported, err := os.ReadFile(release + "gradebook.json")
	must(t, err)
	must(t, json.Unmarshal(exported, &then))
	must(t, json.Unmarshal([]byte(teacher.Reads(t, "/teacher/gradebook.json")), &now))
	if now = onlyFieldsOf(then, now); !reflect.DeepEqual(then, now) {
		t.Errorf("the gradebook was\n%v\nand is\n%v", then, now)
	}
	for path, want := range map[string]string{
		"/teacher/learners/" + ada + "/exercises/first-look": "There is no file ~/pod.txt",
		"/teacher/exams/reports/1":                           "0 of 7 points",
	} {
		if page := teacher.Reads(t, path); !strings.Contains(page, want) {
			t.Errorf("%s lacks %q:\n%s", path, want, page)
		}
	}
	if answer, err := os.ReadFile(filepath.Join(s.Data, "learners", ada, "home", "node.txt")); string(answer) != "worker-2\n" {
		t.Errorf("a learner's file holds %q (%v)", answer, err)
	}
}
