-- Columns are only ever appended, so that rows salvaged from an older file fit the current schema.

-- The address of the server that the shop uses now. While it is set, the shop's requests are refused.
ALTER TABLE shops ADD COLUMN moved_to TEXT;

-- One row for each record of which there is no good copy. Its `records.bytes` is empty meanwhile.
CREATE TABLE quarantine (
    shop BIGINT NOT NULL,
    id BIGINT NOT NULL,
    -- Whether a single-byte correction of `bytes` was searched for.
    is_searched BOOLEAN NOT NULL,
    -- A resolution named the record while it was unreadable, so the shop's sales figures still include it.
    is_undo_pending BOOLEAN NOT NULL DEFAULT FALSE,
    bytes BYTEA NOT NULL,
    PRIMARY KEY (shop, id)
);

-- `stock_changes.at` is the effective time. This is the time in the record; null if the row was never redated.
ALTER TABLE stock_changes ADD COLUMN recorded_at BIGINT;

-- Like the other stock tables, this has rows only for shops that refuse oversells.
CREATE TABLE redatings (
    shop BIGINT NOT NULL,
    recorded_at BIGINT NOT NULL,
    product BIGINT NOT NULL,
    record BIGINT NOT NULL,
    effective_at BIGINT NOT NULL,
    PRIMARY KEY (shop, recorded_at, product, record, effective_at)
);
