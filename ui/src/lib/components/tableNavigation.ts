// Spreadsheet-style keyboard navigation for `DataTable`.
import type { Attachment } from "svelte/attachments";

const CONTROL_SELECTOR = ":is(input, button):enabled:not([tabindex='-1'])";

/** Returns the control in the same column of the previous or next row. */
function findAdjacentControl(control: HTMLElement, isUpward: boolean): HTMLElement | null | undefined {
  const cell = control.closest("td");
  const row = isUpward ? cell?.parentElement?.previousElementSibling : cell?.parentElement?.nextElementSibling;
  return cell && row?.children[cell.cellIndex]?.querySelector<HTMLElement>(CONTROL_SELECTOR);
}

/** Returns the next control outside the table body, if `control` is at that end of its row. */
function findControlOutsideTable(
  container: HTMLElement,
  control: HTMLElement,
  isBackward: boolean,
): HTMLElement | undefined {
  const row = control.closest("tr");
  const controls = [...container.querySelectorAll<HTMLElement>(CONTROL_SELECTOR)].filter(
    (candidate) => row?.contains(candidate) || !candidate.closest("tbody"),
  );
  const next = controls[controls.indexOf(control) + (isBackward ? -1 : 1)];
  return next && !row?.contains(next) ? next : undefined;
}

/** ArrowUp and ArrowDown change rows, starting from the search box. Tab leaves the table at the end of a row. */
export const attachRowNavigation: Attachment<HTMLElement> = (container) => {
  function findFocusTarget({ key, shiftKey, target }: KeyboardEvent): HTMLElement | null | undefined {
    if (!(target instanceof HTMLElement) || target.matches("[aria-expanded=true]")) return undefined;
    // A dialog opened from the toolbar is a descendant of `container`, but handles its own keys.
    if (target.closest("dialog") !== container.closest("dialog")) return undefined;
    if (!target.closest("tbody")) {
      const entersTable = key === "ArrowDown" && target.matches("input[type=text]");
      return entersTable ? container.querySelector<HTMLElement>("tbody input:not([type=checkbox])") : undefined;
    }
    if (key === "Tab") return findControlOutsideTable(container, target, shiftKey);
    return key === "ArrowUp" || key === "ArrowDown" ? findAdjacentControl(target, key === "ArrowUp") : undefined;
  }

  function handleKeydown(event: KeyboardEvent): void {
    const next = findFocusTarget(event);
    if (!next) return;
    event.preventDefault();
    next.focus();
  }

  container.addEventListener("keydown", handleKeydown);
  return () => container.removeEventListener("keydown", handleKeydown);
};
