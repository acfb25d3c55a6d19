// Finding past sales, and returns, exchanges and corrections.
import type { Locator, Page } from "@playwright/test";
import {
  approveAsOwner,
  clickAndGetFilename,
  clickButton,
  expect,
  expectAccessibleInBothVariants,
  getButton,
  openScreen,
  scanCode,
  test,
  typeText,
} from "./support";

const getReceiptRows = (page: Page): Locator => page.getByRole("list", { name: "Receipts" }).getByRole("button");
const getReceiptPreview = (page: Page): Locator => page.getByRole("region", { name: "Receipt" }).getByRole("article");

test("a receipt is found by scan, number, customer or date, and saved as a PDF or an invoice", async ({
  page,
  shop,
}) => {
  await shop.till.open(page);
  await openScreen(page, "Sales");
  await expect(page.getByText("No sales yet")).toBeVisible();
  await expectAccessibleInBothVariants(page, "sales-empty");

  const first = await shop.createSale(["2*RICE", "OIL"]);
  const second = await shop.createSale(["SOAP"], "credit", await shop.addCustomer("Karim Mia"));
  await shop.createSale(["3*OIL", "2*SOAP"], "bkash");
  await expect(getReceiptRows(page)).toHaveCount(3);
  await expect(getReceiptPreview(page)).toContainText("৳660.00");
  await expectAccessibleInBothVariants(page, "sales");

  await scanCode(page, first.number);
  await expect(getReceiptPreview(page)).toContainText("Miniket rice");
  expect(await clickAndGetFilename(getButton(page, "PDF"))).toBe(`${first.number}.pdf`);
  expect(await clickAndGetFilename(getButton(page, "Tax invoice"))).toBe(`invoice-${first.number}.pdf`);

  await page.getByLabel("Scan or type a receipt number").fill("2");
  await expect(getReceiptPreview(page)).toContainText(second.number);
  await page.getByLabel("Scan or type a receipt number").fill("");
  await clickButton(page, "Today");
  await clickButton(page, "Customer");
  await page.getByRole("option", { name: "Karim Mia" }).click();
  await expect(getReceiptRows(page)).toHaveText([/Karim Mia/]);
  await expectAccessibleInBothVariants(page, "sales-filtered");

  await clickButton(page, "Dates");
  await page.getByLabel("First day").fill("1/1/2001");
  await page.getByLabel("Last day").fill("31/2/2001");
  await page.keyboard.press("Tab");
  await expect(page.getByText("Type day/month/year.")).toBeVisible();
  await page.getByLabel("Last day").fill("২৮/২/২০০১");
  await getButton(page, "Calendar").last().click();
  await clickButton(page, "Previous month");
  await expectAccessibleInBothVariants(page, "sales-calendar");
  await clickButton(page, "31 Jan 2001");
  await expect(page.getByLabel("Last day")).toHaveValue("31/01/2001");
  await expectAccessibleInBothVariants(page, "sales-dates");
  await clickButton(page, "Show");
  await expect(page.getByText("No receipt matches")).toBeVisible();
  await clickButton(page, "Show all");
  await expect(getReceiptRows(page)).toHaveCount(3);
});

test("a sale says that it is queued until the server has it", async ({ page, server, till }) => {
  await till.join(server, "sku,name,price\nR1,Rice,70\n");
  await server.stop();
  await till.runCli(["sell", "-"], '{"lines":[{"code":"R1","quantity":"1"}],"tenders":[{"method":"cash"}]}\n');
  await till.open(page);
  await openScreen(page, "Sales");
  await expect(page.getByText("On this computer only", { exact: true })).toBeVisible();
  await expect(getReceiptRows(page)).toHaveText([/Queued/]);
  await expectAccessibleInBothVariants(page, "sales-queued");
  await server.start();
  await till.runCommand("request_sync");
  await expect(page.getByRole("region", { name: "Receipt" }).getByText("Synced")).toBeVisible();
});

