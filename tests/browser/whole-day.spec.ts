// A whole day's trading, by keyboard alone and with the server down. The test keeps its own expected totals, in taka.
import type { Locator, Page } from "@playwright/test";
import {
  CODES,
  expect,
  getCartLines,
  getEntryInput,
  getLastSale,
  getPaymentOutcome,
  openCheckout,
  pressKeys,
  scanCode,
  seedShop,
  test,
  typeText,
} from "./support";

/** More than any screen has controls. */
const MAX_TAB_PRESSES = 150;
const [OIL, SOAP, TEA, RICE_PER_KG] = [190, 60, 250, 78];
const FLOAT = 1000;

const formatTaka = (amount: number): string => amount.toLocaleString("en-US", { minimumFractionDigits: 2 });

async function tabTo(page: Page, target: Locator): Promise<void> {
  await expect(target).toBeVisible();
  for (let tabs = 0; tabs < MAX_TAB_PRESSES; tabs++) {
    if (await target.evaluate((element) => element === document.activeElement)) break;
    await pressKeys(page, "Tab");
  }
  await expect(target).toBeFocused();
}

async function pressButton(page: Page, name: string): Promise<void> {
  await tabTo(page, page.getByRole("main").getByRole("button", { name }));
  await pressKeys(page, "Enter");
}

