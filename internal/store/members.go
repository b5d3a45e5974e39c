package store

import (
	"bytes"
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"
)

// ErrNoMember says that nobody in the class has this ID, link or sign-in.
var ErrNoMember = errors.New("there is no such learner in this class")

// A Member is a learner of the class. The owner of the data directory, who teaches it, is not one.
type Member struct {
	// ID is lower-case letters and digits.
	ID   string
	Name string
	// Email comes from a roster or a provider, and Number, the school's own ID, from a roster. Either may be empty.
	Email, Number string
	// Joined is the time of the first sign-in, and zero before it.
	Joined time.Time
	// SignIns counts the browsers that are signed in.
	SignIns int
	// Linked says that they have an account at a school's provider, and Teacher that it marks them as one.
	Linked, Teacher bool
}

// ID tells the learner from the others.
func (l *Learner) ID() string { return l.id }

// Of returns a member's part of the store. Unlike Learner it adds nobody.
func (s *Store) Of(id string) *Learner { return &Learner{db: s.db, backlog: s.backlog, id: id} }

// Learners lists the class in the order of their names.
func (s *Store) Learners(ctx context.Context) ([]Member, error) {
	return s.byName(ctx, `NOT teacher`)
}

// Teachers lists those whom a provider marks as teachers, in the order of their names.
func (s *Store) Teachers(ctx context.Context) ([]Member, error) { return s.byName(ctx, `teacher`) }

func (s *Store) byName(ctx context.Context, condition string) ([]Member, error) {
	members, err := s.members(ctx, condition+` AND id != ?`, "")
	order := collate.New(language.Und, collate.Numeric)
	// Collating costs far more than comparing, so each name is collated once.
	var buffer collate.Buffer
	keys := make(map[string][]byte, len(members))
	for _, member := range members {
		keys[member.Name] = order.KeyFromString(&buffer, member.Name)
	}
	slices.SortStableFunc(members, func(a, b Member) int { return bytes.Compare(keys[a.Name], keys[b.Name]) })
	return members, err
}

// Member returns one learner of the class, or ErrNoMember.
func (s *Store) Member(ctx context.Context, id string) (Member, error) {
	return s.member(ctx, `id = ?`, id)
}

// MemberWithLink returns the learner whose personal link has this secret, or ErrNoMember.
func (s *Store) MemberWithLink(ctx context.Context, link string) (Member, error) {
	return s.member(ctx, `link_secret = ?`, link)
}

func (s *Store) member(ctx context.Context, condition, value string) (Member, error) {
	members, err := s.members(ctx, condition, value)
	if err != nil {
		return Member{}, err
	}
	if len(members) == 0 {
		return Member{}, ErrNoMember
	}
	return members[0], nil
}

func (s *Store) members(ctx context.Context, condition, value string) ([]Member, error) {
	var members []Member
	err := s.Of(value).each(ctx, "the class",
		`SELECT id, name, email, number, joined_at, teacher, EXISTS (SELECT 1 FROM identities WHERE learner = learners.id),
		   (SELECT count(*) FROM sign_ins WHERE learner = learners.id AND (expires_at IS NULL OR expires_at > unixepoch() * 1000))
		 FROM learners WHERE link_secret IS NOT NULL AND `+condition+` ORDER BY rowid`,
		func(row *sql.Rows) error {
			var member Member
			var joined sql.NullInt64
			err := row.Scan(&member.ID, &member.Name, &member.Email, &member.Number, &joined, &member.Teacher, &member.Linked, &member.SignIns)
			if joined.Valid {
				member.Joined = time.UnixMilli(joined.Int64).UTC()
			}
			members = append(members, member)
			return err
		})
	return members, err
}

// Enrol saves the names, emails and numbers of these learners, all or none. One with no ID is new,
// and is given an ID and a personal link. It returns them with their IDs.
func (s *Store) Enrol(ctx context.Context, members ...Member) ([]Member, error) {
	members = slices.Clone(members)
	err := s.atomically(ctx, "the class", func(tx *sql.Tx) (err error) {
		for i := 0; i < len(members) && err == nil; i++ {
			err = enrol(ctx, tx, &members[i])
		}
		return err
	})
	return members, err
}

func enrol(ctx context.Context, tx *sql.Tx, m *Member) error {
	if m.ID != "" {
		_, err := tx.ExecContext(ctx, `UPDATE learners SET name = ?, email = ?, number = ? WHERE id = ?`, m.Name, m.Email, m.Number, m.ID)
		return err
	}
	m.ID = strings.ToLower(rand.Text()[:10])
	_, err := tx.ExecContext(ctx, `INSERT INTO learners (id, link_secret, name, email, number) VALUES (?, ?, ?, ?, ?)`,
		m.ID, rand.Text(), m.Name, m.Email, m.Number)
	return err
}

// Links gives the secret of each member's personal link, by ID.
func (s *Store) Links(ctx context.Context) (map[string]string, error) {
	links := map[string]string{}
	err := s.Of("").each(ctx, "the links", `SELECT id, link_secret FROM learners WHERE link_secret != ?`, func(row *sql.Rows) error {
		var id, link string
		err := row.Scan(&id, &link)
		links[id] = link
		return err
	})
	return links, err
}

// A Census counts the members of the class, and everybody's attempts by their outcome.
type Census struct {
	Learners, Passed, NotPassed, CouldNotGrade int
}

// Census takes a census.
func (s *Store) Census(ctx context.Context) (c Census, err error) {
	err = s.db.QueryRowContext(ctx, `SELECT (SELECT count(link_secret) FROM learners WHERE NOT teacher), count(*) FILTER (WHERE outcome = 'passed'),
		count(*) FILTER (WHERE outcome = 'not-passed'), count(*) FILTER (WHERE outcome = 'could-not-grade') FROM attempts`).
		Scan(&c.Learners, &c.Passed, &c.NotPassed, &c.CouldNotGrade)
	if err != nil {
		return c, fmt.Errorf("counting the class: %w", err)
	}
	return c, nil
}
