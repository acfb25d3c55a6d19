// The keyboard, pointer and scanner behaviour of the select, the calendar and the tabs.
import type { Page } from "@playwright/test";
import {
  BARCODES,
  clickButton,
  expect,
  expectAccessible,
  expectAccessibleInBothVariants,
  getButton,
  getField,
  openTillAtTab,
  pressKeys,
  scanCode,
  test,
  type CatalogFixture,
} from "./support";

async function openProductEditor(page: Page, catalog: CatalogFixture) {
  await catalog.open("Products");
  await clickButton(page, "Edit Soybean oil");
  return page.getByRole("dialog");
}

test("a select opens above a dialog, and takes as few keys as a native one", async ({ page, catalog }) => {
  const editor = await openProductEditor(page, catalog);
  const tax = editor.getByRole("combobox", { name: "Tax", exact: true });
  await tax.press("End");
  await expect(tax).toHaveText("Other");
  await pressKeys(page, "ArrowUp", "ArrowUp", "ArrowUp", "ArrowDown");
  await expect(tax).toHaveText("Exempt");
  await expect(page.getByRole("listbox")).toBeHidden();

  await pressKeys(page, "Space");
  for (const option of await page.getByRole("option").all()) await expect(option).toBeInViewport({ ratio: 1 });
  await expect(page.getByRole("listbox").locator("..")).not.toHaveAttribute("style", /--/);
  await expectAccessibleInBothVariants(page, "select-open");
  await pressKeys(page, "ArrowDown", "Escape");
  await expect(page.getByRole("listbox")).toBeHidden();
  await expect(tax).toBeFocused();
  await expect(tax).toHaveText("Exempt");

  await pressKeys(page, "Space");
  await expect(page.getByRole("option", { name: "Exempt" })).toHaveAttribute("data-highlighted");
  await pressKeys(page, "ArrowDown", "Tab");
  await expect(tax).toHaveText("Other");
  await expect(getField(editor, "Tax rate")).toBeFocused();
});

test("a scan into a select leaves its value unchanged, and typing selects by prefix", async ({ page, catalog }) => {
  const editor = await openProductEditor(page, catalog);
  const tax = editor.getByRole("combobox", { name: "Tax", exact: true });
  const initialText = await tax.innerText();
  await tax.focus();
  await scanCode(page, "OT-12345");
  await expect(getButton(editor, "Remove OT-12345")).toBeVisible();
  await expect(tax).toHaveText(initialText);
  await expect(page.getByRole("listbox")).toBeHidden();

  const unit = editor.getByRole("combobox", { name: "Sold by" });
  await unit.press("k");
  await expect(unit).toHaveText(/^Kilo/);
});

test("a long select opens at its value, and is accessible", async ({ page, shop }) => {
  await openTillAtTab(page, shop.till, "Settings", "Shop and receipt");
  await page.getByLabel("Time zone").click();
  await expect(page.getByRole("option", { name: "Asia/Dhaka" })).toBeInViewport();
  await expectAccessible(page, "select-long");
});

test("the calendar shows six weeks from a Sunday, and arrow keys move through it", async ({ page, catalog }) => {
  await catalog.open("Stock");
  await scanCode(page, BARCODES.oil);
  const expiry = page.getByRole("textbox", { name: "Expiry: Soybean oil" });
  await expiry.fill("20/1/2027");
  await clickButton(page, "Calendar");
  const days = page.getByRole("grid").getByRole("button");
  await expect(days).toHaveCount(42);
  await expect(days.first()).toHaveAccessibleName("27 Dec 2026");
  await expect(days.last()).toHaveAccessibleName("6 Feb 2027");
  await expect(getButton(page, "20 Jan 2027")).toBeFocused();

  await pressKeys(page, "ArrowRight", "ArrowDown", "ArrowDown");
  await expect(getButton(page, "4 Feb 2027")).toBeFocused();
  await expect(page.getByText("February 2027", { exact: true })).toBeVisible();
  await pressKeys(page, "ArrowLeft", "Enter");
  await expect(expiry).toHaveValue("03/02/2027");

  // Selecting the current value closes the calendar too, and a day of an adjacent month can be selected.
  await clickButton(page, "Calendar");
  await clickButton(page, "3 Feb 2027");
  await expect(page.getByRole("dialog")).toBeHidden();
  await clickButton(page, "Calendar");
  await clickButton(page, "Next year");
  await clickButton(page, "30 Jan 2028");
  await expect(expiry).toHaveValue("30/01/2028");
});

test("arrow keys pass through tabs that take focus, and a click moves focus into them", async ({ page, catalog }) => {
  await catalog.open("Stock");
  const searchInput = getField(page, "Scan, or search for a product");
  await expect(searchInput).toBeFocused();
  await pressKeys(page, "Shift+Tab", "ArrowLeft", "ArrowRight", "ArrowRight", "ArrowRight", "ArrowRight");
  await expect(page.getByRole("tab", { name: "Low stock", selected: true })).toBeFocused();
  await page.getByRole("tab", { name: "Wastage" }).click();
  await expect(searchInput).toBeFocused();
});

test.describe("on a touch screen", () => {
  test.use({ hasTouch: true });

  test("a select is opened and an option selected by tapping", async ({ page, catalog }) => {
    const editor = await openProductEditor(page, catalog);
    const tax = editor.getByRole("combobox", { name: "Tax", exact: true });
    await tax.tap();
    await page.getByRole("option", { name: "Other" }).tap();
    await expect(tax).toHaveText("Other");
    await expect(page.getByRole("listbox")).toBeHidden();
  });
});
