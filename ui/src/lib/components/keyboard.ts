// Keyboard behaviour that components and screens share.
import type { Attachment } from "svelte/attachments";

/** A screen's shortcuts are disabled while this is true. */
export function isDialogOpen(): boolean {
  return document.querySelector("dialog[open]") !== null;
}

/** Focuses an element when it appears: `{@attach autofocus}`. */
export const autofocus: Attachment<HTMLElement> = (element) => element.focus();

/** Moves focus between the elements that match `selector`, and clicks each if `shouldClick` is set. */
export function createArrowNavigation(
  selector: string,
  previousKey: string,
  nextKey: string,
  shouldClick = true,
): Attachment<HTMLElement> {
  return (container) => {
    function handleKeydown(event: KeyboardEvent): void {
      if (event.key !== previousKey && event.key !== nextKey) return;
      const elements = [...container.querySelectorAll<HTMLElement>(selector)];
      const currentIndex = elements.findIndex((element) => element === event.target);
      if (currentIndex < 0) return;
      event.preventDefault();
      const next = elements[currentIndex + (event.key === nextKey ? 1 : -1)];
      next?.focus();
      if (shouldClick) next?.click();
    }
    container.addEventListener("keydown", handleKeydown);
    return () => container.removeEventListener("keydown", handleKeydown);
  };
}

/** Returns `activeIndex` moved by ArrowUp or ArrowDown within `itemCount`. Other keys leave it unchanged. */
export function moveActiveIndex(event: KeyboardEvent, activeIndex: number, itemCount: number): number {
  if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return activeIndex;
  event.preventDefault();
  return Math.max(0, Math.min(itemCount - 1, activeIndex + (event.key === "ArrowDown" ? 1 : -1)));
}
