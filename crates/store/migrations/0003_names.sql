-- The stock projection applies domain's stock rule in place of these.
DROP TRIGGER stock_moved;
DROP TRIGGER stock_counted;

ALTER TABLE till RENAME COLUMN doubt TO has_log_conflict;
ALTER TABLE till RENAME COLUMN folded TO compacted_seq;
ALTER TABLE till RENAME COLUMN books_version TO projection_version;
ALTER TABLE till RENAME COLUMN log_last TO last_log_id;

ALTER TABLE missing RENAME TO missing_records;
ALTER TABLE pin_tries RENAME TO pin_attempts;
ALTER TABLE counting RENAME TO count_draft_lines;
ALTER TABLE acknowledged RENAME TO acknowledged_issues;
ALTER TABLE printed RENAME TO printed_records;

ALTER TABLE unreadable RENAME TO unreadable_records;
ALTER TABLE voided RENAME TO voided_records;
ALTER TABLE tallies RENAME TO aggregates;
ALTER TABLE product_sums RENAME TO product_aggregates;
ALTER TABLE product_aggregates RENAME COLUMN sums TO packed;

CREATE INDEX counts_by_time ON stock_moves (at) WHERE counted;
