// Taking payment on the Sell screen, against the real core.
import {
  CODES,
  delayCommand,
  expect,
  expectAccessible,
  getCartTotal,
  getEntryInput,
  getLastSale,
  getPaymentOutcome,
  listReceiptSummaries,
  openCheckout,
  scanCode,
  seedShop,
  test,
  typeText,
} from "./support";

test.beforeEach(async ({ page, server, till }) => {
  await seedShop(till, server);
  await openCheckout(page, till);
  await typeText(page, "2*");
  await scanCode(page, CODES.tea);
  await expect(getCartTotal(page)).toHaveText("৳500.00");
});

test("+, 200, F2, rah, Enter and Enter put ৳300 of ৳500 on credit, with the new due previewed", async ({
  page,
  till,
}) => {
  await typeText(page, "+200");
  await page.keyboard.press("F2");
  await typeText(page, "rah\n");
  await expect(getPaymentOutcome(page)).toHaveText("New due ৳400.00");
  await expect(page.getByRole("listitem").filter({ hasText: /Previous due|Credit today/ })).toHaveText([
    "Previous due ৳100.00",
    "Credit today ৳300.00",
  ]);
  await page.keyboard.press("Enter");
  await expect(getLastSale(page)).toContainText("৳400.00");
  expect(await listReceiptSummaries(till)).toEqual(["50000 cash+credit"]);
  expect(await till.runCommand("get_receivables_total")).toEqual({ amount: 40000, customers: 1 });
});

test("a shortfall stays to be paid, and never becomes credit by itself", async ({ page, till }) => {
  await typeText(page, "+200\n");
  await expect(page.getByRole("list", { name: "Payments taken" })).toContainText("৳200.00");
  await expect(getPaymentOutcome(page)).toHaveText("Remaining ৳300.00");
  await page.keyboard.press("F2");
  await page.keyboard.press("Escape");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText("Choose a customer first");
  await page.keyboard.press("Escape");
  await expect(getEntryInput(page)).toBeFocused();
  await expect(getCartTotal(page)).toHaveText("৳500.00");
  expect(await listReceiptSummaries(till)).toEqual([]);
});

test("a partial payment persists after going back for one more item", async ({ page, till }) => {
  await typeText(page, "+");
  await page.keyboard.press("Alt+2");
  await typeText(page, "300\n");
  await page.keyboard.press("Escape");
  await typeText(page, "soap\n");
  await expect(page.getByText("One part payment is already taken")).toBeVisible();
  await expectAccessible(page, "sell-part-paid");
  await page.keyboard.press("F8");
  await expect(getPaymentOutcome(page)).toHaveText("Remaining ৳260.00");
  await page.keyboard.press("Enter");
  await expect(getLastSale(page)).toBeVisible();
  expect(await listReceiptSummaries(till)).toEqual(["56000 card+cash"]);
});

test("F8 does not pay over a discount that is typed and not applied", async ({ page, till }) => {
  await page.keyboard.press("F3");
  await typeText(page, "10");
  await page.keyboard.press("F8");
  await expect(page.getByText("Press Enter to use what you typed")).toBeVisible();
  await page.keyboard.press("Enter");
  await page.keyboard.press("F8");
  await expect(getLastSale(page)).toBeVisible();
  expect(await listReceiptSummaries(till)).toEqual(["45000 cash"]);
});

test("card and cash split a bill, and only cash gives change", async ({ page, till }) => {
  await typeText(page, "+");
  await page.keyboard.press("Alt+2");
  await typeText(page, "600\n");
  await expect(page.getByRole("alert")).toContainText("Only cash can be more");
  await page.keyboard.press("Control+a");
  await typeText(page, "350\n200");
  await expect(getPaymentOutcome(page)).toHaveText("Change ৳50.00");
  await page.keyboard.press("Enter");
  await expect(getLastSale(page)).toContainText("Change ৳50.00");
  expect(await listReceiptSummaries(till)).toEqual(["50000 card+cash"]);
});

test("a reference that was used before draws a warning, and takes a second Enter", async ({ page, till }) => {
  const payByCard = async (): Promise<void> => {
    await typeText(page, "+");
    await page.keyboard.press("Alt+2");
    await page.keyboard.press("Tab");
    await typeText(page, "TX9001");
  };
  await payByCard();
  await page.keyboard.press("Enter");
  await expect(getLastSale(page)).toBeVisible();
  await scanCode(page, CODES.oil);
  await payByCard();
  await expect(page.getByText("TX9001 was used for an earlier payment")).toBeVisible();
  await expectAccessible(page, "sell-repeated-reference");
  await page.keyboard.press("Enter");
  await expect(page.getByLabel("Reference")).toHaveValue("TX9001");
  expect(await listReceiptSummaries(till)).toHaveLength(1);
  await page.keyboard.press("Enter");
  await expect(getLastSale(page)).toContainText("৳190.00");
});

test("cash is rounded, and a likely banknote fills the amount", async ({ page, till }) => {
  await till.runCommand("save_settings", { form: { cash_step: "1", denominations: ["1000", "500", "100"] } });
  await typeText(page, "0.5*dal\n+");
  await expect(page.getByLabel("Cash received")).toHaveValue("568.00");
  await expect(page.getByText("Cash rounding ৳0.50")).toBeVisible();
  await page.getByRole("button", { name: "৳600" }).click();
  await page.keyboard.press("Enter");
  await expect(getLastSale(page)).toContainText("Change ৳32.00");
});

for (const keys of [
  ["F8", "F8"],
  ["+", "Enter", "Enter", "F8"],
]) {
  test(`${keys.join(", ")} before the core answers make one sale`, async ({ page, till }) => {
    const release = await delayCommand(page, "pay_cart");
    for (const key of keys) await page.keyboard.press(key, { delay: 50 });
    release();
    await expect(getLastSale(page)).toContainText("Sold for ৳500.00");
    await scanCode(page, CODES.oil);
    await expect(getCartTotal(page)).toHaveText("৳190.00");
    expect(await listReceiptSummaries(till)).toEqual(["50000 cash"]);
  });
}

test("an exchange for cheaper goods shows what goes back", async ({ page, till }) => {
  await page.keyboard.press("F8");
  await expect(getLastSale(page)).toBeVisible();
  const [sale] = (await till.runCommand("list_receipts", { filter: {}, offset: 0, limit: 1 })).receipts;
  const returned = [{ index: 0, quantity: "1", restock: true }];
  const value = { sale: sale?.uuid ?? "", lines: returned, method: null, reason: "" };
  await till.runCommand("change_cart", { change: { type: "exchange", value } });
  await scanCode(page, CODES.oil);
  await expect(page.getByRole("status").filter({ hasText: "To give back" })).toContainText("৳60.00");
  await expectAccessible(page, "sell-exchange");
  await typeText(page, "+");
  await expect(page.getByText("Give back: Cash ৳60.00")).toBeVisible();
  await expectAccessible(page, "sell-exchange-paying");
  await page.keyboard.press("Enter");
  await expect(getLastSale(page)).toContainText("Change ৳60.00");
});
