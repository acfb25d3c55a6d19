// Business dates, stored as YYYY-MM-DD and entered day first.
import { parseDate, startOfMonth } from "@internationalized/date";
import { toLatinDigits } from "./numbers";

/** Matches 3/1/27 and 03-01-2027, or 030127 and 03012027 from a keypad with no slash. */
const INPUT_PATTERNS = [/^(\d\d?)[/.\- ](\d\d?)[/.\- ](\d\d|[12]\d{3})$/, /^(\d\d)(\d\d)(\d\d|[12]\d{3})$/];

export const addDays = (date: string, days: number): string => parseDate(date).add({ days }).toString();

/** Returns the first day of the month that is `months` after the month of `date`. */
export function getMonthStart(date: string, months = 0): string {
  return startOfMonth(parseDate(date)).add({ months }).toString();
}

/** Parses day-first input to YYYY-MM-DD. Returns "" if it is invalid. */
export function parseDateInput(inputText: string): string {
  const text = toLatinDigits(inputText.trim());
  const [, day, month, year] = INPUT_PATTERNS.map((pattern) => pattern.exec(text)).find(Boolean) ?? [];
  if (!day || !month || !year) return "";
  try {
    return parseDate(`${year.padStart(4, "20")}-${month.padStart(2, "0")}-${day.padStart(2, "0")}`).toString();
  } catch {
    // The month or the day is out of range.
    return "";
  }
}
