import { expect, test } from "vitest";
import { continuesSequence, recognizeScan, type KeyEvent } from "./recognition";

/** Keys `intervalMs` apart. `keyCodes` has each key's code, with a leading + for Shift. */
const createSequence = (text: string, intervalMs: number, keyCodes = ""): KeyEvent[] =>
  [...text].map((character, index) => {
    const keyCode = keyCodes.split(" ")[index] ?? "";
    return {
      text: character,
      code: keyCode.replace("+", ""),
      shifted: keyCode.startsWith("+"),
      timestamp: index * intervalMs,
    };
  });

test.each([
  ["a receipt's code under AZERTY", "Q&)àà'", "+KeyA Digit1 Minus Digit0 Digit0 Digit4", "A1-004"],
  ["a scanner that is set up for AZERTY", "A1-004", "+KeyQ +Digit1 Digit6 +Digit0 +Digit0 +Digit4", "A1-004"],
  ["a Bengali layout's letters", "৮৫১২৩অ", "Digit8 Digit5 Digit1 Digit2 Digit3 +KeyA", "85123A"],
  ["Bengali digits with no keys", "৮৯৪১১", "", "89411"],
])("%s is read as printed", (_, text, keyCodes, code) => {
  expect(recognizeScan(createSequence(text, 8, keyCodes))).toBe(code);
});

test.each(["dal=50", "+1000", "miniket", "1234", "red pen 2", "মিনিকেট"])("%s is typed input at any speed", (text) => {
  expect(recognizeScan(createSequence(text, 5))).toBeUndefined();
});

test("digits at a fast typist's interval are typed input", () => {
  expect(recognizeScan(createSequence("01711223344", 50))).toBeUndefined();
});

test("a scan continues after a stall that ends a typed sequence", () => {
  expect(continuesSequence(createSequence("89", 8), 200)).toBe(true);
  expect(continuesSequence(createSequence("8", 8), 200)).toBe(true);
  expect(continuesSequence(createSequence("d", 8), 200)).toBe(false);
  expect(continuesSequence(createSequence("89", 50), 200)).toBe(false);
  expect(continuesSequence(createSequence("89", 8), 1000)).toBe(false);
});
