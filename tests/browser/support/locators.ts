// Locators by exact accessible name.
import type { Locator, Page } from "@playwright/test";

export const getButton = (scope: Page | Locator, name: string): Locator =>
  scope.getByRole("button", { name, exact: true });
export const getField = (scope: Page | Locator, label: string): Locator => scope.getByLabel(label, { exact: true });
export const getTableRows = (scope: Page | Locator): Locator => scope.locator("tbody tr");
