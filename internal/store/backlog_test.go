package store

import (
	"bytes"
	"errors"
	"log/slog"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

// limitPages bounds the database's size. SQLite takes a limit below the size to mean the size.
func limitPages(t *testing.T, s *Store, pages string) {
	t.Helper()
	_, err := s.db.ExecContext(t.Context(), `PRAGMA max_page_count = `+pages)
	must(t, err)
}

// refusedPass adds a pass that needs more pages than a full database has.
func refusedPass(t *testing.T, learner *Learner) Attempt {
	t.Helper()
	pass := attempt("passed", 4)
	pass.Result = bytes.Repeat([]byte(" "), 1<<18)
	if err := learner.AddAttempt(t.Context(), pass); err == nil || !strings.HasSuffix(err.Error(), "the server's disk is full") {
		t.Fatalf("on a full disk, got %v", err)
	}
	return pass
}

func TestWritesThatAFullDiskRefusesAreSavedOnceThereIsSpace(t *testing.T) {
	ctx := t.Context()
	s, ada := open(t, filepath.Join(t.TempDir(), "db"), "ada")
	erased, err := s.Learner(ctx, "erased")
	must(t, err)
	var log strings.Builder
	s.LogTo(slog.New(slog.NewTextHandler(&log, nil)))
	limitPages(t, s, "1")
	refusedPass(t, erased)
	if ada.Unsaved().Cause != nil {
		t.Error("a learner is told of another's unsaved attempt")
	}
	pass, later := refusedPass(t, ada), attempt("not-passed", 1)
	_ = ada.AddAttempt(ctx, later)
	_ = ada.SaveLab(ctx, Lab{ID: "first", Use: InProgress})
	_ = ada.SaveLab(ctx, Lab{ID: "second", Use: Solved})
	_, err = s.db.ExecContext(ctx, `DELETE FROM learners WHERE id = 'erased'`)
	must(t, err)

	learnerSeesBoth := func() {
		t.Helper()
		same(t, "attempts", []Attempt{later, pass})(ada.Attempts(ctx, pass.Exercise, 10))
		same(t, "the last attempt", []Attempt{later})(ada.Attempts(ctx, pass.Exercise, 1))
		same(t, "standings", map[string]Standing{pass.Exercise: {Attempts: 2, Passed: true, Best: 4, Max: 4}})(ada.Standings(ctx))
	}
	learnerSeesBoth()
	unsaved := ada.Unsaved()
	if unsaved.Cause == nil || unsaved.Attempts < 2 {
		t.Fatalf("got %v for %d attempts", unsaved.Cause, unsaved.Attempts)
	}

	limitPages(t, s, "100000")
	<-unsaved.Saved
	learnerSeesBoth()
	same(t, "the lab", Lab{ID: "second", Use: Solved})(ada.Lab(ctx))
	if stored, err := s.AttemptsAfter(ctx, 0); err != nil || len(stored) != 2 || !stored[0].At.Equal(pass.At) || s.Unsaved().Cause != nil {
		t.Errorf("%d attempts are stored (%v), and the status is %v", len(stored), err, s.Unsaved().Cause)
	}
	for _, want := range []string{"refuses writes", "learner=ada exercise=taint-a-node outcome=passed score=4", "takes writes again"} {
		if !strings.Contains(log.String(), want) {
			t.Errorf("the log lacks %q:\n%s", want, &log)
		}
	}
}

func TestCloseTriesWhatWaitsOnceMore(t *testing.T) {
	for pages, kept := range map[string]int{"100000": 1, "1": 0} {
		path := filepath.Join(t.TempDir(), "db")
		s, ada := open(t, path, "ada")
		limitPages(t, s, "1")
		pass := refusedPass(t, ada)
		limitPages(t, s, pages)
		closeErr := s.Close()
		_, ada = open(t, path, "ada")
		if stored, err := ada.Attempts(t.Context(), pass.Exercise, 10); err != nil || len(stored) != kept || (closeErr == nil) != (kept == 1) {
			t.Errorf("with %s pages, %d attempts are stored (%v), and Close gave %v", pages, len(stored), err, closeErr)
		}
	}
}

func TestAnExamThatAFullDiskRefusesIsSavedOnceThereIsSpace(t *testing.T) {
	ctx := t.Context()
	s, ada := open(t, filepath.Join(t.TempDir(), "db"), "ada")
	exam := Exam{Learner: "ada", Title: "Mock", Report: []byte("{}")}
	var err error
	exam.ID, err = s.AddExam(ctx, exam)
	must(t, err)
	limitPages(t, s, "1")
	exam.Report = bytes.Repeat([]byte(" "), 1<<18)
	for _, err := range []error{s.SaveExam(ctx, exam), s.FinishExam(ctx, ExamResult{Exam: exam, Outcome: "passed", Score: 7, Max: 7})} {
		if err == nil || !strings.HasSuffix(err.Error(), "the server's disk is full") {
			t.Fatalf("on a full disk, got %v", err)
		}
	}
	unsaved := ada.Unsaved()
	if unsaved.Cause == nil {
		t.Fatal("the learner is not told")
	}

	limitPages(t, s, "100000")
	<-unsaved.Saved
	if result, err := s.ExamResult(ctx, exam.ID); err != nil || result.Score != 7 {
		t.Errorf("the stored score is %d (%v)", result.Score, err)
	}
	if err := s.SaveExam(ctx, exam); !errors.Is(err, ErrNoExam) || s.Unsaved().Cause != nil {
		t.Errorf("saving an exam that is over gave %v, and the status %v", err, s.Unsaved().Cause)
	}
}

func TestAnAttemptIsCountedOnceWhileTheBacklogDrains(t *testing.T) {
	const writers = 8
	ctx := t.Context()
	s, ada := open(t, filepath.Join(t.TempDir(), "db"), "ada")
	limitPages(t, s, "1")
	pass := refusedPass(t, ada)
	limitPages(t, s, "100000")
	var all sync.WaitGroup
	for range writers {
		all.Go(func() {
			if standings, err := ada.Standings(ctx); err != nil || standings[pass.Exercise].Attempts != 1 {
				t.Errorf("the standings are %v (%v)", standings, err)
			}
		})
		all.Go(func() {
			if err := ada.AddAttempt(ctx, attempt("could-not-grade", 0)); err != nil {
				t.Error(err)
			}
		})
	}
	all.Wait()
	if stored, err := s.AttemptsAfter(ctx, 0); err != nil || len(stored) != writers+1 || stored[0].Outcome != pass.Outcome {
		t.Errorf("%d attempts are stored (%v); want %d, with the refused one first", len(stored), err, writers+1)
	}
}
