// Customers and their accounts.
import type { Locator, Page } from "@playwright/test";
import {
  approveAsOwner,
  clickAndGetFilename,
  clickButton,
  expect,
  expectAccessibleInBothVariants,
  getButton,
  openScreen,
  test,
  typeText,
} from "./support";

const getCustomerRows = (page: Page): Locator => page.getByRole("list", { name: "Customers" }).getByRole("button");
const getAccountPane = (page: Page): Locator => page.getByRole("region", { name: "Account" });

async function clickMoreAction(page: Page, name: string): Promise<void> {
  await clickButton(page, "More");
  await page.getByRole("dialog").getByRole("button", { name }).click();
}

test("a customer is added, given a limit, archived and restored", async ({ page, shop }) => {
  await shop.till.open(page);
  await openScreen(page, "Customers");
  await expect(page.getByText("No customers yet")).toBeVisible();
  await expectAccessibleInBothVariants(page, "customers-empty");

  await clickButton(page, "New customer");
  await page.getByLabel("Phone", { exact: true }).fill("01711000001");
  await clickButton(page, "Save");
  await expect(page.getByRole("alert")).toContainText("Enter a name");
  await page.getByLabel("Name", { exact: true }).fill("<b>Karim</b>");
  await expectAccessibleInBothVariants(page, "customers-new");
  await clickButton(page, "Save");
  await expect(getAccountPane(page).getByRole("heading")).toHaveText("<b>Karim</b>");

  await clickButton(page, "Edit");
  await page.getByLabel("Credit limit").fill("২০০০");
  await page.keyboard.press("Enter");
  await expect(getAccountPane(page)).toContainText("৳2,000.00");
  await expect(getAccountPane(page)).toContainText("01711000001");

  await clickMoreAction(page, "Archive");
  await expect(getCustomerRows(page)).toHaveCount(0);
  await page.getByRole("tab", { name: "Archived" }).click();
  await expect(getCustomerRows(page)).toHaveCount(1);
  await expect(getAccountPane(page).getByText("Archived")).toBeVisible();
  await clickMoreAction(page, "Restore");
  await expect(page.getByText("Nobody is archived")).toBeVisible();

  await clickButton(page, "Export");
  expect(await clickAndGetFilename(getButton(page.getByRole("dialog"), "Export"))).toMatch(/\.xlsx$/);
});

test("a repayment previews the new due, prints, and enters the statement", async ({ page, shop, printer }) => {
  await shop.addCustomer("Abul Hossain", "01811000002");
  await shop.createSale(["SOAP"], "credit", await shop.addCustomer("Nasima Begum", "01911000003"));
  await shop.createSale(["2*OIL", "RICE"], "credit", await shop.addCustomer("Rahim Uddin", "01711000001", "Tailor"));
  await shop.till.open(page);
  await openScreen(page, "Customers");
  await expect(page.getByText("2 customers owe ৳495.00 in all")).toBeVisible();
  await page.getByRole("tab", { name: "Owing" }).click();
  await expect(getCustomerRows(page)).toHaveText([/Rahim/, /Nasima/]);
  await expect(getAccountPane(page)).toContainText("Rahim Uddin");

  await page.keyboard.press("F6");
  await expect(page.getByLabel("Amount")).toHaveValue("450.00");
  await typeText(page, "430");
  await expect(page.getByRole("definition")).toHaveText(["৳450.00", "৳430.00", "৳20.00"]);
  await expectAccessibleInBothVariants(page, "customers-repayment");
  await page.keyboard.press("Enter");
  await expect(getCustomerRows(page)).toHaveText([/Nasima/, /Rahim.*Owes ৳20.00/]);
  await expect(getAccountPane(page).getByRole("row")).toHaveText([
    /Entry/,
    /Repayment.*−৳430.00\s*৳20.00/,
    /Bought on credit/,
  ]);
  await expect.poll(() => [printer.drawerPulseCount, printer.printouts.length]).toEqual([1, 1]);
  await expectAccessibleInBothVariants(page, "customers");

  await clickButton(page, "Print");
  await expect.poll(() => printer.printouts.length).toBe(2);
  await clickButton(page, "Receipts");
  await expect(page.getByRole("list", { name: "Receipts" }).getByRole("button")).toHaveText([/Rahim Uddin/]);
});

