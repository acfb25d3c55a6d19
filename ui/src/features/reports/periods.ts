// Date ranges and their presets.
import type { Period } from "@/lib/api";
import { addDays, getMonthStart } from "@/lib/i18n";

/** Both bounds are inclusive, and a blank one is unbounded. */
export interface DateRange {
  from: string;
  to: string;
}

export const RANGE_PRESETS = {
  today: (today) => ({ from: today, to: today }),
  yesterday: (today) => ({ from: addDays(today, -1), to: addDays(today, -1) }),
  "7-days": (today) => ({ from: addDays(today, -6), to: today }),
  "30-days": (today) => ({ from: addDays(today, -29), to: today }),
  "this-month": (today) => ({ from: getMonthStart(today), to: today }),
  "last-month": (today) => ({ from: getMonthStart(today, -1), to: addDays(getMonthStart(today), -1) }),
  "12-months": (today) => ({ from: getMonthStart(today, -11), to: today }),
  "this-year": (today) => ({ from: `${today.slice(0, 4)}-01-01`, to: today }),
  all: () => ({ from: "", to: "" }),
} satisfies Record<string, (today: string) => DateRange>;

export type RangePreset = keyof typeof RANGE_PRESETS;

/** A preset is relative to `today`. An explicit range is returned unchanged. */
export const resolveRange = (range: RangePreset | DateRange, today: string): DateRange =>
  typeof range === "string" ? RANGE_PRESETS[range](today) : range;

export const toPeriod = ({ from, to }: DateRange): Period => ({ from: from || null, to: to || null });
