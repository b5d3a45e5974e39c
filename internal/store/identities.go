package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"
)

// An Identity is an account at a school's provider.
type Identity struct {
	Issuer, Subject string
	// Name is the one that the provider gives.
	Name string
}

// MemberWithIdentity returns whoever has this account, or ErrNoMember, and the name that the
// provider last gave for them.
func (s *Store) MemberWithIdentity(ctx context.Context, account Identity) (member Member, name string, err error) {
	err = s.db.QueryRowContext(ctx, `SELECT learner, name FROM identities WHERE issuer = ? AND subject = ?`, account.Issuer, account.Subject).
		Scan(&member.ID, &name)
	switch {
	case errors.Is(err, sql.ErrNoRows):
		return member, "", ErrNoMember
	case err != nil:
		return member, "", fmt.Errorf("reading the account: %w", err)
	}
	member, err = s.Member(ctx, member.ID)
	return member, name, err
}

// MembersWithEmail returns those who have this address, whatever the case of its ASCII letters.
func (s *Store) MembersWithEmail(ctx context.Context, email string) ([]Member, error) {
	return s.members(ctx, `email != '' AND email = ? COLLATE NOCASE`, email)
}

// HasIdentity says whether a member has an account at this provider.
func (s *Store) HasIdentity(ctx context.Context, id, issuer string) (has bool, err error) {
	if err := s.db.QueryRowContext(ctx, `SELECT count(*) FROM identities WHERE learner = ? AND issuer = ?`, id, issuer).Scan(&has); err != nil {
		return false, fmt.Errorf("reading the account: %w", err)
	}
	return has, nil
}

// An Admission is a sign-in that a provider has vouched for.
type Admission struct {
	// Member is as they are to be saved. One with no ID is new.
	Member      Member
	Identity    Identity
	IDToken     string
	At, Expires time.Time
}

// Admit saves a member with their account and signs one more browser in, all or nothing. If their
// role changes, their other browsers are signed out: one left behind must not become a teacher's.
func (s *Store) Admit(ctx context.Context, a Admission) (in SignIn, err error) {
	err = s.atomically(ctx, "the sign-in", func(tx *sql.Tx) error {
		if err := enrol(ctx, tx, &a.Member); err != nil {
			return err
		}
		for _, statement := range []string{
			`DELETE FROM sign_ins WHERE learner = ?1 AND (issuer != ?3 OR ?2 != (SELECT teacher FROM learners WHERE id = ?1))`,
			`UPDATE learners SET teacher = ?2 WHERE id = ?1`,
			`INSERT INTO identities (learner, issuer, subject, name) VALUES (?1, ?3, ?4, ?5) ON CONFLICT (issuer, subject) DO UPDATE SET name = ?5`,
		} {
			if _, err := tx.ExecContext(ctx, statement, a.Member.ID, a.Member.Teacher, a.Identity.Issuer, a.Identity.Subject, a.Identity.Name); err != nil {
				return err
			}
		}
		in = newSignIn(a.Member)
		in.Issuer, in.Teacher, in.Expires = a.Identity.Issuer, a.Member.Teacher, a.Expires
		return addSignIn(ctx, tx, in, a.IDToken, a.At)
	})
	return in, err
}

// IDToken returns the one that a browser signed in with. It is empty if there is none.
func (s *Store) IDToken(ctx context.Context, cookie string) (token string, err error) {
	err = s.db.QueryRowContext(ctx, `SELECT id_token FROM sign_ins WHERE cookie_hash = ?`, digest(cookie)).Scan(&token)
	if err != nil && !errors.Is(err, sql.ErrNoRows) {
		return "", fmt.Errorf("reading the sign-in: %w", err)
	}
	return token, nil
}

// Unlink parts a member from their accounts. Their work stays.
func (s *Store) Unlink(ctx context.Context, id string) error {
	return s.Of(id).save(ctx, "the unlinking", `DELETE FROM identities WHERE learner = ?`)
}
