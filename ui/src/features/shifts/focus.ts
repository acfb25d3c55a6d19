// Initial focus for each stage of a shift.
import type { Attachment } from "svelte/attachments";

/** Leaves focus on the tab list during arrow-key navigation. */
export const focusUnlessOnTabs: Attachment<HTMLElement> = (element) => {
  if (!document.activeElement?.matches("[role=tab]")) element.focus();
};
