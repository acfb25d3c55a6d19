// Each button of the three lists, through to the server's own totals.
import type { Locator, Page } from "@playwright/test";
import { readFile } from "node:fs/promises";
import {
  addStaff,
  clickButton,
  createCashSale,
  enterPin,
  expect,
  expectAccessible,
  openScreen,
  PASSWORD,
  PRODUCTS_CSV,
  switchToBengaliVariant,
  test,
  type Server,
  type Till,
} from "./support";

const getMainButton = (page: Page, name: string): Locator =>
  page.getByRole("main").getByRole("button", { name, exact: true });
const getHeadline = (page: Page): Locator => page.getByRole("heading", { level: 1 });
const getQueueRows = (page: Page, list: string): Locator =>
  page.getByRole("list", { name: list }).getByRole("listitem");
const getRecordPane = (page: Page): Locator => page.getByRole("region", { name: "The chosen record" });
const getEffectPreview = (page: Page): Locator => page.getByRole("region", { name: "What this does" });

async function expectAllSent(page: Page, server: Server, totals: { sales: number; total: string }): Promise<void> {
  await expect(getHeadline(page)).toHaveText("This till has sent everything");
  expect(await server.getTotals()).toEqual(totals);
}

async function signIn(page: Page, login: string): Promise<void> {
  await page.getByLabel("Login").fill(login);
  await page.getByLabel("Password").fill(PASSWORD);
  await page.getByLabel("Password").press("Enter");
  await expect(page.getByRole("dialog")).toBeHidden();
}

/** A sale of three ghee, of which there is one, and a bag of rice: ৳970. */
async function createFailedSale(page: Page, server: Server, till: Till): Promise<void> {
  await server.runAdmin("shop", "set", "shop", "--refuse-oversell", "true");
  await createCashSale(till, "3*GHEE", "RICE");
  await expect(getRecordPane(page)).toContainText("The server's stock of Ghee is too low");
}

