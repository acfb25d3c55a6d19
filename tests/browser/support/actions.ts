// User actions that apply to any screen.
import type { Locator, Page } from "@playwright/test";
import { getButton } from "./locators";
import type { Till } from "./till";

export const clickButton = (scope: Page | Locator, name: string): Promise<void> => getButton(scope, name).click();

export async function pressKeys(page: Page, ...keys: string[]): Promise<void> {
  for (const key of keys) await page.keyboard.press(key);
}

/** Opens a `Select` and clicks the option whose label is `name`. */
export async function selectOption(select: Locator, name: string): Promise<void> {
  await select.click();
  await select.page().getByRole("option", { name, exact: true }).click();
}

/** Opens a screen by its label in the sidebar. */
export async function openScreen(page: Page, name: string): Promise<void> {
  await page.getByRole("navigation").getByRole("button", { name }).click();
}

/** Loads the till's UI and opens one tab of a screen. */
export async function openTillAtTab(page: Page, till: Till, screen: string, tab: string): Promise<void> {
  await till.open(page);
  await openScreen(page, screen);
  await page.getByRole("tab", { name: tab }).click();
}

/** Clicks `control` and returns the name of the file that it downloads. */
export async function clickAndGetFilename(control: Locator): Promise<string> {
  const [download] = await Promise.all([control.page().waitForEvent("download"), control.click()]);
  return download.suggestedFilename();
}
