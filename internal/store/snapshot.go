package store

import (
	"context"
	"database/sql"
	"fmt"
	"net/url"
)

// Snapshot copies a store as it is at one moment to a new file, while a server may be writing to it.
// It does not upgrade it. No cluster goes with the copy, so there each learner's lab starts anew.
func Snapshot(ctx context.Context, from, to string) error {
	if err := execute(ctx, from, `VACUUM INTO ?`, to); err != nil {
		return fmt.Errorf("copying the store %s: %w", from, err)
	}
	if err := execute(ctx, to, `UPDATE labs SET use = ?`, Untouched); err != nil {
		return fmt.Errorf("finishing the copy of the store: %w", err)
	}
	return nil
}

func execute(ctx context.Context, path, statement string, args ...any) error {
	address := url.URL{Scheme: "file", Path: path, OmitHost: true, RawQuery: "mode=rw&_pragma=busy_timeout(10000)"}
	db, err := sql.Open("sqlite", address.String())
	if err != nil {
		return err
	}
	if _, err := db.ExecContext(ctx, statement, args...); err != nil {
		_ = db.Close()
		return err
	}
	return db.Close()
}
