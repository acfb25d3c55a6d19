-- One schema for SQLite and PostgreSQL. SQLite stores BYTEA and UUID values as blobs.
-- Times are milliseconds since 1970, and a month is year * 12 + month, in UTC.

CREATE TABLE accounts (
    login TEXT PRIMARY KEY,
    password_hash TEXT NOT NULL,
    shop BIGINT
);

-- Whatever changes a shop's log, tills or policies locks this row first.
CREATE TABLE shops (
    id BIGINT PRIMARY KEY,
    handle TEXT NOT NULL UNIQUE,
    owner TEXT NOT NULL,
    name TEXT NOT NULL,
    currency TEXT NOT NULL,
    frozen BOOLEAN NOT NULL DEFAULT FALSE,
    sale_limit BIGINT,
    refuse_oversell BOOLEAN NOT NULL DEFAULT FALSE,
    -- Raised whenever a token may have stopped being good, so that waiting polls check theirs again.
    access BIGINT NOT NULL DEFAULT 0,
    last_id BIGINT NOT NULL DEFAULT 0,
    last_hash BYTEA NOT NULL,
    written_by_till BOOLEAN NOT NULL DEFAULT FALSE,
    has_resolutions BOOLEAN NOT NULL DEFAULT FALSE,
    sales BIGINT NOT NULL DEFAULT 0,
    total BIGINT NOT NULL DEFAULT 0,
    month BIGINT NOT NULL DEFAULT 0,
    month_sales BIGINT NOT NULL DEFAULT 0
);

CREATE TABLE records (
    shop BIGINT NOT NULL,
    id BIGINT NOT NULL,
    -- The id again, for an edit. Both planners then have only one index to choose.
    edit_id BIGINT,
    -- The month whose limit this sale was counted against.
    month BIGINT,
    uuid UUID NOT NULL,
    digest BYTEA NOT NULL,
    -- The running hash of the log up to here.
    hash BYTEA NOT NULL,
    bytes BYTEA NOT NULL,
    PRIMARY KEY (shop, id),
    UNIQUE (uuid, shop)
);
CREATE INDEX records_edits ON records (shop, edit_id) WHERE edit_id IS NOT NULL;

-- The originals that resolutions name, whether or not they have arrived.
CREATE TABLE resolved (
    shop BIGINT NOT NULL,
    uuid UUID NOT NULL,
    digest BYTEA NOT NULL,
    PRIMARY KEY (shop, uuid, digest)
);

CREATE TABLE tills (
    shop BIGINT NOT NULL,
    id BIGINT NOT NULL,
    -- Empty until a till known only from relayed records shows its letter.
    code TEXT NOT NULL DEFAULT '',
    name TEXT NOT NULL DEFAULT '',
    revoked BOOLEAN NOT NULL DEFAULT FALSE,
    last_contact BIGINT,
    -- Its last report, as JSON.
    queue TEXT NOT NULL DEFAULT '',
    PRIMARY KEY (shop, id)
);

-- Every letter that was given out or seen on a receipt.
CREATE TABLE letters (
    shop BIGINT NOT NULL,
    code TEXT NOT NULL,
    PRIMARY KEY (shop, code)
);

CREATE TABLE tokens (
    hash BYTEA PRIMARY KEY,
    shop BIGINT NOT NULL,
    till BIGINT NOT NULL,
    -- The account that signed in, or that stands behind the invitation.
    login TEXT NOT NULL,
    owner BOOLEAN NOT NULL,
    revoked BOOLEAN NOT NULL DEFAULT FALSE
);
CREATE INDEX tokens_tills ON tokens (shop, till);

CREATE TABLE invitations (
    shop BIGINT PRIMARY KEY,
    hash BYTEA NOT NULL UNIQUE,
    login TEXT NOT NULL,
    owner BOOLEAN NOT NULL,
    expires BIGINT NOT NULL,
    wrong_tries BIGINT NOT NULL DEFAULT 0
);

CREATE TABLE throttles (
    subject BYTEA PRIMARY KEY,
    failures BIGINT NOT NULL,
    failed_at BIGINT NOT NULL
);
CREATE INDEX throttles_age ON throttles (failed_at);

-- At most one row: the certificate that the server made for itself, and its key.
CREATE TABLE certificate (
    id BIGINT PRIMARY KEY CHECK (id = 1),
    certificate BYTEA NOT NULL,
    private_key BYTEA NOT NULL
);

-- The two stock tables have rows only for shops that refuse oversells.
CREATE TABLE stock_changes (
    shop BIGINT NOT NULL,
    product BIGINT NOT NULL,
    cause BIGINT NOT NULL,
    at BIGINT NOT NULL,
    record BIGINT NOT NULL,
    quantity BIGINT NOT NULL
);
CREATE INDEX stock_changes_order ON stock_changes (shop, product, cause, at);

CREATE TABLE shelves (
    shop BIGINT NOT NULL,
    product BIGINT NOT NULL,
    tracked BOOLEAN NOT NULL,
    counted_at BIGINT NOT NULL,
    counted BIGINT NOT NULL,
    moved_at BIGINT NOT NULL,
    moved BIGINT NOT NULL,
    PRIMARY KEY (shop, product)
);
