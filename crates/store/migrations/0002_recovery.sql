-- The members of domain's ClockState, beside clock_offset.
ALTER TABLE till ADD COLUMN clock_anchor INTEGER NOT NULL DEFAULT 0;
ALTER TABLE till ADD COLUMN clock_uptime INTEGER NOT NULL DEFAULT 0;
ALTER TABLE till ADD COLUMN clock_jump INTEGER NOT NULL DEFAULT 0;
ALTER TABLE till ADD COLUMN clock_suspect INTEGER NOT NULL DEFAULT 0;
ALTER TABLE till ADD COLUMN clock_peer_offset INTEGER NOT NULL DEFAULT 0;
-- After a take-over: the enrollment with the server that was replaced, as JSON, until that server has been told.
ALTER TABLE till ADD COLUMN former_enrollment TEXT;
-- Damage found on this computer's disk since the owner last acknowledged the warning.
ALTER TABLE till ADD COLUMN damage_count INTEGER NOT NULL DEFAULT 0;
-- When the background scan last finished.
ALTER TABLE till ADD COLUMN verified_at INTEGER;

-- Records of which this till has no good copy. Each has a row in `records` with empty bytes, and counts for nothing.
CREATE TABLE quarantine (
  digest BLOB PRIMARY KEY,
  record INTEGER NOT NULL UNIQUE,
  -- What was found in its place, for whoever investigates. It is never used.
  bytes  BLOB NOT NULL
) STRICT;

-- The times that the count in progress supersedes, as a JSON array.
ALTER TABLE counting ADD COLUMN supersedes TEXT NOT NULL DEFAULT '[]';

-- Projections of domain's Redating. `at` is when a change takes effect; recorded_at is set where that differs.
ALTER TABLE stock_moves ADD COLUMN recorded_at INTEGER;
CREATE TABLE stock_redatings (
  product      INTEGER,
  recorded_at  INTEGER,
  record       INTEGER,
  effective_at INTEGER NOT NULL,
  PRIMARY KEY (product, recorded_at, record)
) STRICT, WITHOUT ROWID;
