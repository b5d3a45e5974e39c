-- +goose Up
-- As the school's provider said at their latest sign-in. A teacher is in no list of the class.
ALTER TABLE learners ADD COLUMN teacher INTEGER NOT NULL DEFAULT 0;

-- A learner's account at an OpenID Connect provider.
CREATE TABLE identities (
    issuer  TEXT NOT NULL,
    subject TEXT NOT NULL,
    learner TEXT NOT NULL REFERENCES learners ON DELETE CASCADE,
    name    TEXT NOT NULL, -- as the provider last gave it
    PRIMARY KEY (issuer, subject),
    UNIQUE (learner, issuer)
) STRICT;

-- These are empty for a sign-in by class code or personal link.
ALTER TABLE sign_ins ADD COLUMN issuer TEXT NOT NULL DEFAULT '';
ALTER TABLE sign_ins ADD COLUMN id_token TEXT NOT NULL DEFAULT ''; -- for signing out at the provider
ALTER TABLE sign_ins ADD COLUMN expires_at INTEGER;
