// Formats timestamps and elapsed times.
import type { Language } from "@/lib/api";

export const LOCALES = { en: "en-GB", bn: "bn-BD-u-nu-beng" };
const FORMATS = {
  date: { day: "numeric", month: "short", year: "numeric" },
  month: { month: "long", year: "numeric" },
  weekday: { weekday: "short" },
  time: { hour: "numeric", minute: "2-digit", hour12: true },
} satisfies Record<string, Intl.DateTimeFormatOptions>;

/** Cached, because constructing a formatter costs far more than using one. */
const formatters = new Map<string, Intl.DateTimeFormat>();

export function formatTimestamp(
  epochMs: number,
  format: keyof typeof FORMATS,
  language: Language,
  timeZone?: string,
): string {
  const key = `${format} ${language} ${timeZone}`;
  let formatter = formatters.get(key);
  if (!formatter) {
    // Bengali names the part of the day (সকাল, বিকাল) where English says am or pm.
    const dayPeriod = format === "time" && language === "bn" ? "short" : undefined;
    formatter = new Intl.DateTimeFormat(LOCALES[language], { ...FORMATS[format], dayPeriod, timeZone });
    formatters.set(key, formatter);
  }
  if (format !== "time" || language === "en") return formatter.format(epochMs);
  // Bengali puts the day period first (রাত ১১:৫০), and web views differ in where they put it.
  const parts = Object.fromEntries(formatter.formatToParts(epochMs).map(({ type, value }) => [type, value]));
  return `${parts.dayPeriod?.replace("রাত্রি", "রাত")} ${parts.hour}:${parts.minute}`;
}

const UNITS = [
  ["day", 86_400_000],
  ["hour", 3_600_000],
  ["minute", 60_000],
] as const;

export function formatElapsedTime(elapsedMs: number, language: Language): string {
  const formatter = new Intl.RelativeTimeFormat(LOCALES[language], { numeric: "auto" });
  const unit = UNITS.find(([, unitMs]) => elapsedMs >= unitMs);
  return unit ? formatter.format(-Math.floor(elapsedMs / unit[1]), unit[0]) : formatter.format(0, "second");
}
