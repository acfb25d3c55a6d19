-- Renames tables and columns. No column moves, so rows salvaged from an older file still fit the current schema.

ALTER TABLE shops RENAME COLUMN access TO access_version;
ALTER TABLE shops RENAME COLUMN sales TO sale_count;
ALTER TABLE shops RENAME COLUMN total TO sales_total;
ALTER TABLE shops RENAME COLUMN month_sales TO month_sale_count;

ALTER TABLE tills RENAME COLUMN queue TO status_report;
ALTER TABLE letters RENAME TO till_codes;

ALTER TABLE invitations RENAME COLUMN expires TO expires_at;
ALTER TABLE invitations RENAME COLUMN wrong_tries TO failure_count;
ALTER TABLE throttles RENAME COLUMN failures TO failure_count;

ALTER TABLE resolved RENAME TO voided_records;
ALTER TABLE quarantine RENAME COLUMN is_undo_pending TO is_void_pending;

-- A row is now a `StockLevel` and the time of its latest movement.
ALTER TABLE shelves RENAME TO stock_levels;
ALTER TABLE stock_levels RENAME COLUMN tracked TO is_tracked;
ALTER TABLE stock_levels RENAME COLUMN moved_at TO last_moved_at;
ALTER TABLE stock_levels RENAME COLUMN moved TO quantity;
-- `moved` excluded the count. A sum that has saturated is left as it is, since adding to it would overflow.
UPDATE stock_levels SET quantity = counted + quantity WHERE quantity < 9000000000000000000;
