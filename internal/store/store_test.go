package store

import (
	"bytes"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func same[T any](t *testing.T, what string, want T) func(T, error) {
	return func(got T, err error) {
		t.Helper()
		must(t, err)
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, want %+v", what, got, want)
		}
	}
}

func open(t *testing.T, path, id string) (*Store, *Learner) {
	t.Helper()
	store, err := Open(t.Context(), path)
	must(t, err)
	t.Cleanup(func() { _ = store.Close() })
	learner, err := store.Learner(t.Context(), id)
	must(t, err)
	return store, learner
}

func attempt(outcome string, score int) Attempt {
	return Attempt{
		Exercise: "taint-a-node", Variant: 1, Outcome: outcome, Score: score, Max: 4,
		Result: []byte(`{"exercise":"taint-a-node"}`), At: time.UnixMilli(1_790_000_000_000).UTC(),
	}
}

var sampleLab = Lab{ID: "lab-1", Provider: "embedded", Work: Work{Profile: "kubeadm", Exercise: "taint-a-node", Variant: 1}, Use: InProgress}

// fill writes what testdata/version-1.db holds.
func fill(t *testing.T, learner *Learner) {
	ctx := t.Context()
	must(t, learner.AddAttempt(ctx, attempt("not-passed", 1)))
	must(t, learner.AddAttempt(ctx, attempt("passed", 4)))
	must(t, learner.FinishLesson(ctx, "node-labels", true))
	must(t, learner.OpenLesson(ctx, "node-labels"))
	must(t, learner.OpenLesson(ctx, "taint-effects"))
	must(t, learner.OpenHints(ctx, "taint-a-node", 2))
	must(t, learner.OpenHints(ctx, "taint-a-node", 1))
	must(t, learner.SaveLab(ctx, Lab{ID: "lab-0", Use: Untouched}))
	must(t, learner.SaveLab(ctx, sampleLab))
}

func assertFilled(t *testing.T, learner *Learner) {
	ctx := t.Context()
	same(t, "attempts", []Attempt{attempt("passed", 4), attempt("not-passed", 1)})(learner.Attempts(ctx, "taint-a-node", 10))
	same(t, "standings", map[string]Standing{"taint-a-node": {Attempts: 2, Passed: true, Best: 4, Max: 4}})(learner.Standings(ctx))
	same(t, "lessons", map[string]Reading{"node-labels": Finished, "taint-effects": Opened})(learner.Lessons(ctx))
	same(t, "hints", Help{Opened: 2, Shown: 2})(learner.Help(ctx, "taint-a-node"))
	same(t, "lab", sampleLab)(learner.Lab(ctx))
}

func TestEverythingSurvivesReopening(t *testing.T) {
	path := filepath.Join(t.TempDir(), "what? 100% #1.db")
	store, learner := open(t, path, "local")
	fill(t, learner)
	must(t, store.Close())

	_, learner = open(t, path, "local")
	assertFilled(t, learner)
	if info, err := os.Stat(path); err != nil || info.Size() == 0 || info.Mode().Perm() != 0o600 {
		t.Errorf("the store is not a private file at its path: %v, %v", info, err)
	}
}

func TestAStoreOfVersion1Opens(t *testing.T) {
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS("testdata")))
	_, learner := open(t, filepath.Join(dir, "version-1.db"), "local")
	assertFilled(t, learner)
}

func TestAClassOfVersion4OpensWhole(t *testing.T) {
	ctx, dir := t.Context(), t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS("testdata")))
	store, teacher := open(t, filepath.Join(dir, "version-4.db"), "local")
	ada := Member{ID: "fxezqzsbeo", Name: "Ada Lovelace", Email: "ada@example.org", Number: "1815", Joined: attempt("", 0).At, SignIns: 1}
	grace := Member{ID: "s5ev5yj6bg", Name: "Grace Hopper"}
	assertFilled(t, teacher)
	assertFilled(t, store.Of(ada.ID))
	same(t, "the class", []Member{ada, grace})(store.Learners(ctx))
	same(t, "the teachers", []Member(nil))(store.Teachers(ctx))
	same(t, "a link", grace)(store.MemberWithLink(ctx, "link-of-Grace Hopper"))
	same(t, "a sign-in", SignIn{Learner: ada.ID, Name: ada.Name, Cookie: "the-cookie", Key: "the-key"})(store.SignedIn(ctx, "the-cookie"))
	same(t, "the code", ClassCode{Code: "K7M-XD4-PT9", Open: true})(store.ClassCode(ctx))
	rows, err := store.Of(ada.ID).Rows(ctx)
	same(t, "exams and resets", [2]int{1, 1})([2]int{len(rows["exams"]), len(rows["resets"])}, err)
}

func TestLearnersSeeOnlyTheirOwnRows(t *testing.T) {
	ctx := t.Context()
	store, first := open(t, filepath.Join(t.TempDir(), "db"), "first")
	fill(t, first)
	second, err := store.Learner(ctx, "second")
	must(t, err)

	same(t, "attempts", []Attempt(nil))(second.Attempts(ctx, "taint-a-node", 10))
	same(t, "standings", map[string]Standing{})(second.Standings(ctx))
	same(t, "lessons", map[string]Reading{})(second.Lessons(ctx))
	same(t, "hints", Help{})(second.Help(ctx, "taint-a-node"))
	same(t, "lab", Lab{})(second.Lab(ctx))
}

func TestStandings(t *testing.T) {
	for name, test := range map[string]struct {
		attempts []Attempt
		want     Standing
	}{
		"could not grade is no attempt":  {[]Attempt{attempt("could-not-grade", 3)}, Standing{}},
		"could not grade gives no score": {[]Attempt{attempt("not-passed", 1), attempt("could-not-grade", 3)}, Standing{1, false, 1, 4}},
		"a later failure keeps a pass":   {[]Attempt{attempt("passed", 4), attempt("not-passed", 0)}, Standing{2, true, 4, 4}},
	} {
		t.Run(name, func(t *testing.T) {
			_, learner := open(t, filepath.Join(t.TempDir(), "db"), "local")
			for _, attempt := range test.attempts {
				must(t, learner.AddAttempt(t.Context(), attempt))
			}
			standings, err := learner.Standings(t.Context())
			same(t, "standing", test.want)(standings["taint-a-node"], err)
		})
	}
}

func TestAStoreThatCannotBeUsedIsRefusedAndLeftAlone(t *testing.T) {
	for want, spoil := range map[string]func(*testing.T, string){
		"written by a newer ckalab": func(t *testing.T, path string) {
			store, _ := open(t, path, "local")
			_, err := store.db.ExecContext(t.Context(), `INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, 1)`)
			must(t, err)
			must(t, store.Close())
		},
		"cannot be read": func(t *testing.T, path string) {
			must(t, os.WriteFile(path, bytes.Repeat([]byte("not a database "), 100), 0o600))
		},
	} {
		t.Run(want, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "db")
			spoil(t, path)
			before, err := os.ReadFile(path)
			must(t, err)
			if _, err := Open(t.Context(), path); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), path) {
				t.Errorf("got %v", err)
			}
			if after, _ := os.ReadFile(path); !bytes.Equal(before, after) {
				t.Error("the file was changed")
			}
		})
	}
}
