// Formats amounts, quantities and times with the shop's settings and the current language.
import { getLanguage } from "./language.svelte";
import { applyNumberStyle, convertDigits, formatDecimal, formatThousandths, type NumberStyle } from "./numbers";
import { formatElapsedTime, formatTimestamp } from "./times";

interface FormatSettings {
  currency: { symbol: string; decimals: number; lakh: boolean };
  timeZone: string | undefined;
}

let formatSettings = $state.raw<FormatSettings>({
  currency: { symbol: "", decimals: 2, lakh: false },
  timeZone: undefined,
});

export function setFormatSettings(settings: FormatSettings): void {
  if (JSON.stringify(settings) !== JSON.stringify(formatSettings)) formatSettings = settings;
}

const getNumberStyle = (): NumberStyle => ({ bengali: getLanguage() === "bn", lakh: formatSettings.currency.lakh });

export const getCurrencySymbol = (): string => formatSettings.currency.symbol;

/** Converts digits to the current language's. Not for codes that users retype, such as barcodes. */
export const localizeDigits = (text: string | number): string => convertDigits(String(text), getLanguage() === "bn");

/** Minor units as ৳1,250.00. */
export const formatMoney = (minor: number): string => formatMoneyIn(minor, formatSettings.currency);

/** Like `formatMoney`, in another shop's currency. */
export const formatMoneyIn = (minor: number, { symbol, decimals, lakh }: FormatSettings["currency"]): string =>
  applyNumberStyle(formatDecimal(minor, decimals), { ...getNumberStyle(), lakh }, symbol);

/** Formats a note or coin without zero decimals, as ৳500. */
export const formatDenomination = (minor: number): string => formatMoney(minor).replace(/\.[0০]+$/, "");

/** Formats a change with `formatValue`, and prefixes a positive one with "+". */
export const formatSigned = (change: number, formatValue: (value: number) => string): string =>
  (change > 0 ? "+" : "") + formatValue(change);

/** Joins the non-empty parts with a middle dot. */
export const joinDetails = (parts: (string | false | null | undefined)[]): string => parts.filter(Boolean).join(" · ");

/** Minor units as 1,250.00, for columns whose heading has the symbol. */
export const formatAmount = (minor: number): string =>
  applyNumberStyle(formatDecimal(minor, formatSettings.currency.decimals), getNumberStyle());

/** Thousandths as 2.75. */
export const formatQuantity = (scaled: number): string => applyNumberStyle(formatThousandths(scaled), getNumberStyle());

/** Thousandths of a percent as 7.5%. */
export const formatRate = (scaled: number): string => `${formatQuantity(scaled)}%`;

export const formatCount = (value: number): string => applyNumberStyle(String(value), getNumberStyle());

/** Minor units as 1250.00, for an input's value. */
export const formatAmountInput = (minor: number): string =>
  localizeDigits(formatDecimal(minor, formatSettings.currency.decimals));

/** A quantity or a rate as 1250.5, for an input's value. */
export const formatQuantityInput = (scaled: number): string => localizeDigits(formatThousandths(scaled));

export const formatTime = (epochMs: number): string =>
  formatTimestamp(epochMs, "time", getLanguage(), formatSettings.timeZone);
export const formatDate = (epochMs: number): string =>
  formatTimestamp(epochMs, "date", getLanguage(), formatSettings.timeZone);
export const formatDateTime = (epochMs: number): string => `${formatDate(epochMs)}, ${formatTime(epochMs)}`;

/** Formats a YYYY-MM-DD business date, which has no time zone. */
export const formatBusinessDate = (isoDate: string, format: "date" | "month" | "weekday" = "date"): string =>
  formatTimestamp(Date.parse(isoDate), format, getLanguage(), "UTC");

/** A business date as 03/01/2027, for an input's value. */
export const formatDateInput = (isoDate: string): string => localizeDigits(isoDate.split("-").reverse().join("/"));

/** An hour from 0 to 23, as "9 pm". */
export const formatHour = (hour: number): string =>
  formatTimestamp(hour * 3_600_000, "time", getLanguage(), "UTC").replace(localizeDigits(":00"), "");

/** The core's time minus the system time, which may be wrong. */
let clockOffset = $state(0);

export function setClockOffset(offsetMs: number): void {
  clockOffset = offsetMs;
}

export const getCurrentTime = (): number => Date.now() + clockOffset;

/** "5 minutes ago". */
export const formatTimeAgo = (epochMs: number): string => formatElapsedTime(getCurrentTime() - epochMs, getLanguage());
