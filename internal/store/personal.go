package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"regexp"
)

// secretColumn matches the columns that let somebody in. An export is passed around, so it has none.
var secretColumn = regexp.MustCompile(`^(link|cookie|key)$|hash|secret|token`)

// A Row is a row of a table, by column.
type Row map[string]any

// Rows returns all that the store holds about this learner, by table.
func (l *Learner) Rows(ctx context.Context) (map[string][]Row, error) {
	conditions, err := personalTables(ctx, l.db)
	if err != nil {
		return nil, err
	}
	tables := map[string][]Row{}
	for table, condition := range conditions {
		tables[table] = []Row{}
		err := l.each(ctx, table, fmt.Sprintf(`SELECT * FROM %q WHERE %s`, table, condition), func(rows *sql.Rows) error {
			row, err := scanByColumn(rows)
			tables[table] = append(tables[table], row)
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return tables, nil
}

func scanByColumn(rows *sql.Rows) (Row, error) {
	columns, err := rows.Columns()
	if err != nil {
		return nil, err
	}
	values := make([]any, len(columns))
	for i := range values {
		values[i] = &values[i]
	}
	if err := rows.Scan(values...); err != nil {
		return nil, err
	}
	row := Row{}
	for i, column := range columns {
		if !secretColumn.MatchString(column) {
			row[column] = values[i]
		}
	}
	return row, nil
}

// personalTables gives, for each table that erasing a learner reaches, the condition that picks the
// rows of the learner ?1. It follows the schema, so that a new table needs no mention here.
func personalTables(ctx context.Context, db querier) (map[string]string, error) {
	type link struct{ table, columns, parent, parentColumns string }
	var links []link
	err := scanRows(ctx, db, "the schema",
		`SELECT t.name, group_concat('"' || k."from" || '"' ORDER BY k.seq), k."table",
		        group_concat('"' || coalesce(k."to", (SELECT name FROM pragma_table_info(k."table") WHERE pk = k.seq + 1)) || '"' ORDER BY k.seq)
		 FROM sqlite_schema t, pragma_foreign_key_list(t.name) k
		 WHERE t.type = 'table' AND k.on_delete = 'CASCADE' GROUP BY t.name, k.id`,
		func(row *sql.Rows) error {
			var l link
			err := row.Scan(&l.table, &l.columns, &l.parent, &l.parentColumns)
			links = append(links, l)
			return err
		})
	conditions := map[string]string{"learners": "id = ?1"}
	for queue := []string{"learners"}; len(queue) > 0; queue = queue[1:] {
		for _, l := range links {
			if l.parent == queue[0] && conditions[l.table] == "" {
				conditions[l.table] = fmt.Sprintf(`(%s) IN (SELECT %s FROM %q WHERE %s)`, l.columns, l.parentColumns, l.parent, conditions[l.parent])
				queue = append(queue, l.table)
			}
		}
	}
	return conditions, err
}

// Erase deletes the learner and all their rows, and leaves no trace of them in the store's files.
func (l *Learner) Erase(ctx context.Context) error {
	if err := l.save(ctx, "the erasure", `DELETE FROM learners WHERE id = ?`); err != nil {
		return err
	}
	// Old versions of rows linger in free pages, in the slack of pages in use, and in the log.
	var busy, frames, copied int
	_, err := l.db.ExecContext(ctx, `VACUUM`)
	if err == nil {
		err = l.db.QueryRowContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`).Scan(&busy, &frames, &copied)
	}
	if err == nil && busy != 0 {
		err = errors.New("another program, such as a backup, is reading it")
	}
	if err != nil {
		return fmt.Errorf("the learner is deleted, but the store's files may hold traces until the next erasure: %w", err)
	}
	return nil
}

func scanRows(ctx context.Context, db querier, what, query string, scan func(*sql.Rows) error, args ...any) error {
	rows, err := db.QueryContext(ctx, query, args...)
	if err == nil {
		defer func() { _ = rows.Close() }()
		for err == nil && rows.Next() {
			err = scan(rows)
		}
		if err == nil {
			err = rows.Err()
		}
	}
	if err != nil {
		return fmt.Errorf("reading %s: %w", what, err)
	}
	return nil
}
