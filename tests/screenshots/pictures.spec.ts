// The pictures in docs/images, each taken in a new demo shop.
import type { Page } from "@playwright/test";
import { resolve } from "node:path";
import {
  clickButton,
  expect,
  getButton,
  getCartLines,
  getPaymentOutcome,
  openCheckout,
  openScreen,
  switchToBengaliVariant,
  test,
  typeText,
  type Till,
} from "../browser/support";

const BASKET = ["5*miniket", "soybean", "2*onion", "dal=50", "2*milk", "bath soap"];

async function openDemo(page: Page, till: Till, language: "en" | "bn"): Promise<void> {
  await till.runCommand("start_demo", { language });
  await till.runCommand("open_shift", { uuid: crypto.randomUUID(), float: "2000" });
  await openCheckout(page, till);
  if (language === "bn") await switchToBengaliVariant(page);
}

async function fillCart(page: Page): Promise<void> {
  for (const [index, entry] of BASKET.entries()) {
    await typeText(page, `${entry}\n`);
    await expect(getCartLines(page)).toHaveCount(index + 1);
  }
}

async function saveScreenshot(page: Page, name: string): Promise<void> {
  await page.mouse.move(0, 0);
  await page.screenshot({ path: resolve(import.meta.dirname, `../../docs/images/${name}.png`) });
}

test("selling and paying", async ({ page, till }) => {
  await openDemo(page, till, "en");
  await fillCart(page);
  await expect(page.getByText("All synced")).toBeVisible();
  await saveScreenshot(page, "sell");
  await typeText(page, "+500");
  await page.keyboard.press("F2");
  await page.getByRole("option", { name: "Rahim Uddin" }).click();
  await expect(getPaymentOutcome(page)).toContainText("New due");
  await saveScreenshot(page, "pay");
});

test("selling in Bengali", async ({ page, till }) => {
  await openDemo(page, till, "bn");
  await fillCart(page);
  await expect(page.getByText("সব সিঙ্ক হয়েছে")).toBeVisible();
  await saveScreenshot(page, "sell-bn");
});

test("reports, and a sale that failed", async ({ page, till }) => {
  await openDemo(page, till, "en");
  await openScreen(page, "Reports");
  await page.getByRole("tab", { name: "Sales" }).click();
  await expect(page.locator("[data-bar]")).toHaveCount(30);
  await saveScreenshot(page, "reports");
  await openScreen(page, "Sync");
  await page.getByRole("switch", { name: "Refuse oversells" }).click();
  await expect(page.getByRole("switch", { name: "Refuse oversells" })).toBeChecked();
  await clickButton(page, "Sell more than the stock");
  await page.getByRole("tab", { name: "Failed" }).click();
  await expect(getButton(page, "Fix")).toBeVisible();
  await expect(page.getByText("Thank you")).toBeVisible();
  await saveScreenshot(page, "sync");
});
