// Accessibility checks, and the display variants that they run in.

import { expect, type Page } from "@playwright/test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { waitForIdle } from "./network";

const AXE_SOURCE = readFileSync(new URL(import.meta.resolve("axe-core/axe.min.js")), "utf8");

/** Runs every default axe rule, and describes each violation. */
async function findViolations(page: Page): Promise<string[]> {
  // Injected once for each document, because compiling axe costs more than a scan.
  const isAxeLoaded = await page.evaluate(() => "axe" in window);
  if (!isAxeLoaded) await page.evaluate(AXE_SOURCE);
  return page.evaluate(async () => {
    // `resultTypes` skips building selectors for the elements that pass.
    const { violations } = await window.axe.run({ resultTypes: ["violations"] });
    return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}\n${node.failureSummary}`));
  });
}

/** Fails on any axe violation. If ROSHID_SHOTS names a directory, also saves a screenshot there as `name`.png. */
export async function expectAccessible(page: Page, name?: string): Promise<void> {
  await waitForIdle(page);
  const screenshotDirectory = process.env.ROSHID_SHOTS;
  if (screenshotDirectory && name) await page.screenshot({ path: join(screenshotDirectory, `${name}.png`) });
  expect(await findViolations(page)).toEqual([]);
}

/** Switches an English page to Bengali, the dark theme and a narrow viewport. */
export async function switchToBengaliVariant(page: Page): Promise<void> {
  await page.setViewportSize({ width: 1024, height: 768 });
  await page.emulateMedia({ colorScheme: "dark" });
  await page.getByRole("button", { name: "বাংলা" }).click();
  await expect(page.locator("html")).toHaveAttribute("lang", "bn");
}

/** Checks the page in the default variant and then in Bengali, dark and narrow, and restores it. Works under a modal. */
export async function expectAccessibleInBothVariants(page: Page, name: string): Promise<void> {
  await expectAccessible(page, name);
  for (const [lang, colorScheme, width] of [
    ["bn", "dark", 1024],
    ["en", "light", 1366],
  ] as const) {
    await page.setViewportSize({ width, height: 768 });
    await page.emulateMedia({ colorScheme });
    await page.locator(`button[lang=${lang}]`).first().dispatchEvent("click");
    await expect(page.locator("html")).toHaveAttribute("lang", lang);
    if (lang === "bn") await expectAccessible(page, `${name}-bn`);
  }
}