test.describe("with a hosted server", () => {
  test.beforeEach(async ({ page, server, till }) => {
    await till.join(server, PRODUCTS_CSV);
    await till.open(page);
    await openScreen(page, "Sync");
  });

  test("sales wait while the server is down, and Sync now sends each once", async ({ page, server, till }) => {
    await expectAllSent(page, server, { sales: 0, total: "0.00" });
    await expectAccessible(page, "sync-clear");
    await server.stop();
    await createCashSale(till, "RICE");
    await createCashSale(till, "2*RICE");
    await expect(getHeadline(page)).toHaveText("2 sales, ৳210.00, saved on this computer only");
    await getQueueRows(page, "Waiting").filter({ hasText: "৳140.00" }).click();
    await expect(getRecordPane(page)).toContainText("No connection to the server");
    await expect(getRecordPane(page)).toContainText(/Next try in \d+ s/);
    await expect(getRecordPane(page).getByRole("article")).toContainText("140.00");
    await expectAccessible(page, "sync-waiting");

    await openScreen(page, "Sell");
    await page.getByRole("button", { name: /^\d+ waiting$/ }).click();
    const syncResponse = page.waitForResponse(
      (response) => response.request().postDataJSON()?.command === "request_sync",
    );
    await clickButton(page, "Sync now");
    expect((await syncResponse).ok()).toBe(true);
    await server.start();
    await till.runCommand("request_sync");
    await expectAllSent(page, server, { sales: 2, total: "210.00" });
    await openScreen(page, "Sell");
    await expect(page.getByRole("button", { name: "All synced" })).toBeVisible();
  });

  test("a frozen shop's sales can be exported but not deleted, and go on Check again", async ({
    page,
    server,
    till,
  }) => {
    await server.runAdmin("shop", "set", "shop", "--frozen", "true");
    await createCashSale(till, "RICE");
    await getQueueRows(page, "Blocked").filter({ hasText: "৳70.00" }).click();
    await expect(getRecordPane(page)).toContainText("The shop's subscription is frozen");
    await expect(page.getByRole("tabpanel").locator("button:not(li > button)")).toHaveText(["Check again", "Export"]);
    await page.keyboard.press("Delete");
    await expectAccessible(page, "sync-blocked");

    const download = page.waitForEvent("download");
    await clickButton(page, "Export");
    expect(await readFile(await (await download).path(), "utf8")).toContain('"Rice"');

    await server.runAdmin("shop", "set", "shop", "--frozen", "false");
    await clickButton(page, "Check again");
    await expectAllSent(page, server, { sales: 1, total: "70.00" });
  });

  test("queued sales survive signing out and another shop's account, and reach only their own shop", async ({
    page,
    server,
    till,
  }) => {
    await server.addShop("other", "neighbour");
    await page.getByRole("tab", { name: "Tills" }).click();
    await clickButton(page, "Sign out");
    await page.getByRole("dialog").getByRole("button", { name: "Sign out" }).click();
    await expect(page.getByText("This till is signed out")).toBeVisible();
    await createCashSale(till, "RICE");
    await page.getByRole("tab", { name: "Blocked" }).click();
    await expect(getRecordPane(page)).toContainText("This till is signed out");
    await clickButton(page, "Sign in");
    await expectAccessible(page, "sync-sign-in");
    await signIn(page, "neighbour");

    await expect(page.getByRole("button", { name: "Sell", exact: true })).toHaveAttribute("aria-current", "page");
    await openScreen(page, "Sync");
    await expect(page.getByRole("radio", { name: "shop: 1 sale, ৳70.00" })).toBeVisible();
    await clickButton(page, "Sign in");
    await signIn(page, "owner");
    await expect.poll(() => server.getTotals()).toEqual({ sales: 1, total: "70.00" });
    expect(await server.getTotals("other")).toEqual({ sales: 0, total: "0.00" });
  });

  test("a long backlog shows its oldest records and its whole sum", async ({ page, server, till }) => {
    await server.runAdmin("shop", "set", "shop", "--sale-limit", "0");
    await till.stop();
    await till.runCli(
      ["sell", "-"],
      '{"lines":[{"code":"RICE","quantity":"10"}],"tenders":[{"method":"cash"}]}\n'.repeat(150),
    );
    await till.open(page);
    await openScreen(page, "Sync");
    await expect(page.getByRole("radio", { name: "limit of sales is reached 150 sales, ৳1,05,000.00" })).toBeVisible();
    await expect(page.getByText("The oldest 100 of 150")).toBeVisible();
    await getQueueRows(page, "Blocked").first().click();
    await page.keyboard.press("ArrowDown");
    await expect(getRecordPane(page)).toContainText("A1-000002");
    await expectAccessible(page, "sync-backlog");
    await server.runAdmin("shop", "set", "shop", "--sale-limit", "none");
    await clickButton(page, "Check again");
    await expectAllSent(page, server, { sales: 150, total: "105000.00" });
  });

  test("Retry sends a failed sale unchanged once the server takes it", async ({ page, server, till }) => {
    await createFailedSale(page, server, till);
    await createCashSale(till, "RICE");
    await expect.poll(() => server.getTotals()).toEqual({ sales: 1, total: "70.00" });
    await expectAccessible(page, "sync-failed");
    await server.runAdmin("shop", "set", "shop", "--refuse-oversell", "false");
    await clickButton(page, "Retry");
    await expectAllSent(page, server, { sales: 2, total: "1040.00" });
  });

  test("a cashier's Fix by override needs a manager's PIN", async ({ page, server, till }) => {
    await addStaff(till, "owner", "manager", "cashier");
    await page.getByRole("button", { name: "Rahim: lock" }).click();
    await enterPin(page, "cashier");
    await openScreen(page, "Sync");
    await createFailedSale(page, server, till);
    await clickButton(page, "Fix");
    await page.getByLabel("Reason").fill("The delivery was not entered");
    await clickButton(page, "Fix and send");
    await expect(page.getByRole("radio", { name: "Mina" })).toBeVisible();
    await expect(page.getByRole("radio", { name: "Kamal" })).toBeHidden();
    await page.keyboard.press("Escape");
    expect((await till.runCommand("get_queue_summary")).counts.failed.sales).toBe(1);

    await clickButton(page, "Fix and send");
    await enterPin(page, "manager", "0000");
    await expect(page.getByText("That PIN is not right.")).toBeVisible();
    await expectAccessible(page, "approval");
    await enterPin(page, "manager");
    await expectAllSent(page, server, { sales: 1, total: "970.00" });
  });

  test("Fix by correction previews the difference and sends the corrected sale", async ({ page, server, till }) => {
    await createFailedSale(page, server, till);
    await clickButton(page, "Fix");
    await page.getByRole("radio", { name: "It was rung up wrongly" }).check();
    await page.getByLabel("Quantity of Ghee").fill("none");
    await expect(getMainButton(page, "Fix and send")).toBeDisabled();
    await page.getByLabel("Quantity of Ghee").fill("১");
    await expect(getEffectPreview(page)).toContainText("৳370.00 instead of ৳970.00");
    await expect(getEffectPreview(page)).toContainText(/Stock of Ghee\s*\+2/);
    await expectAccessible(page, "sync-fix");

    await clickButton(page, "Remove Rice");
    await clickButton(page, "Another product in place of Ghee");
    await page.getByLabel("Find the right product").fill("ric");
    await clickButton(page, "Rice");
    await page.getByLabel("Quantity of Rice").fill("4");
    await expect(getEffectPreview(page)).toContainText(/Cash expected in the drawer\s*−৳690.00/);
    await page.getByLabel("Reason").fill("Wrong tile");
    await clickButton(page, "Fix and send");
    await expectAllSent(page, server, { sales: 1, total: "280.00" });
  });

  test("Dismiss previews cash and stock, and voids the sale", async ({ page, server, till }) => {
    await createFailedSale(page, server, till);
    await clickButton(page, "Dismiss");
    await expect(getEffectPreview(page)).toContainText(/Cash expected in the drawer\s*No change/);
    await page.getByRole("radio", { name: "Given back" }).check();
    await expect(getEffectPreview(page)).toContainText(/Cash expected in the drawer\s*−৳970.00/);
    await expect(getEffectPreview(page)).toContainText(/Stock of Ghee\s*\+3/);
    await expectAccessible(page, "sync-dismiss");
    await page.getByLabel("Reason").fill("Rung by mistake");
    await clickButton(page, "Dismiss it");
    await expectAllSent(page, server, { sales: 0, total: "0.00" });
    expect((await till.runCommand("search_entry", { text: "GHEE" })).products[0]?.stock).toBe(1000);
  });
});

