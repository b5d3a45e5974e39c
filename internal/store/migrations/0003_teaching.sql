-- +goose Up
-- What the cluster looked like at the grade, as JSON. Only the latest attempts keep it.
ALTER TABLE attempts ADD COLUMN evidence TEXT;

-- +goose StatementBegin
CREATE TRIGGER bound_evidence AFTER INSERT ON attempts BEGIN
    UPDATE attempts SET evidence = NULL WHERE id = (
        SELECT id FROM attempts WHERE learner = NEW.learner AND exercise = NEW.exercise
        ORDER BY id DESC LIMIT 1 OFFSET 20
    );
END;
-- +goose StatementEnd

CREATE TABLE assignments (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    title     TEXT NOT NULL,
    exercises TEXT NOT NULL, -- a JSON array of ids
    due_at    INTEGER NOT NULL,
    zone      TEXT NOT NULL -- the IANA name of the zone in which the teacher set it
) STRICT;

-- A row says that the teacher reset this learner's lab, and that the learner has not yet read so.
CREATE TABLE resets (
    learner  TEXT PRIMARY KEY REFERENCES learners ON DELETE CASCADE,
    reset_at INTEGER NOT NULL
) STRICT;
