-- What this till is and where it stands. One row.
CREATE TABLE till (
    only              INTEGER PRIMARY KEY CHECK (only = 1),
    shop              INTEGER NOT NULL,
    shop_name         TEXT    NOT NULL,
    id                INTEGER NOT NULL,
    code              TEXT    NOT NULL,
    series            INTEGER NOT NULL DEFAULT 1,
    -- Of this machine and this very file. A different one means that the till was copied or restored.
    fingerprint       TEXT,
    shift             BLOB,
    address           TEXT    NOT NULL DEFAULT '',
    token             TEXT,
    certificate       TEXT,
    owner             INTEGER NOT NULL DEFAULT 0,
    cursor_id         INTEGER NOT NULL DEFAULT 0,
    cursor_hash       BLOB    NOT NULL DEFAULT (zeroblob(32)),
    -- How far a new till has pulled the edits; null once it has them all.
    edits_after       INTEGER DEFAULT 0,
    log_last          INTEGER NOT NULL DEFAULT 0,
    -- The server has given one id to two records, so it was restored.
    doubt             INTEGER NOT NULL DEFAULT 0,
    clock_offset      INTEGER NOT NULL DEFAULT 0,
    last_contact      INTEGER,
    tills             TEXT    NOT NULL DEFAULT '[]',
    books_version     INTEGER NOT NULL,
    -- The last record that product_sums includes.
    folded            INTEGER NOT NULL DEFAULT 0,
    -- Raised by every change, so that each process knows when what it holds in memory is stale.
    shop_version      INTEGER NOT NULL DEFAULT 0,
    products_version  INTEGER NOT NULL DEFAULT 0,
    customers_version INTEGER NOT NULL DEFAULT 0
) STRICT;

-- Every record, this till's and the others'. Two may share a uuid if a key was reused.
CREATE TABLE records (
    seq    INTEGER PRIMARY KEY,
    uuid   BLOB NOT NULL,
    digest BLOB NOT NULL,
    -- For an edit, the id of its entity.
    entity INTEGER,
    bytes  BLOB NOT NULL
) STRICT;
CREATE INDEX records_by_uuid ON records (uuid);
CREATE INDEX records_by_entity ON records (entity) WHERE entity IS NOT NULL;

-- The server's log as this till has seen it, from receipts and from pages.
CREATE TABLE log (id INTEGER PRIMARY KEY, record INTEGER NOT NULL, digest BLOB NOT NULL) STRICT;

-- Records once seen in the log, to be sent again unless a pull from the start finds them.
CREATE TABLE missing (record INTEGER PRIMARY KEY) STRICT;

CREATE TRIGGER log_conflict BEFORE INSERT ON log
WHEN EXISTS (SELECT 1 FROM log WHERE id = NEW.id AND record != NEW.record)
BEGIN
    INSERT OR IGNORE INTO missing VALUES (NEW.record);
    UPDATE till SET doubt = 1;
END;

