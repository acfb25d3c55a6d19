import type { Page } from "@playwright/test";
import {
  addCustomerWithDue,
  clickButton,
  createCashSale,
  expect,
  expectAccessible,
  openTillAtTab,
  pressKeys,
  PRODUCTS_CSV,
  scanCode,
  switchToBengaliVariant,
  test,
  type Server,
  type Till,
} from "./support";

const createUuid = (): string => crypto.randomUUID();

const expectNoIssues = (page: Page): Promise<void> =>
  expect(page.getByText("Nothing needs your attention")).toBeVisible();

const openDataIssues = (page: Page, till: Till): Promise<void> => openTillAtTab(page, till, "Sync", "Needs attention");

async function sellUnknown(till: Till, code: string): Promise<void> {
  await till.runCommand("add_unknown_product", { uuid: createUuid(), code, name: "", quantity_input: { price: "35" } });
  await createCashSale(till);
}

/** While offline, two tills each refund the same sale, and create a duplicate product and customer. */
async function createOfflineConflicts(server: Server, till: Till, other: Till): Promise<void> {
  await till.join(server, PRODUCTS_CSV);
  await createCashSale(till, "RICE");
  const sale = (await till.runCommand("list_receipts", { filter: {}, offset: 0, limit: 1 })).receipts[0]?.uuid ?? "";
  await expect.poll(async () => (await server.getTotals()).sales).toBe(1);
  await other.join(server);
  await other.runCli(["sync"]);
  await server.stop();
  for (const [device, name, customer] of [
    [till, "Red pen", "Karim"],
    [other, "Pen, red", "Karim Mia"],
  ] as const) {
    const lines = [{ index: 0, quantity: "1", restock: true }];
    await device.runCommand("record_refund", {
      uuid: createUuid(),
      form: { sale, lines, method: null, reason: "Damp" },
    });
    await device.runCommand("save_product", {
      uuid: createUuid(),
      form: { name, price: "10", barcodes: ["8941100500040"], stock: "5" },
    });
    await addCustomerWithDue(device, { name: customer, phone: "01711000000" }, "100");
  }
  await Promise.all([till.stop(), other.stop()]);
  await server.start();
  await other.runCli(["sync"]);
  await till.runCli(["sync"]);
}

test("counting an oversold product takes it off the list", async ({ page, server, till }) => {
  await till.join(server, PRODUCTS_CSV);
  await createCashSale(till, "3*GHEE");
  await openDataIssues(page, till);
  await expect(page.getByRole("tab", { name: "Needs attention" })).toContainText("1");
  await expect(page.getByRole("group", { name: "Ghee" })).toContainText("The books say −2 pc");
  await pressKeys(page, "Tab", "Enter", "7");
  await expectAccessible(page, "attention-count");
  await page.keyboard.press("Enter");
  await expectNoIssues(page);
  expect((await till.runCommand("search_entry", { text: "ghee" })).products[0]?.stock).toBe(7000);
  await expectAccessible(page, "attention-none");
});

test("a provisional product is completed, or merged into an existing one", async ({ page, server, till }) => {
  await till.join(server, PRODUCTS_CSV);
  await sellUnknown(till, "8941100500019");
  await sellUnknown(till, "8941100500026");
  await openDataIssues(page, till);
  await clickButton(page.getByRole("group", { name: "8941100500019" }), "Name and price it");
  await page.getByLabel("Name", { exact: true }).fill("Biscuits");
  await page.getByLabel("Selling price").fill("40");
  await expectAccessible(page, "attention-name");
  await clickButton(page, "Save");
  await clickButton(page.getByRole("group", { name: "8941100500026" }), "Already in the list");
  await scanCode(page, "8941100500019");
  await expect(page.getByRole("radio", { name: "Biscuits" })).toBeVisible();
  await page.getByLabel("Find it by name or code").fill("rice");
  await page.getByRole("radio", { name: "Rice" }).check();
  await expectAccessible(page, "attention-same");
  await clickButton(page, "Merge");
  await expectNoIssues(page);
  const searchProducts = async (text: string): Promise<unknown> =>
    (await till.runCommand("search_entry", { text })).products;
  expect(await searchProducts("8941100500019")).toMatchObject([{ name: "Biscuits", price: 4000 }]);
  expect(await searchProducts("8941100500026")).toMatchObject([{ name: "Rice", stock: 99_000 }]);
});

test("credit over its limit is resolved by a repayment or a higher limit", async ({ page, server, till }) => {
  await till.join(server);
  await addCustomerWithDue(till, { name: "Karim", credit_limit: "100" }, "150");
  await addCustomerWithDue(till, { name: "Salma", credit_limit: "200" }, "900");
  await openDataIssues(page, till);
  await clickButton(page.getByRole("group", { name: "Karim" }), "Take a repayment");
  await page.getByRole("dialog").getByRole("textbox").first().fill("50");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("group", { name: "Karim" })).toHaveCount(0);
  await clickButton(page.getByRole("group", { name: "Salma" }), "Change the limit");
  await page.getByRole("textbox", { name: "limit" }).fill("1000");
  await clickButton(page, "Save");
  await expectNoIssues(page);
  expect(await till.runCommand("get_receivables_total")).toEqual({ amount: 100_000, customers: 2 });
});

test("duplicates from two offline tills are merged, kept or acknowledged", async ({ page, server, till, newTill }) => {
  await createOfflineConflicts(server, till, newTill());
  await openDataIssues(page, till);
  await expect(page.getByRole("region", { name: "Refunded twice" })).toContainText("1 more came back than was sold");
  await expectAccessible(page, "attention-apart");
  await clickButton(page, "Noted");
  await clickButton(page.getByRole("region", { name: "Products with the same code" }), "Keep both");
  await clickButton(page.getByRole("region", { name: "Customers with the same phone" }), "Merge");
  await page.getByRole("radio", { name: "Karim Mia" }).check();
  await expectAccessible(page, "attention-merge");
  await clickButton(page.getByRole("dialog"), "Merge");
  await expectNoIssues(page);
  const { customers } = await till.runCommand("list_customers", { text: "", filter: "all", offset: 0, limit: 5 });
  expect(customers).toMatchObject([{ name: "Karim Mia", due: 20_000 }]);
  expect((await till.runCommand("search_entry", { text: "pen" })).products).toHaveLength(2);
});

test("duplicate products are merged, in Bengali too", async ({ page, server, till, newTill }) => {
  await createOfflineConflicts(server, till, newTill());
  await createCashSale(till, "3*GHEE");
  await sellUnknown(till, "8941100500019");
  await addCustomerWithDue(till, { name: "Salma", credit_limit: "200" }, "900");
  await openDataIssues(page, till);
  await switchToBengaliVariant(page);
  await expect(page.getByRole("tabpanel").getByRole("region")).toHaveCount(6);
  await expectAccessible(page, "attention-bn");
  await clickButton(page.getByRole("region", { name: "একই কোডের পণ্য" }), "এক করুন");
  await page.getByRole("radio", { name: "Red pen" }).check();
  await expectAccessible(page, "attention-merge-bn");
  await clickButton(page.getByRole("dialog"), "এক করুন");
  await expect(page.getByRole("tabpanel").getByRole("region")).toHaveCount(5);
  expect((await till.runCommand("search_entry", { text: "pen" })).products).toMatchObject([{ name: "Red pen" }]);
});
