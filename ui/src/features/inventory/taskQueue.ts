// Serializes stock scans and edits, so that they take effect in input order regardless of the core's latency.
import pLimit from "p-limit";

export const enqueueStockTask = pLimit(1);