CREATE TABLE pin_tries (subject INTEGER PRIMARY KEY, failures INTEGER NOT NULL, at INTEGER NOT NULL) STRICT;
-- The stock count in progress.
CREATE TABLE counting (product INTEGER PRIMARY KEY, quantity INTEGER NOT NULL, at INTEGER NOT NULL, expected INTEGER) STRICT;
CREATE TABLE acknowledged (key TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;
CREATE TABLE printed (uuid BLOB PRIMARY KEY) STRICT, WITHOUT ROWID;

-- The books. Everything below is derived from the records, and can be rebuilt.

CREATE TABLE unreadable (record INTEGER PRIMARY KEY, newer INTEGER NOT NULL) STRICT;
CREATE TABLE voided (digest BLOB, uuid BLOB, PRIMARY KEY (digest, uuid)) STRICT, WITHOUT ROWID;

-- Each entity's edits, merged.
CREATE TABLE entities (kind TEXT, id INTEGER, state TEXT NOT NULL, PRIMARY KEY (kind, id)) STRICT, WITHOUT ROWID;

CREATE TABLE products (
    id          INTEGER PRIMARY KEY,
    -- Folded, with the variant.
    name        TEXT    NOT NULL,
    search      TEXT    NOT NULL,
    category    TEXT    NOT NULL,
    -- The product whose stock it uses.
    base        INTEGER NOT NULL,
    price       INTEGER,
    cost        INTEGER,
    low_stock   INTEGER,
    favourite   INTEGER NOT NULL,
    provisional INTEGER NOT NULL,
    archived    INTEGER NOT NULL,
    merged_into INTEGER
) STRICT;
CREATE INDEX products_by_name ON products (archived, name);
CREATE INDEX products_by_category ON products (category, name) WHERE category != '' AND NOT archived;
CREATE INDEX products_favourite ON products (name) WHERE favourite AND NOT archived;
CREATE INDEX products_merged ON products (merged_into) WHERE merged_into IS NOT NULL;

CREATE TABLE product_codes (code TEXT, is_sku INTEGER, product INTEGER, PRIMARY KEY (code, is_sku, product)) STRICT, WITHOUT ROWID;

CREATE TABLE customers (
    id           INTEGER PRIMARY KEY,
    name         TEXT    NOT NULL,
    search       TEXT    NOT NULL,
    phone        TEXT    NOT NULL,
    credit_limit INTEGER,
    archived     INTEGER NOT NULL,
    merged_into  INTEGER
) STRICT;
CREATE INDEX customers_merged ON customers (merged_into) WHERE merged_into IS NOT NULL;

-- One row for each fact. A void one was dismissed or replaced: it keeps its number and counts for nothing.
CREATE TABLE entries (
    record     INTEGER PRIMARY KEY,
    kind       TEXT    NOT NULL,
    till       INTEGER NOT NULL,
    staff      INTEGER,
    at         INTEGER NOT NULL,
    -- yyyymmdd
    date       INTEGER NOT NULL,
    shift      BLOB,
    sale       BLOB,
    party      INTEGER,
    series     TEXT,
    counter    INTEGER,
    amount     INTEGER NOT NULL,
    due_change INTEGER NOT NULL,
    void       INTEGER NOT NULL
) STRICT;
CREATE INDEX receipts_by_time ON entries (date, at) WHERE series IS NOT NULL;
CREATE INDEX receipts_by_number ON entries (series, counter) WHERE series IS NOT NULL;
CREATE INDEX entries_by_kind ON entries (kind, date, at) WHERE kind != 'sale';
CREATE INDEX entries_by_shift ON entries (shift) WHERE shift IS NOT NULL;
CREATE INDEX entries_by_sale ON entries (sale) WHERE sale IS NOT NULL;
CREATE INDEX entries_by_party ON entries (party, at, due_change, void) WHERE party IS NOT NULL;

CREATE TABLE dues (party INTEGER PRIMARY KEY, due INTEGER NOT NULL) STRICT;

CREATE TABLE tender_references (reference TEXT, method TEXT, record INTEGER, PRIMARY KEY (reference, method, record)) STRICT, WITHOUT ROWID;

-- Running sums for reports. books/tallies.rs says what each dimension holds.
CREATE TABLE tallies (
    dimension INTEGER,
    period    INTEGER,
    id        INTEGER,
    name      TEXT,
    count     INTEGER NOT NULL,
    quantity  INTEGER NOT NULL,
    amount    INTEGER NOT NULL,
    tax       INTEGER NOT NULL,
    discount  INTEGER NOT NULL,
    cost      INTEGER NOT NULL,
    costed    INTEGER NOT NULL,
    PRIMARY KEY (dimension, period, id, name)
) STRICT, WITHOUT ROWID;

-- books/product_sums.rs says how these are packed.
CREATE TABLE product_sums (period INTEGER PRIMARY KEY, sums BLOB NOT NULL) STRICT;

CREATE TABLE stock_moves (
    product  INTEGER,
    at       INTEGER,
    record   INTEGER,
    line     INTEGER,
    quantity INTEGER NOT NULL,
    counted  INTEGER NOT NULL,
    tracks   INTEGER NOT NULL,
    PRIMARY KEY (product, at, record, line)
) STRICT, WITHOUT ROWID;

CREATE INDEX deliveries ON stock_moves (product, at, record, line, quantity) WHERE tracks AND NOT counted;

CREATE TABLE batches (
    record   INTEGER,
    line     INTEGER,
    product  INTEGER NOT NULL,
    at       INTEGER NOT NULL,
    batch    TEXT    NOT NULL,
    expiry   TEXT    NOT NULL,
    quantity INTEGER NOT NULL,
    PRIMARY KEY (record, line)
) STRICT, WITHOUT ROWID;
CREATE INDEX batches_by_expiry ON batches (expiry);

-- The latest count plus the movements dated after it.
CREATE TABLE stock (
    product    INTEGER PRIMARY KEY,
    quantity   INTEGER NOT NULL,
    tracked    INTEGER NOT NULL,
    counted_at INTEGER NOT NULL DEFAULT -1,
    counted    INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TRIGGER stock_moved AFTER INSERT ON stock_moves WHEN NOT NEW.counted
BEGIN
    INSERT INTO stock (product, quantity, tracked) VALUES (NEW.product, NEW.quantity, NEW.tracks)
    ON CONFLICT DO UPDATE SET quantity = quantity + iif(NEW.at > counted_at, NEW.quantity, 0), tracked = tracked OR NEW.tracks;
END;

CREATE TRIGGER stock_counted AFTER INSERT ON stock_moves WHEN NEW.counted
BEGIN
    INSERT INTO stock VALUES (NEW.product, NEW.quantity, 1, NEW.at, NEW.quantity)
    ON CONFLICT DO UPDATE SET tracked = 1, counted_at = NEW.at, counted = NEW.quantity, quantity = NEW.quantity + (
        SELECT coalesce(sum(move.quantity), 0) FROM stock_moves AS move
        WHERE move.product = NEW.product AND move.at > NEW.at AND NOT move.counted
    ) WHERE (NEW.at, NEW.quantity) > (counted_at, counted);
END;

-- Stock is in the base product's units; null if it was never counted or received. Merged duplicates add theirs. Of a
-- duplicate that has no figure of its own, only what moved after the others were last counted is added.
CREATE VIEW stocked_products AS
SELECT products.*, CASE
    WHEN EXISTS (SELECT 1 FROM products AS merged WHERE merged.merged_into = products.base) THEN (
        SELECT iif(max(one.tracked), sum(iif(one.tracked, one.quantity, (
            SELECT sum(move.quantity) FROM stock_moves AS move WHERE move.product = one.product AND move.at > one.last_count
        ))), NULL)
        FROM (
            SELECT product, tracked, quantity, max(counted_at) OVER () AS last_count FROM stock WHERE product IN (
                SELECT products.base UNION ALL SELECT merged.id FROM products AS merged WHERE merged.merged_into = products.base
            )
        ) AS one
    )
    WHEN stock.tracked THEN stock.quantity
END AS stock
FROM products LEFT JOIN stock ON stock.product = products.base;

CREATE VIEW customer_dues AS
SELECT customers.*, coalesce(dues.due, 0) + coalesce((
    SELECT sum(other.due) FROM customers AS merged JOIN dues AS other ON other.party = merged.id
    WHERE merged.merged_into = customers.id
), 0) AS due
FROM customers LEFT JOIN dues ON dues.party = customers.id;
