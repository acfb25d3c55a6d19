// Formats the core's scaled integers by string manipulation, with no arithmetic.

export interface NumberStyle {
  bengali: boolean;
  /** Groups as 1,23,45,678 rather than 12,345,678. */
  lakh: boolean;
}

const BENGALI_ZERO = 0x09e6;

export function convertDigits(text: string, bengali: boolean): string {
  return bengali ? text.replace(/\d/g, (digit) => String.fromCharCode(BENGALI_ZERO + Number(digit))) : text;
}

export const toLatinDigits = (text: string): string =>
  text.replace(/[০-৯]/g, (digit) => String(digit.charCodeAt(0) - BENGALI_ZERO));

/** Parses a non-negative integer in Latin or Bengali digits. Returns `undefined` for any other text. */
export function parseWholeNumber(text: string): number | undefined {
  const digitText = toLatinDigits(text.trim());
  return /^\d{1,9}$/.test(digitText) ? Number(digitText) : undefined;
}

/** `scaled` with its last `decimals` digits after the point, ungrouped. */
export function formatDecimal(scaled: number, decimals: number): string {
  const digits = String(Math.abs(scaled)).padStart(decimals + 1, "0");
  const pointIndex = digits.length - decimals;
  const sign = scaled < 0 ? "-" : "";
  const fraction = decimals > 0 ? `.${digits.slice(pointIndex)}` : "";
  return sign + digits.slice(0, pointIndex) + fraction;
}

/** Thousandths with no trailing zeros: 2500 is 2.5 and 2000 is 2. */
export function formatThousandths(scaled: number): string {
  return formatDecimal(scaled, 3).replace(/\.?0{1,3}$/, "");
}

/** Adds grouping, localized digits, a Unicode minus sign, and `symbol` after the sign. */
export function applyNumberStyle(decimalText: string, style: NumberStyle, symbol = ""): string {
  const negative = decimalText.startsWith("-");
  const groupBoundary = style.lakh ? /\B(?=(\d\d)*\d{3}$)/g : /\B(?=(\d{3})+$)/g;
  const grouped = decimalText
    .slice(negative ? 1 : 0)
    .replace(/^\d+/, (integerPart) => integerPart.replace(groupBoundary, ","));
  return (negative ? "−" : "") + symbol + convertDigits(grouped, style.bengali);
}
