// The tab and the presentation of each report kind.
import type { ReportTable, ReportKind, ReportRow } from "@/lib/api";

export const REPORT_GROUPS = {
  sales: ["day", "month", "hour", "product", "category", "cashier", "till", "tender"],
  dues: ["customer_dues", "supplier_dues"],
  stock: ["stock_value"],
  expenses: ["expenses", "cash_entries"],
  tax: ["tax"],
  exceptions: ["exceptions"],
} as const satisfies Record<string, ReportKind[]>;

export type ReportGroup = keyof typeof REPORT_GROUPS;

export const GROUP_IDS = Object.keys(REPORT_GROUPS) as ReportGroup[];

export const getReportGroup = (kind: ReportKind): ReportGroup =>
  GROUP_IDS.find((group) => REPORT_GROUPS[group].some((member) => member === kind)) ?? "sales";

/** Dues and stock reports show the current state and ignore the date range. */
export const hasDateRange = (kind: ReportKind): boolean => !["dues", "stock"].includes(getReportGroup(kind));

export const isTimeSeries = (kind: ReportKind): kind is "day" | "month" | "hour" =>
  kind === "day" || kind === "month" || kind === "hour";

/** The index of the column that the report's bars show, or -1. */
export function getMainColumnIndex({ columns }: ReportTable): number {
  return columns.findIndex(({ id }) => ["net", "amount", "due", "at-cost"].includes(id));
}

export const getMainValue = (report: ReportTable, row: ReportRow | undefined): number =>
  row?.values[getMainColumnIndex(report)] ?? 0;

/** The value of a full-length bar. */
export const getMaxMainValue = (report: ReportTable): number =>
  report.rows.reduce((max, row) => Math.max(max, getMainValue(report, row)), 0);
