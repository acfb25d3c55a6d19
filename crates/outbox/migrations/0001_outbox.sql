CREATE TABLE outbox (
    -- The host's number for the entry's bytes. Entries are sent in this order.
    item          INTEGER PRIMARY KEY,
    key           BLOB    NOT NULL,
    digest        BLOB    NOT NULL,
    size          INTEGER NOT NULL,
    kind          TEXT    NOT NULL,
    amount        INTEGER NOT NULL,
    route_key     TEXT,
    resent        INTEGER NOT NULL,
    -- waiting, sending, blocked, failed, or superseded: held until the receipt of superseded_by.
    state         TEXT    NOT NULL DEFAULT 'waiting',
    superseded_by INTEGER,
    attempts      INTEGER NOT NULL DEFAULT 0,
    -- The attempts that may have reached the server.
    exposures     INTEGER NOT NULL DEFAULT 0,
    -- Errors drawn while other entries got through.
    strikes       INTEGER NOT NULL DEFAULT 0,
    not_before    INTEGER NOT NULL DEFAULT 0,
    code          TEXT,
    detail        TEXT,
    subject       TEXT
) STRICT;

CREATE INDEX outbox_by_route_key ON outbox (route_key) WHERE route_key IS NOT NULL;
CREATE INDEX outbox_by_successor ON outbox (superseded_by) WHERE superseded_by IS NOT NULL;

-- What stopped the last drain, if anything did. It stands for every waiting entry, so none of them is rewritten.
CREATE TABLE outbox_trouble (
    only     INTEGER PRIMARY KEY CHECK (only = 1),
    blocks   INTEGER NOT NULL,
    code     TEXT    NOT NULL,
    detail   TEXT    NOT NULL,
    next_try INTEGER
) STRICT;
