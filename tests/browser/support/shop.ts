// Test set-up through the core's commands, and the PIN and recovery code dialogs.
import { expect, type Page } from "@playwright/test";
import type { CustomerForm, Role } from "@/lib/api";
import type { Till } from "./till";

export const PRODUCTS_CSV = "sku,name,price,stock\nRICE,Rice,70,100\nGHEE,Ghee,300,1\n";
export const PINS: Record<Role, string> = { owner: "1357", manager: "2468", cashier: "9753" };
export const NAMES: Record<Role, string> = { owner: "Rahim", manager: "Mina", cashier: "Kamal" };

/** Creates one cash sale. Each entry is entry bar text, such as `3*GHEE`. */
export async function createCashSale(till: Till, ...entries: string[]): Promise<void> {
  for (const text of entries) await till.runCommand("submit_item_entry", { text, scanned: false });
  const { uuid } = await till.runCommand("get_cart");
  await till.runCommand("pay_cart", { cart: uuid, tenders: [{ method: "cash" }] });
}

/** Creates a shop on the till's embedded server, with its owner signed in. Returns the recovery code. */
export async function startShop(till: Till): Promise<string> {
  const code = await till.runCommand("start_shop", {
    name: "Rahim Store",
    country: "BD",
    owner: NAMES.owner,
    pin: PINS.owner,
  });
  await till.runCommand("confirm_recovery_code", { code });
  return code;
}

/** Creates a customer with an opening balance of `amount`. */
export async function addCustomerWithDue(till: Till, form: CustomerForm, amount: string): Promise<void> {
  const { id } = await till.runCommand("save_customer", { uuid: crypto.randomUUID(), form });
  await till.runCommand("record_payment", {
    uuid: crypto.randomUUID(),
    form: { party: { customer: id }, purpose: "opening_balance", amount, method: "", reference: "", note: "" },
  });
}

/** Enters the owner's PIN in the approval dialog. */
export async function approveAsOwner(page: Page): Promise<void> {
  const dialog = page.getByRole("dialog", { name: "A manager must approve this" });
  await dialog.getByLabel("PIN", { exact: true }).fill(PINS.owner);
  await page.keyboard.press("Enter");
  await expect(dialog).toBeHidden();
}

/** Copies the recovery code that is on screen, types it back, and returns it. */
export async function confirmShownCode(page: Page): Promise<string> {
  const code = await page.getByRole("status", { name: "Recovery code" }).innerText();
  await page.getByRole("button", { name: "I have written it down" }).click();
  await page.getByRole("textbox", { name: "Recovery code" }).fill(code);
  await page.getByRole("button", { name: "Confirm", exact: true }).click();
  await page.getByRole("textbox", { name: "Recovery code" }).waitFor({ state: "detached" });
  return code;
}

export async function addStaff(till: Till, ...roles: Role[]): Promise<void> {
  for (const role of roles) {
    const form = { name: NAMES[role], role, pin: PINS[role], archived: false };
    await till.runCommand("save_staff", { uuid: crypto.randomUUID(), form });
  }
}

/** Enters a PIN on the lock screen or in the approval dialog. */
export async function enterPin(page: Page, role: Role, pin = PINS[role]): Promise<void> {
  await page.getByRole("radio", { name: NAMES[role] }).check();
  await page.getByLabel("PIN", { exact: true }).fill(pin);
  await page.getByRole("button", { name: /^(Unlock|Approve)$/ }).click();
}
