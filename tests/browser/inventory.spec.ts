// Deliveries, returns, wastage, counts, the stock lists and suppliers.
import type { Page } from "@playwright/test";
import {
  BARCODES,
  clickButton,
  createCashSale,
  expect,
  expectAccessibleInBothVariants,
  getButton,
  getField,
  getTableRows,
  openScreen,
  scanCode,
  selectOption,
  test,
} from "./support";

const SEARCH_LABEL = "Scan, or search for a product";

const openTab = (page: Page, name: string): Promise<void> => page.getByRole("tab", { name }).click();

async function selectProduct(page: Page, text: string): Promise<void> {
  await getField(page, SEARCH_LABEL).fill(text);
  await page.keyboard.press("Enter");
}

test.beforeEach(async ({ page, catalog }) => {
  await catalog.open("Stock");
  await expect(getField(page, SEARCH_LABEL)).toBeFocused();
});

test("a delivery survives leaving and a reload, then sets stock, cost and the due", async ({ page, catalog }) => {
  await expectAccessibleInBothVariants(page, "stock-receive-empty");
  for (const code of [BARCODES.oil, BARCODES.soap, BARCODES.soap, BARCODES.soap]) await scanCode(page, code);
  await expect(getField(page, "Quantity: Bath soap")).toHaveValue("3");
  await getField(page, "Quantity: Soybean oil").fill("10");
  await getField(page, "Unit cost: Soybean oil").fill("170");
  await getField(page, "Batch: Soybean oil").fill("B-7");
  await getField(page, "Expiry: Soybean oil").fill("1/5/2099");
  await selectProduct(page, "tea");
  await expect(getField(page, "Quantity: Tea leaves")).toBeFocused();
  await page.keyboard.press("5");
  await page.keyboard.press("Enter");
  await expect(getField(page, SEARCH_LABEL)).toBeFocused();
  await clickButton(page, "New supplier");
  await getField(page, "Name").fill("Meghna Traders");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog")).toBeHidden();

  await openScreen(page, "Sell");
  await page.reload();
  await openScreen(page, "Stock");
  await clickButton(page, "Add to stock");
  await expect(page.getByRole("alert")).toContainText("cost");
  await expectAccessibleInBothVariants(page, "stock-receive-no-cost");
  await getField(page, "Unit cost: Tea leaves").fill("200");
  await expect(getField(page, "Total")).toHaveText("৳2,844.00");
  await getField(page, SEARCH_LABEL).fill("s");
  await expect(page.getByRole("listbox")).toBeVisible();
  await expectAccessibleInBothVariants(page, "stock-receive");
  await page.keyboard.press("F8");
  await page.keyboard.press("F8");

  await expect(getTableRows(page)).toHaveCount(0);
  await catalog.expectProduct("OIL", { stock: 50_000, cost: 16_200 });
  await catalog.expectProduct("TEA", { stock: 5000, cost: 20_000 });
  expect(await catalog.till.runCommand("list_suppliers")).toMatchObject([{ name: "Meghna Traders", due: 284_400 }]);
});

test("an unknown code becomes a product in the delivery, and discarding moves nothing", async ({ page, catalog }) => {
  await scanCode(page, BARCODES.unknown);
  await expect(page.getByText(`No product has the code ${BARCODES.unknown}.`)).toBeVisible();
  await expectAccessibleInBothVariants(page, "stock-unknown");
  await clickButton(page, "Add as a new product");
  await getField(page, "Name").fill("Salt");
  await getField(page, "SKU").fill("SALT");
  await getField(page, "Price").fill("42");
  await page.keyboard.press("Enter");
  await expect(getField(page, "Quantity: Salt")).toBeFocused();

  await clickButton(page, "Discard");
  await getButton(page.getByRole("dialog"), "Discard").click();
  await expect(getTableRows(page)).toHaveCount(0);
  await catalog.expectProduct("SALT", { barcodes: [BARCODES.unknown], stock: null });
});

test("a sale made during a count still comes off what was counted", async ({ page, catalog }) => {
  await openTab(page, "Count");
  await expect(page.getByText("Scan each item on the shelf")).toBeVisible();
  for (let scanCount = 0; scanCount < 5; scanCount += 1) await scanCode(page, BARCODES.soap);
  await expect(getField(page, "Counted: Bath soap")).toHaveValue("5");
  await selectProduct(page, "rice");
  await getField(page, "On the shelf").fill("480.5");
  await expectAccessibleInBothVariants(page, "stock-count-one");
  await clickButton(page, "Done");
  await expect(page.getByRole("dialog")).toBeHidden();
  await scanCode(page, BARCODES.oil);
  await getField(page, "Counted: Soybean oil").fill("40");
  await page.keyboard.press("Enter");
  await expect(getTableRows(page)).toHaveText([/Agrees/, /−19.5 kg/, /\+3 pc/]);
  await expectAccessibleInBothVariants(page, "stock-count");

  await openScreen(page, "Sell");
  await createCashSale(catalog.till, "SOAP");
  await openScreen(page, "Stock");
  await openTab(page, "Count");
  await clickButton(page, "Finish the count");
  await expectAccessibleInBothVariants(page, "stock-count-finish");
  await getButton(page.getByRole("dialog"), "Finish the count").click();
  await expect(getTableRows(page)).toHaveCount(0);
  await catalog.expectProduct("SOAP", { stock: 4000 });
  await catalog.expectProduct("RICE", { stock: 480_500 });
});

