package store

import (
	"database/sql"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/pressly/goose/v3"
)

func TestMergingTwoLearnersLosesNothing(t *testing.T) {
	ctx := t.Context()
	store, _ := open(t, filepath.Join(t.TempDir(), "db"), "local")
	members, err := store.Enrol(ctx, Member{Name: "Zoe Muller", Number: "7"}, Member{Name: "Zoë Müller", Email: "zoe@example.org"}, Member{Name: "Other"})
	must(t, err)
	from, into, other := store.Of(members[0].ID), store.Of(members[1].ID), store.Of(members[2].ID)
	fill(t, from)
	fill(t, other)
	joined := attempt("", 0).At
	in, err := store.SignIn(ctx, members[0], joined)
	must(t, errors.Join(err, into.AddAttempt(ctx, attempt("not-passed", 2)), into.OpenLesson(ctx, "node-labels"),
		into.FinishLesson(ctx, "taint-effects", true), into.OpenHints(ctx, "taint-a-node", 1)))
	midterm, err := store.AddClassExam(ctx, ClassExam{Title: "Midterm"})
	must(t, errors.Join(err, store.SetExtraTime(ctx, midterm, from.ID(), 30), store.SetExtraTime(ctx, midterm, into.ID(), 10)))
	for score, learner := range []*Learner{other, from, into} {
		taken := Exam{Learner: learner.ID(), ClassExam: midterm, Title: "Midterm", Report: []byte("{}")}
		taken.ID, err = store.AddExam(ctx, taken)
		must(t, err)
		if learner != other {
			if _, err := store.Merge(ctx, from.ID(), into.ID()); !errors.Is(err, ErrInExam) {
				t.Fatalf("during an exam: %v", err)
			}
		}
		must(t, store.FinishExam(ctx, ExamResult{Exam: taken, Outcome: "passed", Score: score}))
	}
	for _, id := range []string{from.ID(), "local", "nobody"} {
		if _, err := store.Merge(ctx, from.ID(), id); !errors.Is(err, ErrNoMember) {
			t.Fatalf("into %s: %v", id, err)
		}
	}

	same(t, "the merge", Merged{TakenTwice: []string{"Midterm"}})(store.Merge(ctx, from.ID(), into.ID()))
	same(t, "the class", []Member{
		members[2], {ID: into.ID(), Name: "Zoë Müller", Email: "zoe@example.org", Number: "7", Joined: joined, SignIns: 1},
	})(store.Learners(ctx))
	same(t, "attempts", []Attempt{attempt("not-passed", 2), attempt("passed", 4), attempt("not-passed", 1)})(into.Attempts(ctx, "taint-a-node", 10))
	same(t, "lessons", map[string]Reading{"node-labels": Finished, "taint-effects": Finished})(into.Lessons(ctx))
	same(t, "hints", Help{Opened: 2, Shown: 2})(into.Help(ctx, "taint-a-node"))
	same(t, "the lab", Lab{})(into.Lab(ctx))
	same(t, "the sign-in", SignIn{Learner: into.ID(), Name: "Zoë Müller", Cookie: in.Cookie, Key: in.Key})(store.SignedIn(ctx, in.Cookie))
	set, err := store.ClassExams(ctx)
	same(t, "extra time", map[string]int{into.ID(): 30})(set[0].Extra, err)
	results, err := into.ExamResults(ctx)
	must(t, err)
	if len(results) != 2 || results[0].Score != 1 || results[0].ClassExam != midterm || results[1].Score != 2 || results[1].ClassExam != 0 {
		t.Errorf("the exams are %+v", results)
	}
	assertFilled(t, other)
}

func TestAMergedLearnerKeepsOneAccount(t *testing.T) {
	ctx := t.Context()
	store, _ := open(t, filepath.Join(t.TempDir(), "db"), "local")
	admit := func(subject string) SignIn {
		in, err := store.Admit(ctx, Admission{Member: Member{Name: subject}, Identity: Identity{Issuer: "school", Subject: subject}, Expires: time.Now().Add(time.Hour)})
		must(t, err)
		return in
	}
	old, present := admit("old"), admit("present")
	same(t, "two accounts", Merged{AccountDropped: true})(store.Merge(ctx, old.Learner, present.Learner))
	if _, err := store.SignedIn(ctx, old.Cookie); !errors.Is(err, ErrNoMember) {
		t.Errorf("the account that was dropped is still signed in: %v", err)
	}
	listed, err := store.Enrol(ctx, Member{Name: "Listed"})
	must(t, err)
	same(t, "one account", Merged{})(store.Merge(ctx, present.Learner, listed[0].ID))
	member, _, err := store.MemberWithIdentity(ctx, Identity{Issuer: "school", Subject: "present"})
	same(t, "the account's learner", listed[0].ID)(member.ID, err)
}

func TestAStoreOfVersion5LearnsOfTheOwnersSignOuts(t *testing.T) {
	ctx, dir := t.Context(), t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS("testdata")))
	path := filepath.Join(dir, "version-4.db")
	db, err := sql.Open("sqlite", path)
	must(t, err)
	files, err := fs.Sub(migrations, "migrations")
	must(t, err)
	migrator, err := goose.NewProvider(goose.DialectSQLite3, db, files, goose.WithDisableGlobalRegistry(true))
	must(t, err)
	_, err = migrator.UpTo(ctx, 5)
	must(t, errors.Join(err, db.Close()))

	store, owner := open(t, path, "local")
	assertFilled(t, owner)
	in, err := store.SignedIn(ctx, "the-cookie")
	must(t, err)
	assertFilled(t, store.Of(in.Learner))
	must(t, errors.Join(store.SignOutOwner(ctx, "one"), store.SignOutOwner(ctx, "one")))
	same(t, "one that has ended", true)(store.OwnerSignedOut(ctx, "one"))
	same(t, "another", false)(store.OwnerSignedOut(ctx, "another"))
}
