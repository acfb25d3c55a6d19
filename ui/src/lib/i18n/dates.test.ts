import { expect, test } from "vitest";
import { parseDateInput } from "./dates";

test.each(["3/1/27", "03-01-2027", " 3.1.2027 ", "030127", "03012027", "০৩/০১/২০২৭"])(
  "%s is 3 January",
  (inputText) => {
    expect(parseDateInput(inputText)).toBe("2027-01-03");
  },
);

test.each(["", "3/1", "3/1/202", "31/4/2027", "29/2/2027", "1/13/2027", "0/1/2027", "soon"])(
  "'%s' is not a date",
  (inputText) => {
    expect(parseDateInput(inputText)).toBe("");
  },
);