test("what is low goes into a delivery at its reorder quantity", async ({ page, catalog }) => {
  await openTab(page, "Low stock");
  await expect(getTableRows(page)).toHaveText([/Bath soap.*2 pc.*10 pc/s]);
  await expectAccessibleInBothVariants(page, "stock-low");
  await clickButton(page, "Add to delivery");
  await clickButton(page, "Add all these to the delivery");
  await openTab(page, "Receive");
  await clickButton(page, "Add to stock");
  await catalog.expectProduct("SOAP", { stock: 12_000 });
  await openTab(page, "Low stock");
  await expect(page.getByText("Nothing is running low")).toBeVisible();
});

test("an expired batch is written off as wastage", async ({ page, catalog }) => {
  await selectProduct(page, "tea");
  await getField(page, "Quantity: Tea leaves").fill("6");
  await getField(page, "Batch: Tea leaves").fill("T-1");
  await getField(page, "Expiry: Tea leaves").fill("31/1/2020");
  await clickButton(page, "Add to stock");
  await openTab(page, "Near expiry");
  await expect(getTableRows(page)).toHaveText([/Tea leaves.*T-1.*Expired.*6 pc/s]);
  await expectAccessibleInBothVariants(page, "stock-expiry");

  await clickButton(page, "Wastage");
  await expect(getField(page, "Quantity: Tea leaves")).toHaveValue("6");
  await expectAccessibleInBothVariants(page, "stock-wastage");
  await clickButton(page, "Take off stock");
  await catalog.expectProduct("TEA", { stock: 0 });
});

test("a supplier's account follows a balance, a return and payments", async ({ page, catalog }) => {
  const dialog = page.getByRole("dialog");
  const submitField = async (label: string, text: string): Promise<void> => {
    await getField(dialog, label).fill(text);
    await page.keyboard.press("Enter");
    await expect(dialog).toBeHidden();
  };
  const shift = crypto.randomUUID();
  await catalog.till.runCommand("open_shift", { uuid: shift, float: "1000" });
  await openTab(page, "Suppliers");
  await expectAccessibleInBothVariants(page, "stock-suppliers-empty");
  await clickButton(page, "Add a supplier");
  await submitField("Name", "Meghna Traders");
  await clickButton(page, "Edit");
  await submitField("Phone", "01700000009");
  await clickButton(page, "More");
  await dialog.getByRole("button", { name: "Opening balance" }).click();
  await submitField("Amount", "5000");

  await openTab(page, "Return");
  await selectOption(getField(page, "Supplier"), "Meghna Traders");
  await scanCode(page, BARCODES.oil);
  await clickButton(page, "Save the return");
  await catalog.expectProduct("OIL", { stock: 39_000 });

  await openTab(page, "Suppliers");
  await clickButton(page, "Pay");
  await expectAccessibleInBothVariants(page, "stock-supplier-pay");
  await submitField("Amount", "300");
  await clickButton(page, "Pay");
  await dialog.getByRole("switch", { name: "drawer" }).click();
  await submitField("Amount", "2000");

  await expect(getTableRows(page)).toHaveText([
    /Payment.*৳2,540/s,
    /Payment.*৳4,540/s,
    /Returned.*৳4,840/s,
    /Opening.*৳5,000/s,
  ]);
  await expectAccessibleInBothVariants(page, "stock-suppliers");
  expect(await catalog.till.runCommand("get_shift_report", { uuid: shift })).toMatchObject({ expected_cash: 70_000 });
  expect(await catalog.till.runCommand("list_suppliers")).toMatchObject([{ phone: "01700000009", due: 254_000 }]);
});

test.describe("on a touch screen", () => {
  test.use({ hasTouch: true });

  test("a match is tapped and counted on the keypad", async ({ page, catalog }) => {
    await page.getByRole("tab", { name: "Count" }).tap();
    await expect(page.getByText("Scan each item on the shelf")).toBeVisible();
    await getField(page, SEARCH_LABEL).fill("tea");
    await page.getByRole("option", { name: "Tea leaves" }).tap();
    for (const name of ["1", "2", "Done", "Finish the count"]) await getButton(page, name).tap();
    await getButton(page.getByRole("dialog"), "Finish the count").tap();
    await catalog.expectProduct("TEA", { stock: 12_000 });
  });
});
