// The Reports screen's view state, and drill-down navigation from a row.
import type { ReportKind, ReportRow } from "@/lib/api";
import { navigate } from "@/lib/router.svelte";
import type { DateRange, RangePreset } from "./periods";

export interface ReportViewState {
  /** `undefined` for the dashboard. */
  kind?: ReportKind;
  /** `undefined` until the user selects one, so that each report uses its own default. */
  range?: RangePreset | DateRange;
}

let savedView: ReportViewState | undefined;

/** Navigates to a row's receipts or customer, and saves `view` for the next mount of the Reports screen. */
export function drillDown({ receipts, customer }: ReportRow, view: ReportViewState): void {
  savedView = view;
  if (customer) return navigate("customers", { id: customer });
  const filter = Object.entries(receipts ?? {}).map(([name, value]) => [name, value ?? undefined] as const);
  navigate("sales", Object.fromEntries(filter));
}

export function takeInitialView(): ReportViewState {
  const view = savedView ?? {};
  savedView = undefined;
  return view;
}
