-- +goose Up
-- spent_ms is how long the lab had been ready. Both are null where they were not recorded.
ALTER TABLE attempts ADD COLUMN spent_ms INTEGER;
ALTER TABLE attempts ADD COLUMN helped INTEGER;

-- opened is the most hints that were ever open, and shown how many are open now.
ALTER TABLE hints ADD COLUMN shown INTEGER NOT NULL DEFAULT 0;
ALTER TABLE hints ADD COLUMN solution_at INTEGER; -- when the worked solution was last opened
UPDATE hints SET shown = opened;
UPDATE attempts SET helped = 1 WHERE EXISTS (
    SELECT 1 FROM hints WHERE learner = attempts.learner AND exercise = attempts.exercise AND opened > 0
);

-- A pass closes the hints, so that the next variant can be solved without them.
-- +goose StatementBegin
CREATE TRIGGER close_hints AFTER INSERT ON attempts WHEN NEW.outcome = 'passed' BEGIN
    UPDATE hints SET shown = 0 WHERE learner = NEW.learner AND exercise = NEW.exercise;
END;
-- +goose StatementEnd
