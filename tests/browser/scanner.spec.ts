// Scans, whatever the layout and whatever has the focus, against the real core.
import {
  CODES,
  delayCommand,
  expect,
  getCartLines,
  getCartTotal,
  getEntryInput,
  getLastSale,
  listReceiptSummaries,
  openCheckout,
  openScreen,
  scanCode,
  seedShop,
  test,
  typeText,
} from "./support";

test.beforeEach(async ({ page, server, till }) => {
  await seedShop(till, server);
  await openCheckout(page, till);
});

test("a scan finds its product under Bengali and Belgian layouts", async ({ page }) => {
  for (const layout of ["bengali", "avro", "belgian"] as const) await scanCode(page, CODES.oil, layout);
  await expect(getCartLines(page)).toHaveText([/Soybean oil\s*3 ×/]);
  await expect(getEntryInput(page)).toHaveValue("");
});

test("a scan in a button, a quantity or the cash field changes no field and presses nothing", async ({
  page,
  till,
}) => {
  await scanCode(page, CODES.oil);
  await expect(getCartTotal(page)).toHaveText("৳190.00");
  await page.getByRole("button", { name: "Exact cash" }).focus();
  await scanCode(page, CODES.soap);
  await expect(getCartTotal(page)).toHaveText("৳250.00");

  await page.keyboard.press("F9");
  await typeText(page, "7");
  await scanCode(page, CODES.tea, "belgian");
  await expect(getCartTotal(page)).toHaveText("৳500.00");
  await expect(page.getByRole("textbox", { name: "Quantity" })).toHaveValue("7");
  await page.keyboard.press("Escape");

  await typeText(page, "+");
  const cash = page.getByLabel("Cash received");
  await expect(cash).toHaveValue("500.00");
  await scanCode(page, CODES.soap);
  // Untouched, it follows the total, and stays selected.
  await expect(cash).toHaveValue("560.00");
  await typeText(page, "1000");
  await scanCode(page, CODES.soap, "avro");
  await expect(getCartTotal(page)).toHaveText("৳620.00");
  await expect(cash).toHaveValue("1000");
  expect(await listReceiptSummaries(till)).toEqual([]);
});

test("ten scans made while look-ups hang are a quantity of ten", async ({ page }) => {
  const release = await delayCommand(page, "submit_item_entry");
  for (let count = 0; count < 10; count++) await scanCode(page, CODES.oil);
  release();
  await expect(getCartLines(page)).toHaveText([/Soybean oil\s*10 ×/]);
});

test("a scale's label carries the weight", async ({ page }) => {
  await scanCode(page, "2100001027506");
  await expect(getCartLines(page)).toHaveText([/2\.75 kg × ৳3\.99.*৳10\.97/]);
});

test("fast typing is not recognized as a scan", async ({ page }) => {
  await scanCode(page, CODES.oil);
  await typeText(page, "+10000\n", 50);
  await expect(getLastSale(page)).toContainText("Change ৳9,810.00");
  await typeText(page, "miniket\n", 5);
  await expect(getCartLines(page)).toHaveText([/Miniket rice/]);
});

test("35, Enter and F8 sell an unknown barcode, which is known from then on", async ({ page, till }) => {
  await scanCode(page, CODES.unknown);
  await expect(page.getByRole("textbox", { name: "Price" })).toBeFocused();
  await typeText(page, "35\n");
  await page.keyboard.press("F8");
  await expect(getLastSale(page)).toContainText("৳35.00");
  await scanCode(page, CODES.unknown);
  await expect(getCartTotal(page)).toHaveText("৳35.00");
  expect(await listReceiptSummaries(till)).toEqual(["3500 cash"]);
});

test("those keys work even when they come before the price field does", async ({ page, till }) => {
  const release = await delayCommand(page, "submit_item_entry");
  await scanCode(page, CODES.unknown);
  await typeText(page, "35\n");
  await page.keyboard.press("F8");
  release();
  await expect(getLastSale(page)).toContainText("৳35.00");
  expect(await listReceiptSummaries(till)).toEqual(["3500 cash"]);
});

test("an unknown barcode blocks payment, but not the scans after it", async ({ page, till }) => {
  for (const code of [CODES.unknown, CODES.oil, CODES.unknown]) await scanCode(page, code);
  await page.keyboard.press("F8");
  await expect(page.getByText("Not paid yet")).toBeVisible();
  await expect(page.getByText("scanned 2 times")).toBeVisible();
  await typeText(page, "20");
  await page.keyboard.press("Tab");
  await typeText(page, "Lozenge\n");
  await expect(getCartLines(page)).toHaveText([/Soybean oil/, /Lozenge\s*2 × ৳20\.00/]);
  expect(await listReceiptSummaries(till)).toEqual([]);
});

test("an unknown barcode can be linked to a product", async ({ page }) => {
  await scanCode(page, CODES.unknown);
  await expect(page.getByRole("heading", { name: "Unknown barcode" })).toBeVisible();
  await page.keyboard.press("F9");
  await page.getByLabel("Product's name").fill("soap");
  await expect(page.getByRole("option", { selected: true })).toContainText("Bath soap");
  await page.keyboard.press("Enter");
  await scanCode(page, CODES.unknown);
  await expect(getCartLines(page)).toHaveText([/Bath soap\s*2 ×/]);
});

test("a code that two products share offers the choice", async ({ page }) => {
  await scanCode(page, CODES.shared);
  await expect(page.getByRole("listbox", { name: "Which one is it?" })).toBeFocused();
  await page.keyboard.press("ArrowDown");
  const selectedName = await page.getByRole("option", { selected: true }).locator(".name").innerText();
  await page.keyboard.press("Enter");
  await expect(getCartLines(page)).toHaveText([new RegExp(selectedName)]);
});

test("scans on another screen are added to the cart", async ({ page }) => {
  await openScreen(page, "Settings");
  await expect(getEntryInput(page)).toBeHidden();
  await scanCode(page, CODES.oil);
  await scanCode(page, CODES.soap);
  await expect(getCartLines(page)).toHaveText([/Soybean oil/, /Bath soap/]);
});

test("a scan over another screen's dialog changes no input, and is added to the cart when the dialog closes", async ({
  page,
  till,
}) => {
  await till.runCommand("open_shift", { uuid: crypto.randomUUID(), float: "0" });
  await openScreen(page, "Shift");
  await page.getByRole("button", { name: "Cash out" }).click();
  await typeText(page, "40");
  await scanCode(page, CODES.oil);
  await expect(page.getByText("The scan is kept")).toBeVisible();
  await expect(page.getByRole("textbox", { name: "Amount" })).toHaveValue("40");
  await page.keyboard.press("Enter");
  await expect(getCartLines(page)).toHaveText([/Soybean oil/]);
  expect((await till.runCommand("get_open_shift"))?.cash_entries).toMatchObject([{ amount: -4000 }]);
});

test("a scanned receipt opens that sale", async ({ page, till }) => {
  await scanCode(page, CODES.tea);
  await page.keyboard.press("F8");
  await expect(getLastSale(page)).toBeVisible();
  const [sale] = (await till.runCommand("list_receipts", { filter: {}, offset: 0, limit: 1 })).receipts;
  await scanCode(page, sale?.number ?? "");
  await expect(getEntryInput(page)).toBeHidden();
  await expect(page.getByRole("article")).toContainText("Tea leaves");
});
