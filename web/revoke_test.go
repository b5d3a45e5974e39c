package web

import (
	"errors"
	"path/filepath"
	"testing"
	"time"

	"github.com/ckalab/ckalab/internal/store"
)

func TestASecondLookUpSeesWhatCameAfterTheFirst(t *testing.T) {
	ctx := t.Context()
	db, err := store.Open(ctx, filepath.Join(t.TempDir(), "db"))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = db.Close() }()
	g := &guard{store: db, token: "owner", ticket: "once"}
	members, enrolErr := db.Enrol(ctx, store.Member{Name: "Kept"}, store.Member{Name: "Revoked"}, store.Member{Name: "Merged"})
	links, linksErr := db.Links(ctx)
	var browsers []store.SignIn
	for _, member := range members {
		in, signInErr := db.SignIn(ctx, member, time.Now())
		browsers, err = append(browsers, in), errors.Join(err, signInErr)
	}
	_, mergeErr := db.Merge(ctx, members[2].ID, members[0].ID)
	if err := errors.Join(err, enrolErr, linksErr, mergeErr, g.Revoke(ctx, members[1].ID)); err != nil {
		t.Fatal(err)
	}
	if g.signOuts.Load() == 0 {
		t.Error("a request under way would not look again")
	}
	for i, member := range members {
		byCookie, byLink := g.confirm(ctx, browsers[i], ""), g.confirm(ctx, store.SignIn{Learner: member.ID}, links[member.ID])
		if kept := i == 0; (byCookie == nil) != kept || (byLink == nil) != kept {
			t.Errorf("%s: by cookie %v, and by link %v", member.Name, byCookie, byLink)
		}
	}
}
