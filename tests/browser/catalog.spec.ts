// The catalog: its list, the editor, repricing, labels and export.
import { readFile } from "node:fs/promises";
import {
  BARCODES,
  clickAndGetFilename,
  clickButton,
  createCashSale,
  expect,
  expectAccessibleInBothVariants,
  getButton,
  getField,
  getTableRows,
  pressKeys,
  scanCode,
  selectOption,
  test,
} from "./support";

test("an empty catalog says how to start, and takes a first product", async ({ page, catalog }) => {
  await catalog.open("Products", null);
  await expect(page.getByText("Add what you sell")).toBeVisible();
  await expectAccessibleInBothVariants(page, "products-empty");

  await page.getByRole("button", { name: "Add one by one" }).click();
  const editor = page.getByRole("dialog");
  await getField(editor, "Name").fill("<b>Salt</b>");
  await scanCode(page, BARCODES.unknown);
  await page.keyboard.press("Enter");
  await expect(getField(editor, "Price")).toBeFocused();
  await expectAccessibleInBothVariants(page, "products-price-missing");
  await getField(editor, "Price").fill("৪২");
  await page.keyboard.press("Enter");

  await expect(getField(page, "Price: <b>Salt</b>")).toHaveValue("42.00");
  expect(await catalog.listProducts()).toMatchObject([
    { name: "<b>Salt</b>", price: 4200, barcodes: [BARCODES.unknown] },
  ]);
});

test("cells are edited by keyboard alone, and a rejected value changes nothing", async ({ page, catalog }) => {
  await catalog.open("Products");
  await expect(getTableRows(page)).toHaveCount(5);
  await pressKeys(page, "ArrowDown", "Tab", "6", "5", "ArrowDown", "8", "0");
  await pressKeys(page, "Tab", "7", "1", "Tab", "9", "Enter", "Tab");
  await page.keyboard.press("Space");
  await catalog.expectProduct("SOAP", { price: 6500 });
  await catalog.expectProduct("RICE", { price: 8000, cost: 7100, stock: 9000, favourite: true });
  await page.keyboard.press("Tab");
  await page.keyboard.press("Tab");
  await expect(getButton(page, "Change prices")).toBeFocused();

  const price = getField(page, "Price: Soybean oil");
  await price.fill("lots");
  await price.press("Enter");
  await expect(page.getByText("“lots” is not a number.")).toBeVisible();
  await expectAccessibleInBothVariants(page, "products-refused");
  await price.press("Escape");
  await expect(price).toHaveValue("190.00");

  await getField(page, "Name: Tea leaves").fill("Black tea");
  await price.focus();
  await catalog.expectProduct("TEA", { name: "Black tea" });
  await catalog.expectProduct("OIL", { price: 19_000 });
});

test("the list is filtered by text, a scan, a category or a status", async ({ page, catalog }) => {
  await catalog.open("Products");
  const expectOnlyProduct = async (name: string): Promise<void> => {
    await expect(getTableRows(page)).toHaveCount(1);
    await expect(getField(page, `Name: ${name}`)).toBeVisible();
  };
  await getField(page, "Name, SKU or barcode").fill("চাল");
  await expectOnlyProduct("Miniket rice");
  await scanCode(page, BARCODES.oil);
  await expectOnlyProduct("Soybean oil");
  await scanCode(page, BARCODES.unknown);
  await clickButton(page, "Add as a new product");
  await expect(getButton(page, `Remove ${BARCODES.unknown}`)).toBeVisible();
  await page.keyboard.press("Escape");
  await expectAccessibleInBothVariants(page, "products-no-match");
  await clickButton(page, "Show all products");

  await selectOption(getField(page, "Category"), "No category");
  await expectOnlyProduct("Vegetables");
  await selectOption(getField(page, "Category"), "All categories");
  await selectOption(getField(page, "Show"), "Low on stock");
  await expectOnlyProduct("Bath soap");
});

test("a long catalog is rendered a page at a time", async ({ page, catalog }) => {
  const items = Array.from({ length: 2000 }, (_, index) => `Item ${1000 + index},5`);
  await catalog.open("Products", ["name,price", ...items].join("\n"));
  await expect(page.getByText("2,000 products")).toBeVisible();
  await expect(getTableRows(page)).toHaveCount(50);
  await clickButton(page, "Next page");
  await expect(getTableRows(page).first().getByLabel("Name: Item 1050")).toBeInViewport();
});