test("part of a sale is returned, and only what is restocked goes back on the shelf", async ({ page, shop }) => {
  await shop.createSale(["2.5*RICE", "3*OIL", "SOAP"]);
  await shop.till.open(page);
  await openScreen(page, "Sales");
  await clickButton(page, "Return");
  const dialog = page.getByRole("dialog");
  await expect(getButton(dialog, "Refund")).toBeDisabled();

  await dialog.getByLabel("Quantity of Soybean oil").fill("4");
  await expect(dialog.getByRole("alert")).toBeVisible();
  await expect(getButton(dialog, "Refund")).toBeDisabled();
  await clickButton(dialog, "Erase");
  await clickButton(dialog, "2");
  await dialog.getByRole("checkbox", { name: "Soap" }).check();
  await dialog.getByRole("checkbox", { name: "Put back in stock" }).last().uncheck();
  await expect(dialog.getByRole("definition")).toHaveText(["৳425.00", "৳425.00"]);
  await expectAccessibleInBothVariants(page, "sales-return");
  await clickButton(dialog, "Refund");

  await expect(page.getByText("Hand back ৳425.00 in cash")).toBeVisible();
  await expect(getReceiptRows(page).first()).toContainText("−৳425.00");
  expect([await shop.getStock("OIL"), await shop.getStock("SOAP")]).toEqual([19, 29]);
  await expectAccessibleInBothVariants(page, "sales-refunded");
  await clickButton(page, "Show the original sale");
  await clickButton(page, "Return");
  await expect(dialog.getByRole("checkbox", { name: "Soap" })).toBeDisabled();
});

test("a cashier's return, by keyboard, waits for a manager and lowers the debt", async ({ page, shop }) => {
  const karim = await shop.addCustomer("Karim Mia");
  await shop.createSale(["OIL"], "credit", karim);
  await shop.signInCashier();
  await shop.till.open(page);
  await page.keyboard.press("Control+2");
  await expect(getReceiptPreview(page)).toBeVisible();
  await page.keyboard.press("F7");
  await expect(page.getByText("To their account")).toBeVisible();
  await expect(page.getByRole("dialog").getByText("New due")).toBeVisible();
  await page.keyboard.press("Enter");
  await expect(getButton(page, "Approve")).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(getButton(page, "Refund")).toHaveAttribute("aria-busy", "false");
  expect((await shop.till.runCommand("get_customer", { id: karim.id })).due).toBe(19_000);

  await page.keyboard.press("Enter");
  await approveAsOwner(page);
  await expect(getReceiptRows(page)).toHaveCount(2);
  expect((await shop.till.runCommand("get_customer", { id: karim.id })).due).toBe(0);
});

test("an exchange puts the returned goods on the cart", async ({ page, shop }) => {
  await shop.createSale(["OIL", "SOAP"]);
  await shop.till.open(page);
  await openScreen(page, "Sales");
  await clickButton(page, "Exchange");
  await clickButton(page, "Select everything");
  await expect(page.getByRole("dialog").getByRole("definition")).toHaveText(["৳235.00"]);
  await clickButton(page, "Choose the new items");
  await expect(page.getByRole("heading", { name: "Sales" })).toBeHidden();
  expect((await shop.till.runCommand("get_cart")).returning).toBe(23_500);
});

test("a sale recorded as cash is corrected to a wallet and to credit", async ({ page, shop }) => {
  const karim = await shop.addCustomer("Karim Mia");
  const { uuid } = await shop.createSale(["OIL"]);
  await shop.till.open(page);
  await openScreen(page, "Sales");
  await clickButton(page, "Correct the payment");
  await page.getByRole("radio", { name: "bKash" }).check();
  await page.getByLabel("Amount").fill("100");
  await expectAccessibleInBothVariants(page, "sales-correct");
  await clickButton(page, "Save");
  await expect(page.getByText("Moved from Cash to bKash")).toBeVisible();

  await clickButton(page, "Correct the payment");
  await page.getByRole("radio", { name: "Cash · ৳90.00" }).check();
  await page.getByRole("radio", { name: "Credit" }).check();
  await clickButton(page, "Choose a customer");
  await page.getByRole("option", { name: "Karim Mia" }).click();
  await clickButton(page, "Save");
  await expect(page.getByRole("dialog")).toBeHidden();
  const { refundable_tenders } = await shop.till.runCommand("get_returnable_sale", { uuid });
  expect(refundable_tenders).toContainEqual(expect.objectContaining({ method: "bkash", amount: 10_000 }));
  expect((await shop.till.runCommand("get_customer", { id: karim.id })).due).toBe(9000);
});

test("F7 at the till and a scan of the receipt lead straight to its return", async ({ page, shop }) => {
  const { number } = await shop.createSale(["3*OIL"]);
  await shop.createSale(["SOAP"]);
  await shop.till.open(page);
  await expect(page.locator("#entry")).toBeFocused();
  await page.keyboard.press("F7");
  await expect(page.getByText("scan its receipt")).toBeVisible();
  await scanCode(page, number);
  await expect(page.getByLabel("Quantity of Soybean oil")).toBeFocused();
  await typeText(page, "1\n");
  await expect(page.getByText("Hand back ৳190.00 in cash")).toBeVisible();
});
