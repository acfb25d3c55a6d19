// Simulates a barcode scanner and a typist. Each key has an explicit timestamp, so that CPU load cannot alter the
// timing.
import type { CDPSession, Page } from "@playwright/test";
import { setTimeout } from "node:timers/promises";

const SCANNER_INTERVAL_MS = 8;
const TYPIST_INTERVAL_MS = 90;
/** The gap between an Enter and the next key. */
const GAP_AFTER_ENTER_MS = 100;
/** The time for a hand to move from the keyboard to the scanner. */
const GAP_AFTER_TYPING_MS = 400;

/** The characters that each layout produces for the keys 0 to 9, and whether it reports `KeyboardEvent.code`. */
const LAYOUTS = {
  us: { digits: "0123456789", reportsCode: true },
  bengali: { digits: "০১২৩৪৫৬৭৮৯", reportsCode: true },
  avro: { digits: "০১২৩৪৫৬৭৮৯", reportsCode: false },
  belgian: { digits: "à&é\"'(§è!ç", reportsCode: true },
};

export type Layout = keyof typeof LAYOUTS;

const keyboards = new WeakMap<Page, { session: CDPSession; clock: number }>();

function buildKeyEvent(
  character: string,
  layout: Layout,
): { key: string; text: string; code?: string; modifiers?: number } {
  if (character === "\n") return { key: "Enter", text: "\r", code: "Enter" };
  if (!/\d/.test(character)) return { key: character, text: character };
  const key = LAYOUTS[layout].digits.charAt(Number(character));
  return { key, text: key, code: LAYOUTS[layout].reportsCode ? `Digit${character}` : undefined };
}

/** Returns the earliest timestamp for the next key. */
async function sendKeys(page: Page, text: string, intervalMs: number, layout: Layout): Promise<number> {
  const keyboard = keyboards.get(page) ?? { session: await page.context().newCDPSession(page), clock: 0 };
  keyboards.set(page, keyboard);
  keyboard.clock = Math.max(keyboard.clock, Date.now());
  const dispatches = [...text].flatMap((character) => {
    const timestamp = (keyboard.clock += intervalMs) / 1000;
    const event = {
      ...buildKeyEvent(character, layout),
      timestamp,
      windowsVirtualKeyCode: character === "\n" ? 13 : undefined,
    };
    return (["keyDown", "keyUp"] as const).map((type) =>
      keyboard.session.send("Input.dispatchKeyEvent", { ...event, type }),
    );
  });
  keyboard.clock += text.endsWith("\n") ? GAP_AFTER_ENTER_MS : GAP_AFTER_TYPING_MS;
  await Promise.all(dispatches);
  return keyboard.clock;
}

export async function scanCode(page: Page, code: string, layout: Layout = "us"): Promise<void> {
  const nextKeyAt = await sendKeys(page, `${code}\n`, SCANNER_INTERVAL_MS, layout);
  // An earlier Enter would be treated as the duplicate that some scanners send.
  await setTimeout(Math.max(0, nextKeyAt - Date.now()));
}

/** Types `text` at a fast typist's interval, without waiting for the page. `\n` is Enter. */
export async function typeText(page: Page, text: string, intervalMs = TYPIST_INTERVAL_MS): Promise<void> {
  await sendKeys(page, text, intervalMs, "us");
}
