// Spreadsheet import.
import type { Page } from "@playwright/test";
import { open } from "node:fs/promises";
import { join } from "node:path";
import {
  clickButton,
  expect,
  expectAccessibleInBothVariants,
  getButton,
  getField,
  selectOption,
  test,
} from "./support";

const FILE_INPUT = "input[type=file]";

const uploadCsv = (page: Page, csv: string): Promise<void> =>
  page.locator(FILE_INPUT).setInputFiles({ name: "list.csv", mimeType: "text/csv", buffer: Buffer.from(csv) });

/** `counts` are the added, changed and unchanged rows, and the rows that set a stock or a balance. */
async function expectCounts(page: Page, ...counts: number[]): Promise<void> {
  await expect(page.locator("[data-counts] strong")).toHaveText(counts.map(String));
}

async function runImport(page: Page): Promise<void> {
  await clickButton(page, "Import");
  await expect(page.getByText("The import is done")).toBeVisible();
}

test("a clean file is previewed and imported, and a second time changes nothing", async ({ page, catalog }) => {
  const csv = "Code,Item name,MRP,Quantity\nOIL,Soybean oil,195,40\nSALT,Salt,42,12\nTEA,Tea leaves,250,\n";
  await catalog.open("Products");
  await clickButton(page, "Import");
  await expect(getButton(page, "Choose a file")).toBeFocused();
  await expectAccessibleInBothVariants(page, "import-start");
  await uploadCsv(page, csv);
  await expectCounts(page, 1, 1, 1, 1);
  await expect(getButton(page, "Import")).toBeFocused();
  await expectAccessibleInBothVariants(page, "import-preview");
  await catalog.expectProduct("OIL", { price: 19_000 });
  await runImport(page);
  await expectAccessibleInBothVariants(page, "import-done");
  await clickButton(page, "See the products");
  await expect(getField(page, "Price: Soybean oil")).toHaveValue("195.00");
  await expect(getField(page, "Stock: Salt")).toHaveValue("12");

  await clickButton(page, "Import");
  await expect(getButton(page, "Choose a file")).toBeVisible();
  await uploadCsv(page, csv);
  await expect(page.getByText("The shop already has everything in this file.")).toBeVisible();
  await expect(getButton(page, "Import")).toBeDisabled();
});

test.describe("in an empty shop", () => {
  test.beforeEach(async ({ page, catalog }) => {
    await catalog.open("Products", null);
    await page.getByRole("button", { name: "Import a spreadsheet" }).click();
    await expect(getButton(page, "Choose a file")).toBeVisible();
  });

  test("a column is remapped, and bad rows are overridden or skipped", async ({ page, catalog }) => {
    await uploadCsv(page, "Name,Asking,Barcode\nRice,seventy,\nSoap,60,4.00638E+12\nSalt,42,\nTea,,\n");
    await expect(page.getByText("Which column holds “Price”?")).toBeVisible();
    await expectAccessibleInBothVariants(page, "import-column");
    await selectOption(getField(page, "What “Asking” holds"), "Price");
    const problems = page.getByRole("list", { name: "Problems" }).getByRole("listitem");
    await expect(problems).toHaveText([/Row 2.*not a number/s, /Row 3.*last digits/s, /Row 5.*price is missing/s]);
    await expect(getButton(page, "Import")).toBeDisabled();
    await expectAccessibleInBothVariants(page, "import-problems");

    await getField(page, "Correct text for row 2").fill("70");
    await page.keyboard.press("Enter");
    await expect(getField(page, "Correct text for row 3")).toBeFocused();
    await getField(page, "Correct text for row 3").fill("4006381333931");
    await getButton(problems.first(), "Mend").click();
    await expect(problems).toHaveCount(1);
    await clickButton(page, "Leave the row out");
    await clickButton(page, "Put back 1 row left out");
    await clickButton(page, "Leave the row out");
    await expectCounts(page, 3, 0, 0, 0);
    await runImport(page);
    expect(await catalog.listProducts()).toMatchObject([
      { name: "Rice", price: 7000 },
      { name: "Salt" },
      { name: "Soap", barcodes: ["4006381333931"] },
    ]);
  });

  test("an ambiguous number prompts for the decimal mark", async ({ page, catalog }) => {
    await uploadCsv(page, 'sku,name,price,unit,stock\nRICE,Rice,70,kg,"1,250"\n');
    await expect(page.getByText("Row 2 has “1,250”")).toBeVisible();
    await expectAccessibleInBothVariants(page, "import-decimal");
    await page.getByRole("radio", { name: "A comma comes before" }).check();
    await runImport(page);
    await catalog.expectProduct("RICE", { stock: 1250 });
  });

  test("a workbook with two likely sheets asks which", async ({ page, catalog }) => {
    await page.locator(FILE_INPUT).setInputFiles(join(import.meta.dirname, "files/two-sheets.xlsx"));
    await expect(page.getByRole("radio", { name: "Food" })).not.toBeChecked();
    await expectAccessibleInBothVariants(page, "import-sheet");
    await page.getByRole("radio", { name: "Stationery" }).click();
    await runImport(page);
    expect(await catalog.listProducts()).toMatchObject([{ name: "Notebook" }, { name: "Pen" }]);
  });

  test("a file over the limit never reaches the core, and a broken one says so", async ({ page, tempDirectory }) => {
    const previews: string[] = [];
    page.on(
      "request",
      (request) => request.postData()?.includes("preview_product_import") && previews.push(request.url()),
    );
    const oversizedFile = await open(join(tempDirectory, "huge.csv"), "w");
    await oversizedFile.truncate(64 * 2 ** 20 + 1);
    await oversizedFile.close();
    await page.locator(FILE_INPUT).setInputFiles(join(tempDirectory, "huge.csv"));
    await expect(page.getByText("huge.csv is too large. The limit is 64 MB.")).toBeVisible();
    expect(previews).toEqual([]);

    await uploadCsv(page, "PK\x03\x04 cut short");
    await expect(page.getByText("The file cannot be read")).toBeVisible();
    await expectAccessibleInBothVariants(page, "import-unreadable");
  });
});

test("customers come in with their opening dues", async ({ page, catalog }) => {
  await catalog.open("Customers", null);
  await clickButton(page, "Import");
  await expect(getButton(page, "Choose a file")).toBeVisible();
  await uploadCsv(page, 'নাম,মোবাইল,বাকি\nRahim,1700000001,"১,২৫০"\nSalma,,\n');
  await expectCounts(page, 2, 0, 0, 1);
  await expectAccessibleInBothVariants(page, "import-customers");
  await runImport(page);
  await clickButton(page, "See the customers");
  await expect(page.getByText("1 customer owes ৳1,250.00")).toBeVisible();
});
