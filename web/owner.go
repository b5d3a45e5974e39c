package web

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"

	"github.com/ckalab/ckalab/internal/store"
	"github.com/ckalab/ckalab/internal/store/datafolder"
)

// ownerID is the learner who bears the data directory's token: the one of self-study, or the teacher.
const ownerID = datafolder.SoleLearner

const ownerName = "Teacher"

// ownerSignIn is a sign-in of whoever bears the token. It is derived from the token and not stored,
// so that a script's requests leave nothing behind, and a new token ends them all. The browser's
// ID, which ends its cookie, tells one from another.
func (g *guard) ownerSignIn(browser string) store.SignIn {
	return store.SignIn{Learner: ownerID, Name: ownerName, Cookie: g.derive("cookie"+browser) + browser, Key: g.derive("key" + browser)}
}

// newOwnerSignIn is always the same in self-study, where nobody signs out.
func (g *guard) newOwnerSignIn() store.SignIn {
	if !g.classroom {
		return g.ownerSignIn("")
	}
	return g.ownerSignIn(rand.Text())
}

// ownerWithCookie returns an empty sign-in if the cookie is not the owner's, or has signed out.
func (g *guard) ownerWithCookie(ctx context.Context, cookie string) (store.SignIn, error) {
	in := g.ownerSignIn(cookie[min(len(cookie), hex.EncodedLen(sha256.Size)):])
	if !equal(cookie, in.Cookie) {
		return store.SignIn{}, nil
	}
	if g.classroom {
		if ended, err := g.store.OwnerSignedOut(ctx, cookie); ended || err != nil {
			return store.SignIn{}, err
		}
	}
	return in, nil
}
