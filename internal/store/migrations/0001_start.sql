-- +goose Up
-- Times are milliseconds since 1970, in UTC.
CREATE TABLE learners (
    id TEXT PRIMARY KEY
) STRICT;

CREATE TABLE attempts (
    id        INTEGER PRIMARY KEY,
    learner   TEXT NOT NULL REFERENCES learners ON DELETE CASCADE,
    exercise  TEXT NOT NULL,
    variant   INTEGER NOT NULL,
    outcome   TEXT NOT NULL CHECK (outcome IN ('passed', 'not-passed', 'could-not-grade')),
    score     INTEGER NOT NULL,
    max       INTEGER NOT NULL,
    result    TEXT NOT NULL, -- as `ckalab grade --format json` prints it
    graded_at INTEGER NOT NULL
) STRICT;
CREATE INDEX attempts_by_exercise ON attempts (learner, exercise);

CREATE TABLE lessons (
    learner  TEXT NOT NULL REFERENCES learners ON DELETE CASCADE,
    lesson   TEXT NOT NULL,
    finished INTEGER NOT NULL DEFAULT 0, -- a row says that the lesson was opened
    PRIMARY KEY (learner, lesson)
) STRICT;

CREATE TABLE hints (
    learner  TEXT NOT NULL REFERENCES learners ON DELETE CASCADE,
    exercise TEXT NOT NULL,
    opened   INTEGER NOT NULL,
    PRIMARY KEY (learner, exercise)
) STRICT;

CREATE TABLE labs (
    learner  TEXT PRIMARY KEY REFERENCES learners ON DELETE CASCADE,
    id       TEXT NOT NULL,
    provider TEXT NOT NULL,
    profile  TEXT NOT NULL,
    exercise TEXT NOT NULL, -- empty in a lab for lessons
    variant  INTEGER NOT NULL,
    use      TEXT NOT NULL CHECK (use IN ('untouched', 'in-progress', 'solved'))
) STRICT;
