// Snapshots of form controls, with which the scanner handler reverts the effect of a scan's keys.
import type { Attachment } from "svelte/attachments";

/** Restores a control to its state at the time of the snapshot. */
export type RestoreControl = () => void;

const customControls = new WeakMap<EventTarget, () => RestoreControl>();

/** Registers an element that reacts to character keys and is not a native text control. */
export function attachSnapshotSource(takeSnapshot: () => RestoreControl): Attachment {
  return (element) => {
    customControls.set(element, takeSnapshot);
  };
}

function snapshotTextControl(control: HTMLInputElement | HTMLTextAreaElement): RestoreControl {
  const { value, selectionStart, selectionEnd } = control;
  return () => {
    if (control.value !== value) {
      control.value = value;
      control.dispatchEvent(new Event("input", { bubbles: true }));
    }
    if (selectionStart !== null && selectionEnd !== null) control.setSelectionRange(selectionStart, selectionEnd);
  };
}

/** Returns `undefined` if `target` is not a control. */
export function snapshotControl(target: EventTarget): RestoreControl | undefined {
  if (target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement) return snapshotTextControl(target);
  return customControls.get(target)?.();
}
