package store

import (
	"context"
	"database/sql"
)

// Use says whether a lab holds anything of the learner's.
type Use string

// The uses of a lab.
const (
	Untouched  Use = "untouched"
	InProgress Use = "in-progress"
	// Solved is a lab that has not been changed since its exercise passed.
	Solved Use = "solved"
)

// Work is what a lab is for: one variant of an exercise, or lessons, on a cluster's profile.
type Work struct {
	Profile string
	// Exercise is empty in a lab for lessons.
	Exercise string
	Variant  int
}

// Lab is the record of a learner's live lab: enough to take it back after a restart.
type Lab struct {
	// ID is new for each cluster, and names the directory that holds its state.
	ID       string
	Provider string
	Work
	Use Use
}

// SaveLab replaces the record of the live lab. One that the database refuses is kept: see Unsaved.
func (l *Learner) SaveLab(ctx context.Context, lab Lab) error {
	return l.backlog.add(ctx, write{learner: l.id, row: "lab", run: func(ctx context.Context) error { return l.replaceLab(ctx, lab) }})
}

func (l *Learner) replaceLab(ctx context.Context, lab Lab) error {
	return l.save(ctx, "the lab's record",
		`INSERT OR REPLACE INTO labs (learner, id, provider, profile, exercise, variant, use) VALUES (?, ?, ?, ?, ?, ?, ?)`,
		lab.ID, lab.Provider, lab.Profile, lab.Exercise, lab.Variant, lab.Use)
}

// Lab returns the record of the live lab. Its ID is empty if there has been none.
func (l *Learner) Lab(ctx context.Context) (Lab, error) {
	var lab Lab
	err := l.each(ctx, "the lab's record", `SELECT id, provider, profile, exercise, variant, use FROM labs WHERE learner = ?`,
		func(row *sql.Rows) error {
			return row.Scan(&lab.ID, &lab.Provider, &lab.Profile, &lab.Exercise, &lab.Variant, &lab.Use)
		})
	return lab, err
}
