// A small shop on a till's embedded server.

import { randomUUID } from "node:crypto";
import type { CustomerView, OpenSession, Paid, TypedTender } from "@/lib/api";
import { PINS } from "./shop";
import type { Till } from "./till";

const GROCERY_PRODUCTS = [
  { sku: "RICE", name: "Miniket rice", name_bn: "মিনিকেট চাল", unit: "kilogram", price: "70", stock: "100" },
  { sku: "OIL", name: "Soybean oil 1 L", name_bn: "সয়াবিন তেল ১ লিটার", price: "190", stock: "20" },
  { sku: "SOAP", name: "Soap", name_bn: "সাবান", price: "45", stock: "30" },
] as const;

export class Grocery {
  constructor(readonly till: Till) {}

  /** Creates the shop in Bangladesh, with its owner signed in. */
  async start(): Promise<void> {
    const code = await this.till.runCommand("start_shop", {
      name: "Rahman Store",
      country: "BD",
      owner: "Rahman",
      pin: PINS.owner,
    });
    await this.till.runCommand("confirm_recovery_code", { code });
    for (const form of GROCERY_PRODUCTS) await this.till.runCommand("save_product", { uuid: randomUUID(), form });
  }

  async getSession(): Promise<OpenSession> {
    const session = await this.till.runCommand("get_session");
    if (session.stage !== "open") throw new Error(`expected session stage "open", got "${session.stage}"`);
    return session;
  }

  /** Adds a cashier and unlocks the till as that cashier. */
  async signInCashier(): Promise<void> {
    const form = { name: "Mina", role: "cashier", pin: PINS.cashier, archived: false } as const;
    const staff = await this.till.runCommand("save_staff", { uuid: randomUUID(), form });
    await this.till.runCommand("unlock_till", { staff, pin: PINS.cashier });
  }

  addCustomer(name: string, phone = "", nickname = ""): Promise<CustomerView> {
    return this.till.runCommand("save_customer", { uuid: randomUUID(), form: { name, phone, nickname } });
  }

  /** Adds entries such as `2*OIL` to the cart, and pays the total with one tender. */
  async createSale(entries: string[], method: TypedTender["method"] = "cash", customer?: CustomerView): Promise<Paid> {
    for (const text of entries) await this.till.runCommand("submit_item_entry", { text, scanned: false });
    if (customer) await this.till.runCommand("change_cart", { change: { type: "customer", value: customer.id } });
    return this.till.runCommand("pay_cart", {
      cart: (await this.till.runCommand("get_cart")).uuid,
      tenders: [{ method }],
    });
  }

  /** In whole units. */
  async getStock(sku: string): Promise<number> {
    return ((await this.till.runCommand("search_entry", { text: sku })).products[0]?.stock ?? NaN) / 1000;
  }
}
