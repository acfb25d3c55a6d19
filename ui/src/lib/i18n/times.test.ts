import { expect, test } from "vitest";
import { formatTimestamp } from "./times";

const TIMESTAMP = Date.parse("2027-03-02T01:30:00Z");

test("a timestamp is formatted in the shop's time zone, not the computer's", () => {
  expect(formatTimestamp(TIMESTAMP, "date", "en", "America/Chicago")).toBe("1 Mar 2027");
  expect(formatTimestamp(TIMESTAMP, "date", "en", "Asia/Dhaka")).toBe("2 Mar 2027");
});

test("Bengali puts the part of the day before the time", () => {
  expect(formatTimestamp(TIMESTAMP, "time", "bn", "Asia/Dhaka")).toMatch(/^সকাল\S* ৭:৩০$/);
});
