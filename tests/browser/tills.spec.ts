// Two tills in one shop: pairing, revoking, and changing which computer is the server.
import type { Page } from "@playwright/test";
import {
  createCashSale,
  enterPin,
  expect,
  expectAccessible,
  openScreen,
  PASSWORD,
  startShop,
  switchToBengaliVariant,
  test,
  type Till,
} from "./support";

// One worker runs these, because every main computer tries the same default sharing port first.
test.describe.configure({ mode: "default" });

async function openTills(page: Page): Promise<void> {
  await openScreen(page, "Sync");
  await page.getByRole("tab", { name: "Tills" }).click();
}

/** Presses a button, fills in the dialog that it opens, and confirms with the button of the same name. */
async function submitDialog(page: Page, name: string, fields: Record<string, string> = {}): Promise<void> {
  await page.getByRole("button", { name, exact: true }).click();
  const dialog = page.getByRole("dialog");
  for (const [label, value] of Object.entries(fields)) await dialog.getByLabel(label, { exact: true }).fill(value);
  await dialog.getByRole("button", { name, exact: true }).click();
  await expect(dialog).toBeHidden();
}

async function getSharedAddress(main: Till): Promise<string> {
  const session = await main.runCommand("get_session");
  return (session.stage === "open" && session.sharing?.[0]) || "";
}

async function addRice(till: Till): Promise<void> {
  await till.runCommand("save_product", {
    uuid: crypto.randomUUID(),
    form: { name: "Rice", sku: "RICE", price: "70" },
  });
}

const countSales = async (till: Till): Promise<number> =>
  (await till.runCommand("list_receipts", { filter: {}, offset: 0, limit: 10 })).receipts.length;

test("a second till pairs by code, keeps its sales when revoked, and sends them when paired again", async ({
  page,
  till: main,
  newTill,
}) => {
  const second = newTill();
  await startShop(main);
  await addRice(main);
  await main.open(page);
  await openTills(page);
  await page.getByRole("switch", { name: "Let other tills join" }).click();
  await expect(page.getByLabel("Pairing code")).toHaveText(/^\d{4} \d{4} \d{4}$/);
  const code = await page.getByLabel("Pairing code").innerText();
  const address = await getSharedAddress(main);
  await expect(page.getByRole("dialog")).toContainText(address);
  await expectAccessible(page, "tills-invite");

  await second.open(page);
  await page.getByRole("button", { name: "Join your shop" }).click();
  await page.getByLabel("Pairing code").fill(code);
  await page.getByLabel("Main computer's address").fill(address);
  await expectAccessible(page, "first-pair");
  await page.getByRole("button", { name: "Join", exact: true }).click();
  await enterPin(page, "owner");
  await openScreen(page, "Sync");
  await expect(page.getByRole("list", { name: "Other tills" })).toContainText("Till A");

  await main.open(page);
  await openTills(page);
  await expect(page.getByRole("row", { name: "Till B" })).toContainText("Nothing to send");
  await expectAccessible(page, "tills");
  await submitDialog(page, "Revoke");
  await expect(page.getByRole("row", { name: "Till B" })).toContainText("Revoked");

  await createCashSale(second, "RICE");
  await second.open(page);
  await openScreen(page, "Sync");
  await expect(page.getByRole("radio", { name: "The owner has shut this till out" })).toBeVisible();
  await expectAccessible(page, "sync-revoked");
  const newInvitation = await main.runCommand("create_invitation", { owner: false });
  await submitDialog(page, "Pair with the main computer", {
    "Pairing code": newInvitation.code,
    "Main computer's address": address,
  });
  await expect.poll(() => countSales(main)).toBe(1);
  await page.getByRole("tab", { name: "Tills" }).click();
  await switchToBengaliVariant(page);
  await expectAccessible(page, "tills-bn");
});

test("a till paired for selling only holds a settings change until the recovery code authorises it", async ({
  page,
  till: main,
  newTill,
}) => {
  const second = newTill();
  const recoveryCode = await startShop(main);
  const { code } = await main.runCommand("create_invitation", { owner: false });
  await second.runCommand("pair_till", { address: await getSharedAddress(main), code });
  await second.open(page);
  await enterPin(page, "owner");
  await openScreen(page, "Sync");
  await second.runCommand("save_settings", { form: { name: "Rahim and Sons" } });
  await expect(page.getByRole("radio", { name: "The owner must authorise this till" })).toBeVisible();
  await submitDialog(page, "Use the recovery code", { "Recovery code": recoveryCode });
  await expect.poll(() => main.runCommand("get_session")).toMatchObject({ shop_name: "Rahim and Sons" });
});

test("when the main computer dies, the second till takes over, and the shop can move to a server", async ({
  page,
  server,
  till: main,
  newTill,
}) => {
  const second = newTill();
  const recoveryCode = await startShop(main);
  await addRice(main);
  await createCashSale(main, "RICE");
  const { code } = await main.runCommand("create_invitation", { owner: false });
  await second.runCommand("pair_till", { address: await getSharedAddress(main), code });
  await second.open(page);
  await enterPin(page, "owner");
  await openTills(page);
  await expect.poll(() => countSales(second)).toBe(1);
  await main.stop();
  await createCashSale(second, "2*RICE");

  await submitDialog(page, "Make this the main computer", { "Recovery code": recoveryCode });
  await expect(page.getByText("This is the shop's main computer.")).toBeVisible();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("This till has sent everything");

  await server.runAdmin("account", "add", "rahim");
  await submitDialog(page, "Move to a hosted server", {
    "Server address": server.url,
    Login: "rahim",
    Password: PASSWORD,
  });
  await expect(page.getByText("Connected to the server.")).toBeVisible();
  const session = await second.runCommand("get_session");
  const shop = session.stage === "open" ? session.shop : "";
  await expect.poll(() => server.getTotals(shop)).toEqual({ sales: 2, total: "210.00" });
});