test("the demo's practice panel fills and clears each list", async ({ page, till }) => {
  const toggleSwitch = (name: string): Promise<void> => page.getByRole("switch", { name }).click();
  await till.open(page);
  await page.getByRole("button", { name: "Try the demo shop" }).click();
  await expect(page.getByRole("navigation")).toBeVisible({ timeout: 120_000 });
  await openScreen(page, "Sync");
  const expectQueueEmpty = (): Promise<void> => expect(getHeadline(page)).toHaveText("This till has sent everything");
  await expectQueueEmpty();

  for (const [failureMode, cause] of [
    ["Cut the network", "No connection to the server"],
    ["Freeze the subscription", "The shop's subscription is frozen"],
  ] as const) {
    await toggleSwitch(failureMode);
    await clickButton(page, "Ring a sale");
    await expect(getRecordPane(page)).toContainText(cause);
    await toggleSwitch(failureMode);
    await expectQueueEmpty();
  }

  await toggleSwitch("Refuse oversells");
  await clickButton(page, "Sell more than the stock");
  await expect(getRecordPane(page)).toContainText("Not enough in stock");
  await expectAccessible(page, "sync-demo");
  await switchToBengaliVariant(page);
  await expect(getHeadline(page)).toHaveText(/^১টি বিক্রি, ৳[০-৯,.]+, শুধু এই কম্পিউটারে/);
  await expectAccessible(page, "sync-demo-bn");
  await clickButton(page, "ঠিক করুন");
  await page.getByLabel("কারণ").fill("স্টক ছিল");
  await expectAccessible(page, "sync-fix-bn");
  await clickButton(page, "ঠিক করে পাঠান");
  await page.getByRole("button", { name: "English" }).click();
  await expectQueueEmpty();

  await clickButton(page, "Leave the demo");
  await page.getByRole("dialog").getByRole("button", { name: "Leave the demo" }).click();
  await expect(page.getByRole("heading", { name: "Welcome to Roshid" })).toBeVisible();
});