test("the editor sends only what changed, so a concurrent edit is preserved", async ({ page, catalog }) => {
  await catalog.open("Products");
  await clickButton(page, "Edit Soybean oil");
  const editor = page.getByRole("dialog");
  const { id } = await catalog.getProduct("OIL");
  await catalog.till.runCommand("save_product", { uuid: crypto.randomUUID(), id, form: { price: "199" } });
  await createCashSale(catalog.till, "OIL");

  await scanCode(page, BARCODES.soap);
  await expect(editor.getByText("Bath soap has this barcode too")).toBeVisible();
  await getField(editor, "Other names").fill("Teel");
  await selectOption(getField(editor, "Tax"), "Other");
  await getField(editor, "Tax rate").fill("7.5");
  await expectAccessibleInBothVariants(page, "products-editor");
  await getButton(editor, `Remove ${BARCODES.soap}`).click();

  await clickButton(editor, "Stock history");
  await expect(getTableRows(page.getByRole("dialog", { name: "Stock history" }))).toHaveText([
    /Sold.*−1/s,
    /Counted.*= 40/s,
  ]);
  await expectAccessibleInBothVariants(page, "products-history");
  await page.keyboard.press("Escape");
  await clickButton(editor, "Save");
  const preserved = { price: 19_900, stock: 39_000, barcodes: [BARCODES.oil] };
  await catalog.expectProduct("OIL", { ...preserved, aliases: ["Teel"], tax_rate: 7500 });
});

test("a variant starts from its product, and as a pack shares its stock", async ({ page, catalog }) => {
  await catalog.open("Products");
  await clickButton(page, "Edit Soybean oil");
  const editor = page.getByRole("dialog");
  await clickButton(editor, "Add a variant");
  await expect(getField(editor, "Variant")).toBeFocused();
  await getField(editor, "Variant").fill("Case");
  await getField(editor, "SKU").fill("OIL");
  await getField(editor, "Price").fill("740");
  await editor.getByRole("switch", { name: "Pack" }).click();
  await getField(editor, "Pack of").fill("soybean");
  await page.keyboard.press("Enter");
  await expect(getField(editor, "Quantity in a pack")).toBeFocused();
  await getField(editor, "Quantity in a pack").fill("4");
  await page.keyboard.press("Enter");
  await expect(editor.getByText("Another product already has the SKU OIL.")).toBeVisible();
  await expectAccessibleInBothVariants(page, "products-pack");
  await getField(editor, "SKU").fill("OIL-4");
  await page.keyboard.press("Enter");

  const pack = { of: (await catalog.getProduct("OIL")).id, size: 4000 };
  await catalog.expectProduct("OIL-4", {
    name: "Soybean oil",
    variant: "Case",
    barcodes: [],
    pack,
    stock: 10_000,
    cost: null,
  });
  await catalog.expectProduct("OIL", { variant: "", price: 19_000, stock: 40_000 });
});

test("an archived product leaves the list until it is restored", async ({ page, catalog }) => {
  await catalog.open("Products");
  await clickButton(page, "Edit Tea leaves");
  await clickButton(page, "Archive");
  await expect(getTableRows(page)).toHaveCount(4);
  await selectOption(getField(page, "Show"), "Archived");
  await clickButton(page, "Edit Tea leaves");
  await clickButton(page, "Restore");
  await catalog.expectProduct("TEA", { archived: false });
});

test("repricing changes the filtered or the selected products as previewed", async ({ page, catalog }) => {
  await catalog.open("Products");
  const dialog = page.getByRole("dialog");
  await selectOption(getField(page, "Category"), "Kitchen");
  await expect(getTableRows(page)).toHaveCount(3);
  await clickButton(page, "Change prices");
  await getField(dialog, "By").fill("10");
  await getField(dialog, "Round to the nearest").fill("5");
  await expect(getTableRows(dialog)).toHaveText([/৳78.00\s*৳85.00/, /৳190.00\s*৳210.00/, /৳250.00\s*৳275.00/]);
  await expectAccessibleInBothVariants(page, "products-reprice");
  await clickButton(dialog, "Change 3 prices");

  await getField(page, "Tick Miniket rice").check();
  await clickButton(page, "Change prices");
  await dialog.getByRole("radio", { name: "Lower" }).check();
  await dialog.getByRole("radio", { name: "৳" }).check();
  await getField(dialog, "By").fill("2");
  await clickButton(dialog, "Change 1 price");
  await expect(dialog).toBeHidden();
  expect((await catalog.listProducts()).map(({ price }) => price)).toEqual([6000, 8300, 21_000, 27_500, null]);
});

test("labels go to the receipt printer or to A4, and the catalog to a file", async ({ page, catalog, printer }) => {
  await catalog.open("Products");
  const dialog = page.getByRole("dialog");
  await getField(page, "Tick Bath soap").check();
  await getField(page, "Tick Soybean oil").check();
  await expectAccessibleInBothVariants(page, "products-ticked");
  await clickButton(page, "Labels");
  await getField(dialog, "Copies: Bath soap").fill("3");
  await expect(dialog.getByText("4 labels")).toBeVisible();
  await dialog.getByRole("radio", { name: "The receipt printer" }).check();
  await expectAccessibleInBothVariants(page, "products-labels");
  await clickButton(dialog, "Print");
  await expect.poll(() => printer.printouts.map(({ width }) => width)).toEqual([576]);

  await clickButton(page, "Labels");
  expect(await clickAndGetFilename(getButton(dialog, "Save as PDF"))).toBe("labels.pdf");

  await clickButton(page, "Export");
  await dialog.getByRole("radio", { name: "CSV" }).check();
  const [download] = await Promise.all([page.waitForEvent("download"), getButton(dialog, "Export").click()]);
  expect(await readFile(await download.path(), "utf8")).toContain("মিনিকেট চাল");
});
