// Observes every key in the capture phase. Keys propagate immediately, so typing has no added latency. When a sequence
// is recognized as a scan, its effects on inputs are reverted and its Enter is cancelled.
import { snapshotControl, type RestoreControl } from "@/lib/components";
import { continuesSequence, MAX_KEY_GAP_MS, recognizeScan, type KeyEvent } from "./recognition";

/** Keys that can occur within a scan and produce no character. */
const IGNORED_KEYS = new Set(["Shift", "CapsLock", "NumLock", "AltGraph", "Process", "Unidentified", "Dead"]);
/** Longer than any QR code that a shop scans. It bounds memory use. */
const MAX_SEQUENCE_LENGTH = 1000;

export function watchKeyboard(onScan: (code: string) => void): void {
  let sequence: KeyEvent[] = [];
  const restoreByControl = new Map<EventTarget, RestoreControl>();
  let lastScanAt = -Infinity;
  /** The last keydown produced a character, so the next beforeinput event is for the same one. */
  let isInputExpected = false;

  function resetSequence(): void {
    sequence = [];
    restoreByControl.clear();
  }

  // Event timestamps preserve the scanner's timing even when the main thread is busy.
  function resetSequenceAfterGap(timestamp: number): void {
    if (!continuesSequence(sequence, timestamp) || sequence.length > MAX_SEQUENCE_LENGTH) resetSequence();
  }

  function appendKey(keyEvent: KeyEvent): void {
    resetSequenceAfterGap(keyEvent.timestamp);
    sequence.push(keyEvent);
  }

  function trackControl(target: EventTarget | null): void {
    if (!target || restoreByControl.has(target)) return;
    const restore = snapshotControl(target);
    if (restore) restoreByControl.set(target, restore);
  }

  function handleEnter(event: KeyboardEvent): void {
    resetSequenceAfterGap(event.timeStamp);
    const code = recognizeScan(sequence);
    // Some scanners send Enter twice.
    const isRepeatedEnter = sequence.length === 0 && Math.abs(event.timeStamp - lastScanAt) <= MAX_KEY_GAP_MS;
    if (code !== undefined || isRepeatedEnter) {
      event.preventDefault();
      event.stopImmediatePropagation();
    }
    if (code !== undefined) {
      lastScanAt = event.timeStamp;
      for (const restore of restoreByControl.values()) restore();
      onScan(code);
    }
    resetSequence();
  }

  function handleKeydown(event: KeyboardEvent): void {
    const { key, code, shiftKey, timeStamp } = event;
    isInputExpected = key?.length === 1;
    if (IGNORED_KEYS.has(key)) return;
    if (key === "Enter") return handleEnter(event);
    lastScanAt = -Infinity;
    if (!isInputExpected || event.repeat || event.ctrlKey || event.altKey) return resetSequence();
    appendKey({ text: key, code, shifted: shiftKey, timestamp: timeStamp });
    trackControl(event.target);
  }

  // An input method such as Avro may insert a character with no keydown event.
  function handleBeforeInput({ data, target, timeStamp }: InputEvent): void {
    if (!isInputExpected && data?.length === 1)
      appendKey({ text: data, code: "", shifted: false, timestamp: timeStamp });
    isInputExpected = false;
    // A paste or a deletion is not part of a scan, and a later scan must not revert it.
    if (sequence.length > 0) trackControl(target);
  }

  window.addEventListener("keydown", handleKeydown, true);
  window.addEventListener("beforeinput", handleBeforeInput, true);
}