test("a day's work offline adds up to its Z report, and all of it reaches the server", async ({
  page,
  server,
  till,
  newTill,
}) => {
  await seedShop(till, server);
  await server.stop();
  await openCheckout(page, till);

  const expectedTotals = { sales: 0, sold: 0, refunded: 0, discounts: 0, cash: 0, card: 0, credit: 0 };
  const dialog = page.getByRole("dialog");

  async function expectSale(total: number, tenders: { cash?: number; card?: number; credit?: number }): Promise<void> {
    await expect(getLastSale(page)).toContainText(`Sold for ৳${formatTaka(total)}`);
    expectedTotals.sales += 1;
    expectedTotals.sold += total;
    for (const method of ["cash", "card", "credit"] as const) expectedTotals[method] += tenders[method] ?? 0;
  }

  async function readReceiptNumber(): Promise<string> {
    const number = page.getByRole("article").getByText(/^[A-Z]+\d+-\d+$/);
    return number.first().innerText();
  }

  async function returnToCheckout(): Promise<void> {
    await pressKeys(page, "Control+1");
    await expect(getEntryInput(page)).toBeFocused();
  }

  await test.step("open a shift with a float", async () => {
    await pressKeys(page, "Control+4");
    await expect(page.getByLabel("Cash in the drawer now")).toBeFocused();
    await typeText(page, `${FLOAT}\n`);
    await expect(page.getByRole("button", { name: "Count and close" })).toBeVisible();
    await returnToCheckout();
  });

  const toReturn = await test.step("cash, with change", async () => {
    for (const code of [CODES.oil, CODES.oil, CODES.soap]) await scanCode(page, code);
    await typeText(page, "+500\n");
    await expectSale(2 * OIL + SOAP, { cash: 2 * OIL + SOAP });
    await expect(getLastSale(page)).toContainText(`Change ৳${formatTaka(500 - 2 * OIL - SOAP)}`);
    return readReceiptNumber();
  });

  await test.step("card", async () => {
    await scanCode(page, CODES.tea);
    await pressKeys(page, "+", "Alt+2", "Enter");
    await expectSale(TEA, { card: TEA });
  });

  await test.step("card and cash together", async () => {
    await typeText(page, "3*");
    await scanCode(page, CODES.oil);
    await pressKeys(page, "+", "Alt+2");
    await typeText(page, "400\n200\n");
    await expectSale(3 * OIL, { card: 400, cash: 3 * OIL - 400 });
  });

  await test.step("a tenth off", async () => {
    for (const code of [CODES.tea, CODES.oil]) await scanCode(page, code);
    await pressKeys(page, "F3");
    await typeText(page, "10\n");
    await pressKeys(page, "F8");
    const discount = (TEA + OIL) / 10;
    expectedTotals.discounts += discount;
    await expectSale(TEA + OIL - discount, { cash: TEA + OIL - discount });
  });

  await test.step("by weight and by amount", async () => {
    await typeText(page, "2.5*miniket\ndal=50\n");
    await pressKeys(page, "F8");
    await expectSale(2.5 * RICE_PER_KG + 50, { cash: 2.5 * RICE_PER_KG + 50 });
  });

  await test.step("part on credit, and a repayment", async () => {
    await typeText(page, "2*tea\n+200");
    await pressKeys(page, "F2");
    await typeText(page, "rah\n");
    await expect(getPaymentOutcome(page)).toContainText("New due");
    await pressKeys(page, "Enter");
    await expectSale(2 * TEA, { cash: 200, credit: 2 * TEA - 200 });

    await pressKeys(page, "F6");
    await typeText(page, "rah\n");
    await expect(dialog.getByRole("textbox", { name: "Amount" })).toBeFocused();
    await typeText(page, "150\n");
    await expect(dialog).toBeHidden();
    expectedTotals.cash += 150;
  });

  const toExchange = await test.step("exact cash", async () => {
    await scanCode(page, CODES.oil);
    await pressKeys(page, "F8");
    await expectSale(OIL, { cash: OIL });
    return readReceiptNumber();
  });

  await test.step("return one of two bottles", async () => {
    await pressKeys(page, "F7");
    await expect(page.getByText("To take something back")).toBeVisible();
    await scanCode(page, toReturn);
    await tabTo(page, dialog.getByRole("textbox", { name: "Quantity of Soybean oil" }));
    await typeText(page, "1");
    await expect(dialog).toContainText("Cash to pay back");
    await pressKeys(page, "Enter");
    await expect(dialog).toBeHidden();
    expectedTotals.refunded += OIL;
    expectedTotals.cash -= OIL;
    await returnToCheckout();
  });

  await test.step("exchange oil for tea", async () => {
    await scanCode(page, toExchange);
    await expect(getEntryInput(page)).toBeHidden();
    await expect(page.getByRole("article")).toContainText(toExchange);
    await pressButton(page, "Exchange");
    await tabTo(page, dialog.getByRole("button", { name: "Choose the new items" }));
    await pressKeys(page, "Enter");
    await expect(getEntryInput(page)).toBeFocused();
    await scanCode(page, CODES.tea);
    await expect(getCartLines(page)).toHaveCount(1);
    await pressKeys(page, "F8");
    await expectSale(TEA, { cash: TEA - OIL });
    expectedTotals.refunded += OIL;
  });

  await test.step("pay an expense from the drawer", async () => {
    await pressKeys(page, "Control+4");
    await pressButton(page, "Cash out");
    await typeText(page, "120\n");
    await expect(dialog).toBeHidden();
    expectedTotals.cash -= 120;
  });

  const expectedCash = FLOAT + expectedTotals.cash;
  await test.step("count blind, ৳5 short, and close", async () => {
    await pressButton(page, "Count and close");
    await tabTo(page, page.getByLabel("Any other cash"));
    await expect(page.getByRole("main")).not.toContainText(formatTaka(expectedCash));
    await typeText(page, `${expectedCash - 5}`);
    await pressButton(page, "Close the shift");
    await expect(page.getByText("The drawer is short by")).toBeVisible();
  });

  const [shift] = await till.runCommand("list_shifts", { offset: 0, limit: 1 });
  const report = await till.runCommand("get_shift_report", { uuid: shift?.uuid ?? "" });
  const getTenderNet = (method: string): number | undefined =>
    report.tenders.find((item) => item.method === method)?.net;
  expect(report).toMatchObject({
    float: FLOAT * 100,
    sales: expectedTotals.sales,
    sales_total: expectedTotals.sold * 100,
    refunds: 2,
    refunds_total: expectedTotals.refunded * 100,
    discounts: expectedTotals.discounts * 100,
    expected_cash: expectedCash * 100,
    closing: { counted: (expectedCash - 5) * 100, difference: -500 },
  });
  expect([getTenderNet("cash"), getTenderNet("card")]).toEqual([expectedTotals.cash * 100, expectedTotals.card * 100]);
  for (const amount of [
    expectedTotals.sold,
    expectedTotals.refunded,
    expectedTotals.card,
    expectedTotals.credit,
    expectedCash,
    expectedCash - 5,
  ]) {
    await expect(page.getByRole("article")).toContainText(formatTaka(amount));
  }

  await returnToCheckout();
  await expect(page.getByRole("main").getByText(/\d+ waiting/)).toBeVisible();
  expect((await server.getTotals()).sales).toBe(0);
  await server.start();
  // The automatic retry could take up to a minute.
  await till.runCommand("request_sync");
  await expect(page.getByText("All synced")).toBeVisible();
  expect(await server.getTotals()).toEqual({ sales: expectedTotals.sales, total: expectedTotals.sold.toFixed(2) });

  const other = newTill();
  await other.join(server);
  await other.runCli(["sync"]);
  expect(await other.runCommand("get_shift_report", { uuid: report.shift })).toEqual(report);
  expect(await other.runCommand("get_receivables_total")).toEqual({
    amount: (100 + expectedTotals.credit - 150) * 100,
    customers: 1,
  });
});
