// Translates message keys and errors with the current language's bundle.
import { FluentNumber, type FluentVariable } from "@fluent/bundle";
import type { CoreError, ErrorCode } from "@/lib/api";
import { formatCount, localizeDigits } from "./format.svelte";
import { getBundle, getLanguage } from "./language.svelte";

/** A Fluent number that selects plural forms and is formatted by `formatCount`. */
class ShopNumber extends FluentNumber {
  override toString(): string {
    return formatCount(this.value);
  }
}

/** Translates `key`. Pass counts as numbers, and amounts or times already formatted. */
export function t(key: string, variables: Record<string, string | number> = {}): string {
  const pattern = getBundle().getMessage(key)?.value;
  if (!pattern) {
    console.error(`message key "${key}" not found for language ${getLanguage()}`);
    return key;
  }
  const values: Record<string, FluentVariable> = {};
  for (const [name, value] of Object.entries(variables)) {
    values[name] = typeof value === "number" ? new ShopNumber(value) : value;
  }
  const errors: Error[] = [];
  const text = getBundle().formatPattern(pattern, values, errors);
  for (const error of errors) console.error(`failed to format message "${key}": ${error.message}`);
  return text;
}

/** For keys built from codes that a newer server may have added to. */
export function hasMessage(key: string): boolean {
  return getBundle().hasMessage(key);
}

/** Errors whose subject is a limit or a row number, and is localized. Other subjects quote the user's input. */
const NUMERIC_SUBJECT_CODES: ErrorCode[] = ["TEXT_TOO_LONG", "TOO_MANY", "THROTTLED", "BAD_FILE", "FILE_TOO_LARGE"];

/** Formats an error's code and technical detail, for `TechnicalDetails`. */
export const formatErrorDetails = ({ code, detail }: { code: string; detail: string }): string => `${code}: ${detail}`;

/** Formats an error as one localized sentence. */
export function formatError({ code, subject }: CoreError): string {
  const subjectText = NUMERIC_SUBJECT_CODES.includes(code) ? localizeDigits(subject ?? "") : (subject ?? "");
  const variables = { subject: subjectText, named: subject ? "yes" : "no" };
  return t(hasMessage(`error-${code}`) ? `error-${code}` : "error-STORAGE", variables);
}
