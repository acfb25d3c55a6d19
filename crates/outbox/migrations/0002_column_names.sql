-- The order of the columns of `outbox` must not change: recovery reads a damaged table by column position.

-- The attempts that may have reached the server.
ALTER TABLE outbox RENAME COLUMN exposures TO transmission_count;
-- The errors that the entry got while other entries were delivered.
ALTER TABLE outbox RENAME COLUMN strikes TO error_count;

ALTER TABLE outbox_trouble RENAME TO outbox_last_error;
ALTER TABLE outbox_last_error RENAME COLUMN only TO id;
ALTER TABLE outbox_last_error RENAME COLUMN blocks TO is_blocking;
ALTER TABLE outbox_last_error RENAME COLUMN next_try TO next_attempt_at;
