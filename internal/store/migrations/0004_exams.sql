-- +goose Up
CREATE TABLE class_exams (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    title     TEXT NOT NULL,
    exercises TEXT NOT NULL, -- a JSON array of ids
    minutes   INTEGER NOT NULL,
    pass_mark INTEGER NOT NULL,
    open      INTEGER NOT NULL
) STRICT;

CREATE TABLE extra_time (
    learner    TEXT NOT NULL REFERENCES learners ON DELETE CASCADE,
    class_exam INTEGER NOT NULL REFERENCES class_exams ON DELETE CASCADE,
    minutes    INTEGER NOT NULL,
    PRIMARY KEY (learner, class_exam)
) STRICT;

CREATE TABLE exams (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    learner     TEXT NOT NULL REFERENCES learners ON DELETE CASCADE,
    class_exam  INTEGER REFERENCES class_exams, -- null for a learner's own practice
    title       TEXT NOT NULL,
    started_at  INTEGER NOT NULL,
    used_ms     INTEGER NOT NULL DEFAULT 0, -- the clock
    paper       TEXT NOT NULL, -- JSON with a version: the tasks, their labs and their grades
    -- The rest is set at the end.
    finished_at INTEGER,
    outcome     TEXT CHECK (outcome IN ('passed', 'not-passed', 'could-not-grade')),
    score       INTEGER,
    undecided   INTEGER,
    max         INTEGER,
    UNIQUE (learner, class_exam)
) STRICT;
CREATE UNIQUE INDEX one_running_exam ON exams (learner) WHERE finished_at IS NULL;
