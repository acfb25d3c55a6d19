import { expect, test } from "vitest";
import { getValueTicks } from "./axisTicks";
import { RANGE_PRESETS } from "./periods";

test("range presets cross month and year boundaries", () => {
  expect(RANGE_PRESETS["last-month"]("2028-03-31")).toEqual({ from: "2028-02-01", to: "2028-02-29" });
  expect(RANGE_PRESETS["7-days"]("2027-01-02")).toEqual({ from: "2026-12-27", to: "2027-01-02" });
  expect(RANGE_PRESETS["12-months"]("2027-01-31")).toEqual({ from: "2026-02-01", to: "2027-01-31" });
});

test("value ticks are round and span negative values, and an empty chart still has an axis", () => {
  expect(getValueTicks([1_234_500, 40_000], 100)).toEqual([0, 500_000, 1_000_000, 1_500_000]);
  expect(getValueTicks([-3000, 5000], 100)).toEqual([-4000, -2000, 0, 2000, 4000, 6000]);
  expect(getValueTicks([0, 0], 100)).toEqual([0, 100]);
});
