// A small catalog for the managers' screens, with queries on the core's copy.
import { expect, type Page } from "@playwright/test";
import type { ProductView } from "@/lib/api";
import { openScreen } from "./actions";
import type { Server } from "./server";
import type { Till } from "./till";

export const BARCODES = { oil: "8941100500019", soap: "8941100500026", unknown: "8941100599990" };

const CATALOG_CSV = `sku,name,name_bn,category,unit,price,cost,stock,low_stock,barcode
OIL,Soybean oil,সয়াবিন তেল,Kitchen,piece,190,160,40,10,${BARCODES.oil}
SOAP,Bath soap,সাবান,Household,piece,60,48,2,6,${BARCODES.soap}
RICE,Miniket rice,মিনিকেট চাল,Kitchen,kilogram,78,70,500,,
TEA,Tea leaves,চা পাতা,Kitchen,piece,250,,,,
VEG,Vegetables,সবজি,,piece,variable,,,,
`;

export class CatalogFixture {
  constructor(
    private readonly page: Page,
    readonly till: Till,
    private readonly server: Server,
  ) {}

  /** Joins the shop, imports `csv` unless it is `null`, and opens `screen`. */
  async open(screen: string, csv: string | null = CATALOG_CSV): Promise<void> {
    await this.till.join(this.server, csv ?? undefined);
    await this.till.open(this.page);
    await openScreen(this.page, screen);
    await expect(this.page.getByRole("heading", { level: 1 })).toHaveText(screen);
  }

  async listProducts(): Promise<ProductView[]> {
    return (await this.till.runCommand("list_products", { filter: {}, offset: 0, limit: 1000 })).products;
  }

  async getProduct(sku: string): Promise<ProductView> {
    const product = (await this.listProducts()).find((item) => item.sku === sku);
    if (!product) throw new Error(`product with SKU ${sku} not found`);
    return product;
  }

  async expectProduct(sku: string, fields: Partial<ProductView>): Promise<void> {
    await expect.poll(async () => (await this.listProducts()).find((item) => item.sku === sku)).toMatchObject(fields);
  }
}
