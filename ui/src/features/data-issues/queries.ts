// The live query for data issues.
import { hasRole } from "@/features/session/session.svelte";
import { createLiveQuery, runCommand, type DataIssues, type LiveQuery } from "@/lib/api";

/** Has no value for a cashier. Call during component initialization. */
export function createDataIssuesQuery(): LiveQuery<DataIssues> {
  return createLiveQuery(
    () => (hasRole("manager") ? runCommand("list_data_issues") : undefined),
    ["books", "catalogue"],
  );
}

export function countDataIssues(issues: DataIssues | undefined): number {
  return Object.values(issues ?? {}).flat().length;
}
