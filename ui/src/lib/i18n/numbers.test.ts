import { expect, test } from "vitest";
import { applyNumberStyle, formatDecimal, formatThousandths } from "./numbers";

const western = { bengali: false, lakh: false };

test("taka are grouped in lakhs and crores, in either set of digits", () => {
  const amount = formatDecimal(1_234_567_850, 2);
  expect(applyNumberStyle(amount, { bengali: false, lakh: true }, "৳")).toBe("৳1,23,45,678.50");
  expect(applyNumberStyle(amount, { bengali: true, lakh: true }, "৳")).toBe("৳১,২৩,৪৫,৬৭৮.৫০");
});

test.each([
  [0, 2, "$0.00"],
  [-5, 2, "−$0.05"],
  [99_999, 2, "$999.99"],
  [1_234_567, 0, "$1,234,567"],
  [-1_234_567, 3, "−$1,234.567"],
  [Number.MAX_SAFE_INTEGER, 2, "$90,071,992,547,409.91"],
])("%i minor units with %i decimals read %s", (minor, decimals, text) => {
  expect(applyNumberStyle(formatDecimal(minor, decimals), western, "$")).toBe(text);
});

test.each([
  [0, "0"],
  [370, "0.37"],
  [2000, "2"],
  [100_000, "100"],
  [-2505, "-2.505"],
])("%i thousandths read %s", (scaled, text) => {
  expect(formatThousandths(scaled)).toBe(text);
});