test("an advance is brought over and paid back, and a cashier's write-off needs a manager", async ({ page, shop }) => {
  const karim = await shop.addCustomer("Karim Mia");
  await shop.till.open(page);
  await openScreen(page, "Customers");
  await clickMoreAction(page, "Opening balance");
  await page.getByLabel("Amount").fill("300");
  await page.getByRole("radio", { name: "They paid in advance" }).check();
  await clickButton(page, "Add to the account");
  await expect(getCustomerRows(page)).toHaveText([/Advance ৳300.00/]);
  await expect(getAccountPane(page).getByText("Advance", { exact: true })).toBeVisible();
  await clickMoreAction(page, "Pay back");
  await expect(page.getByLabel("Amount")).toHaveValue("300.00");
  await page.keyboard.press("Enter");
  await expect(page.getByText("Karim Mia · Paid back ৳300.00 · Nothing due")).toBeVisible();

  await shop.createSale(["OIL"], "credit", karim);
  await shop.signInCashier();
  await expect(getButton(page, "Export")).toBeHidden();
  await expect(getAccountPane(page)).toContainText("Bought on credit");
  await clickButton(page, "More");
  await expectAccessibleInBothVariants(page, "customers-more");
  await page.getByRole("button", { name: "Write-off" }).click();
  await page.getByLabel("Amount").fill("90");
  await clickButton(page, "Write off");
  await expect(page.getByText(/^Writing off ৳\d/)).toBeVisible();
  await approveAsOwner(page);
  await expect(getCustomerRows(page)).toHaveText([/Owes ৳100.00/]);
});

test("the picker selects the best match before it renders, and creates an unknown customer", async ({ page, shop }) => {
  await shop.addCustomer("Abul Hossain", "01811000002");
  await shop.createSale(["OIL"], "credit", await shop.addCustomer("Rahim Uddin", "01711000001", "Tailor"));
  await shop.till.open(page);
  await openScreen(page, "Sales");
  await clickButton(page, "Customer");
  await expect(page.getByRole("option")).toHaveText([/Abul/, /Rahim.*Owes ৳190.00/]);
  await expectAccessibleInBothVariants(page, "customers-picker");

  // No response arrives until Enter has been pressed.
  let release = (): void => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  await page.route("**/api/command", (route) => released.then(() => route.continue()));
  await typeText(page, "tail\n");
  release();
  await expect(getButton(page, "Remove the filter: Rahim Uddin")).toBeVisible();
  await page.unrouteAll({ behavior: "wait" });

  await clickButton(page, "Customer");
  await typeText(page, "Zubaida\n");
  await expect(page.getByLabel("Name", { exact: true })).toHaveValue("Zubaida");
  await page.keyboard.press("Enter");
  await expect(getButton(page, "Remove the filter: Zubaida")).toBeVisible();
  await clickButton(page, "Customer");
  await expect(page.getByRole("option")).toHaveCount(3);
});

test("F6 at the till asks whose repayment it is, afresh each time", async ({ page, shop }) => {
  const rahim = await shop.addCustomer("Rahim Uddin");
  await shop.createSale(["OIL"], "credit", rahim);
  await shop.till.open(page);
  await expect(page.locator("#entry")).toBeFocused();
  await page.keyboard.press("F6");
  await typeText(page, "rah\n");
  await expect(page.getByLabel("Amount")).toBeFocused();
  await typeText(page, "200\n");
  await expect(page.getByText("Rahim Uddin · Paid ৳200.00 · Advance ৳10.00")).toBeVisible();
  await page.keyboard.press("F6");
  await expect(page.getByRole("dialog", { name: "Choose a customer" })).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(page.locator("#entry")).toBeFocused();
});
