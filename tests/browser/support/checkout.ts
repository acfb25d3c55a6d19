// A stocked shop for the checkout screen, and locators for that screen.
import { expect, type Locator, type Page } from "@playwright/test";
import type { Server } from "./server";
import { addCustomerWithDue } from "./shop";
import type { Till } from "./till";

export const CODES = {
  oil: "8941100500019",
  soap: "8941100500026",
  tea: "8941100500033",
  shared: "8941100500040",
  unknown: "8941100599990",
};

const CHECKOUT_CSV = `sku,name,name_bn,category,unit,price,stock,favourite,barcode
OIL,Soybean oil,সয়াবিন তেল,Kitchen,piece,190,40,yes,${CODES.oil}
SOAP,Bath soap,সাবান,Household,piece,60,2,yes,${CODES.soap}
TEA,Tea leaves,চা পাতা,Kitchen,piece,250,,yes,${CODES.tea}
LENTILS,Masoor dal,মসুর ডাল,Kitchen,kilogram,135,80,yes,
RICE,Miniket rice,মিনিকেট চাল,Kitchen,kilogram,78,500,yes,
RICE-2,Nazirshail rice,নাজিরশাইল চাল,Kitchen,kilogram,86,0,no,
VEG,Vegetables,সবজি,Kitchen,piece,variable,,yes,
PEN-R,Red pen,লাল কলম,Household,piece,10,,no,${CODES.shared}
PEN-B,Blue pen,নীল কলম,Household,piece,12,,no,${CODES.shared}
00001,Loose sugar,খোলা চিনি,Kitchen,kilogram,3.99,,no,
`;

/** Imports the products, and creates one customer, Rahim Uddin, who owes ৳100. */
export async function seedShop(till: Till, server: Server): Promise<void> {
  await till.join(server, CHECKOUT_CSV);
  await addCustomerWithDue(till, { name: "Rahim Uddin" }, "100");
}

export async function openCheckout(page: Page, till: Till): Promise<void> {
  await till.open(page);
  await expect(getCartTotal(page)).toBeVisible();
  await expect(getEntryInput(page)).toBeFocused();
}

export const getEntryInput = (page: Page): Locator => page.locator("#entry");
export const getCartLines = (page: Page): Locator => page.locator("[data-line]");
export const getCartTotal = (page: Page): Locator => page.locator("[data-total]");
/** The completed sale, with its change. */
export const getLastSale = (page: Page): Locator => page.locator("[data-paid]");
/** The payment pane's Remaining, Change or New due. */
export const getPaymentOutcome = (page: Page): Locator => page.locator("[data-outcome]");

/** Each receipt on the till as "total method+method", oldest first. Totals are in poisha. */
export async function listReceiptSummaries(till: Till): Promise<string[]> {
  const list = await till.runCommand("list_receipts", { filter: {}, offset: 0, limit: 50 });
  return list.receipts.map(({ total, methods }) => `${total} ${methods.join("+")}`).reverse();
}

/** Delays every request for `command` until the returned function is called. */
export async function delayCommand(page: Page, command: string): Promise<() => void> {
  let release = (): void => undefined;
  const released = new Promise<void>((resolve) => (release = resolve));
  await page.route("**/api/command", async (route) => {
    if (route.request().postDataJSON().command === command) await released;
    await route.continue();
  });
  return release;
}
