package store

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"database/sql"
	"errors"
	"fmt"
	"time"
)

// MaxSignIns is how many browsers one learner may be signed in on. One more signs the oldest out.
const MaxSignIns = 20

// A SignIn is one browser's admission as a member of the class.
type SignIn struct {
	Learner, Name string
	// Cookie and Key are the browser's two secrets.
	Cookie, Key string
	// The rest is set only if a school's provider, Issuer, vouched for it.
	Issuer  string
	Teacher bool
	Expires time.Time
}

func digest(cookie string) []byte {
	sum := sha256.Sum256([]byte(cookie))
	return sum[:]
}

// SignIn admits one more browser as this member.
func (s *Store) SignIn(ctx context.Context, member Member, now time.Time) (SignIn, error) {
	in := newSignIn(member)
	return in, s.atomically(ctx, "the sign-in", func(tx *sql.Tx) error { return addSignIn(ctx, tx, in, "", now) })
}

func newSignIn(member Member) SignIn {
	return SignIn{Learner: member.ID, Name: member.Name, Cookie: rand.Text(), Key: rand.Text()}
}

func addSignIn(ctx context.Context, tx *sql.Tx, in SignIn, idToken string, now time.Time) error {
	expires := sql.NullInt64{Int64: in.Expires.UnixMilli(), Valid: !in.Expires.IsZero()}
	if _, err := tx.ExecContext(ctx, `INSERT INTO sign_ins (learner, cookie_hash, key_secret, issuer, id_token, expires_at) VALUES (?, ?, ?, ?, ?, ?)`,
		in.Learner, digest(in.Cookie), in.Key, in.Issuer, idToken, expires); err != nil {
		return err
	}
	if _, err := tx.ExecContext(ctx, `UPDATE learners SET joined_at = coalesce(joined_at, ?) WHERE id = ?`, now.UnixMilli(), in.Learner); err != nil {
		return err
	}
	_, err := tx.ExecContext(ctx,
		`DELETE FROM sign_ins WHERE id IN (SELECT id FROM sign_ins WHERE learner = ? ORDER BY id DESC LIMIT -1 OFFSET ?)`, in.Learner, MaxSignIns)
	return err
}

// SignedIn returns the sign-in that has this cookie, expired or not, or ErrNoMember.
func (s *Store) SignedIn(ctx context.Context, cookie string) (SignIn, error) {
	in := SignIn{Cookie: cookie}
	var expires sql.NullInt64
	err := s.db.QueryRowContext(ctx, `SELECT learner, name, key_secret, issuer, teacher AND issuer != '', expires_at
		FROM sign_ins JOIN learners ON learners.id = learner WHERE cookie_hash = ?`, digest(cookie)).
		Scan(&in.Learner, &in.Name, &in.Key, &in.Issuer, &in.Teacher, &expires)
	switch {
	case errors.Is(err, sql.ErrNoRows):
		return SignIn{}, ErrNoMember
	case err != nil:
		return SignIn{}, fmt.Errorf("reading the sign-in: %w", err)
	case expires.Valid:
		in.Expires = time.UnixMilli(expires.Int64).UTC()
	}
	return in, nil
}

// SignOut ends one browser's sign-in.
func (s *Store) SignOut(ctx context.Context, cookie string) error {
	if _, err := s.db.ExecContext(ctx, `DELETE FROM sign_ins WHERE cookie_hash = ?`, digest(cookie)); err != nil {
		return fmt.Errorf("signing out: %w", err)
	}
	return nil
}

// SignOutOwner ends one sign-in of the data directory's owner, whose sign-ins are not stored.
func (s *Store) SignOutOwner(ctx context.Context, cookie string) error {
	if _, err := s.db.ExecContext(ctx, `INSERT OR IGNORE INTO owner_sign_outs (cookie_hash) VALUES (?)`, digest(cookie)); err != nil {
		return fmt.Errorf("signing out: %w", err)
	}
	return nil
}

// OwnerSignedOut says whether SignOutOwner has been given this cookie.
func (s *Store) OwnerSignedOut(ctx context.Context, cookie string) (ended bool, err error) {
	if err := s.db.QueryRowContext(ctx, `SELECT count(*) FROM owner_sign_outs WHERE cookie_hash = ?`, digest(cookie)).Scan(&ended); err != nil {
		return false, fmt.Errorf("reading the sign-in: %w", err)
	}
	return ended, nil
}

// Revoke ends all of a member's sign-ins and replaces their personal link. Their work stays.
func (s *Store) Revoke(ctx context.Context, id string) error {
	return s.atomically(ctx, "the revocation", func(tx *sql.Tx) error {
		if _, err := tx.ExecContext(ctx, `DELETE FROM sign_ins WHERE learner = ?`, id); err != nil {
			return err
		}
		_, err := tx.ExecContext(ctx, `UPDATE learners SET link_secret = ? WHERE id = ? AND link_secret IS NOT NULL`, rand.Text(), id)
		return err
	})
}

// A ClassCode lets whoever knows it join, while it is open.
type ClassCode struct {
	Code string
	Open bool
}

// ClassCode returns the class code. It is empty until one has been saved.
func (s *Store) ClassCode(ctx context.Context) (ClassCode, error) {
	var code ClassCode
	err := s.db.QueryRowContext(ctx, `SELECT code, open FROM class`).Scan(&code.Code, &code.Open)
	if err != nil && !errors.Is(err, sql.ErrNoRows) {
		return code, fmt.Errorf("reading the class code: %w", err)
	}
	return code, nil
}

// SaveClassCode replaces the class code.
func (s *Store) SaveClassCode(ctx context.Context, code ClassCode) error {
	if _, err := s.db.ExecContext(ctx, `INSERT OR REPLACE INTO class (id, code, open) VALUES (1, ?, ?)`, code.Code, code.Open); err != nil {
		return fmt.Errorf("saving the class code: %w", err)
	}
	return nil
}
