// Distinguishes scanner input from typing, and decodes it under any keyboard layout.
import { toLatinDigits } from "@/lib/i18n";

/** A longer gap ends a key sequence. It allows for a wireless scanner's jitter. */
export const MAX_KEY_GAP_MS = 60;
/** The longest stall within a scan, caused by CPU load or a radio retransmission. */
const MAX_STALL_MS = 300;
/** Scanners take 2 to 30 ms a key. The quickest typists take over twice this. */
const MAX_SCANNER_INTERVAL_MS = 35;
/** Key rollover can match a scanner's speed for a few keys. A shorter code still works as typed input at checkout. */
const MIN_CODE_LENGTH = 5;
/** A fast sequence of this length is a scan whatever its content, such as a QR code's URL. */
const UNAMBIGUOUS_CODE_LENGTH = 16;

export interface KeyEvent {
  /** The character that the keyboard layout produced. */
  text: string;
  /** `KeyboardEvent.code`, or "" if an input method inserted the character. */
  code: string;
  shifted: boolean;
  timestamp: number;
}

/** The unshifted and shifted characters of a US keyboard's punctuation keys. */
const US_PUNCTUATION: Record<string, string> = { Minus: "-_", Equal: "=+", Period: ".>", Comma: ",<", Slash: "/?" };

function toUsCharacter({ text, code, shifted }: KeyEvent): string {
  if (/^Digit\d$/.test(code) && !shifted) return code.slice(-1);
  if (/^Key[A-Z]$/.test(code)) return shifted ? code.slice(-1) : code.slice(-1).toLowerCase();
  return US_PUNCTUATION[code]?.[Number(shifted)] ?? text;
}

/** A scanner emulates a US keyboard unless configured for the active layout, in which case it produces digits. */
function decodeSequence(sequence: readonly KeyEvent[]): string {
  const layoutText = sequence.map(({ text }) => text).join("");
  const decodedText = /\d/.test(layoutText) ? layoutText : sequence.map(toUsCharacter).join("");
  return toLatinDigits(decodedText);
}

/** True if most intervals are at most `MAX_SCANNER_INTERVAL_MS`. */
function hasScannerTiming(sequence: readonly KeyEvent[]): boolean {
  const gaps = sequence.slice(1).map(({ timestamp }, index) => timestamp - (sequence[index]?.timestamp ?? timestamp));
  return gaps.filter((gap) => gap <= MAX_SCANNER_INTERVAL_MS).length * 2 > gaps.length;
}

/** True if a key at `timestamp` belongs to `sequence`. */
export function continuesSequence(sequence: readonly KeyEvent[], timestamp: number): boolean {
  const gap = timestamp - (sequence.at(-1)?.timestamp ?? timestamp);
  // A stall is most likely after the first digit, which wakes the window. Nobody types and then scans that quickly.
  const mayBeScan = sequence.length === 1 ? /^\d$/.test(decodeSequence(sequence)) : hasScannerTiming(sequence);
  return gap <= MAX_KEY_GAP_MS || (gap <= MAX_STALL_MS && mayBeScan);
}

/** Returns the code of a sequence that ended with Enter, or `undefined` if it may have been typed. */
export function recognizeScan(sequence: readonly KeyEvent[]): string | undefined {
  if (sequence.length < MIN_CODE_LENGTH || !hasScannerTiming(sequence)) return;
  const code = decodeSequence(sequence);
  if (!/^[!-~]+$/.test(code)) return;
  // Words, `dal=50` and `+1000` are typical typed input.
  const resemblesTyping = /^\+|=|^\D*[a-z]\D*$/.test(code);
  return resemblesTyping && code.length < UNAMBIGUOUS_CODE_LENGTH ? undefined : code;
}
