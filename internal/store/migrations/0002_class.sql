-- +goose Up
-- A learner with a personal link is a member of the class. The owner of the data folder has none.
ALTER TABLE learners ADD COLUMN link_secret TEXT;
ALTER TABLE learners ADD COLUMN name TEXT NOT NULL DEFAULT '';
ALTER TABLE learners ADD COLUMN email TEXT NOT NULL DEFAULT '';
ALTER TABLE learners ADD COLUMN number TEXT NOT NULL DEFAULT ''; -- the school's own ID for them
ALTER TABLE learners ADD COLUMN joined_at INTEGER; -- the first sign-in
CREATE UNIQUE INDEX learners_by_link ON learners (link_secret);

-- One row for each browser that is signed in.
CREATE TABLE sign_ins (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    learner     TEXT NOT NULL REFERENCES learners ON DELETE CASCADE,
    cookie_hash BLOB NOT NULL UNIQUE, -- SHA-256
    key_secret  TEXT NOT NULL
) STRICT;
CREATE INDEX sign_ins_by_learner ON sign_ins (learner);

CREATE TABLE class (
    id   INTEGER PRIMARY KEY CHECK (id = 1),
    code TEXT NOT NULL,
    open INTEGER NOT NULL
) STRICT;
