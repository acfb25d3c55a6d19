// Builds chart series from reports, with a zero for each day, month or hour that has no sales.
import type { ReportTable } from "@/lib/api";
import { addDays, getLanguage, getMonthStart, localizeDigits } from "@/lib/i18n";
import { getMainValue } from "./kinds";
import type { DateRange } from "./periods";

/** One year of days. More bars would be too thin, so a longer range shows only its end. */
const MAX_BARS = 366;
/** The minimum span of an hourly chart, so that one sale does not fill it. */
const FIRST_DEFAULT_HOUR = 9;
const LAST_DEFAULT_HOUR = 20;

export interface Bar {
  label: string;
  /** The axis label. */
  shortLabel: string;
  value: number;
  /** The value for the comparison period. */
  comparison?: number;
}

export function buildDateSeries(
  report: ReportTable,
  step: "day" | "month",
  { from, to }: DateRange,
  today: string,
): Bar[] {
  const getBucketStart = (date: string): string => (step === "day" ? date : getMonthStart(date));
  const rows = new Map(report.rows.map((row) => [getBucketStart(row.receipts?.from ?? today), row]));
  const dates = [...rows.keys()];
  const firstDate = getBucketStart(from || (dates[0] ?? today));
  // The chart stops at today, unless a till with a wrong clock has sold in the future.
  const latestDate = [today, ...dates.slice(-1)].reduce((left, right) => (left > right ? left : right));
  const createFormatter = (options: Intl.DateTimeFormatOptions): Intl.DateTimeFormat =>
    new Intl.DateTimeFormat(getLanguage() === "bn" ? "bn-BD" : "en-GB", {
      month: "short",
      timeZone: "UTC",
      ...options,
    });
  const shortFormat = createFormatter(step === "day" ? { day: "numeric" } : {});
  const longFormat = createFormatter(step === "day" ? { weekday: "short", day: "numeric" } : { year: "numeric" });

  const bars: Bar[] = [];
  let date = getBucketStart(to && to < latestDate ? to : latestDate);
  while (date >= firstDate && bars.length < MAX_BARS) {
    const timestamp = Date.parse(date);
    bars.push({
      label: longFormat.format(timestamp),
      shortLabel: shortFormat.format(timestamp),
      value: getMainValue(report, rows.get(date)),
    });
    date = getBucketStart(addDays(date, -1));
  }
  return bars.reverse();
}

export function buildHourSeries(report: ReportTable, comparison?: ReportTable): Bar[] {
  const bars = Array.from({ length: 24 }, (_, hour): Bar => {
    const label = localizeDigits(`${String(hour).padStart(2, "0")}:00`);
    const getHourValue = (source: ReportTable): number =>
      getMainValue(
        source,
        source.rows.find((row) => row.label === label),
      );
    return {
      label,
      shortLabel: label,
      value: getHourValue(report),
      comparison: comparison && getHourValue(comparison),
    };
  });
  const activeHours = bars.flatMap((bar, hour) => (bar.value || bar.comparison ? hour : []));
  return bars.slice(Math.min(FIRST_DEFAULT_HOUR, ...activeHours), Math.max(LAST_DEFAULT_HOUR, ...activeHours) + 1);
}
