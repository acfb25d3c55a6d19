// The Sell screen's cart, against the real core.
import {
  CODES,
  delayCommand,
  expect,
  expectAccessible,
  getCartLines,
  getCartTotal,
  getEntryInput,
  getLastSale,
  listReceiptSummaries,
  openCheckout,
  pressKeys,
  scanCode,
  seedShop,
  test,
  typeText,
} from "./support";

test.describe("a stocked shop", () => {
  test.beforeEach(async ({ page, server, till }) => {
    await seedShop(till, server);
    await openCheckout(page, till);
  });

  test("three scans and F8 are a cash sale, whose receipt stays until the next scan", async ({ page, till }) => {
    for (const code of [CODES.oil, CODES.soap, CODES.tea]) await scanCode(page, code);
    await page.keyboard.press("F8");
    await expect(getLastSale(page)).toContainText("Sold for ৳500.00");
    await expect(page.getByRole("group", { name: "Receipt" })).toContainText("Tea leaves");
    expect(await listReceiptSummaries(till)).toEqual(["50000 cash"]);

    await page.keyboard.press("Enter");
    await page.keyboard.press("F8");
    await expect(getLastSale(page)).toBeVisible();
    await scanCode(page, CODES.soap);
    await expect(getCartLines(page)).toHaveText([/Bath soap/]);
    await expect(getLastSale(page)).toBeHidden();
    expect(await listReceiptSummaries(till)).toHaveLength(1);
  });

  test("dal=50, Enter and F8 sell ৳50 of lentils, though typed before the core answers", async ({ page, till }) => {
    const release = await delayCommand(page, "submit_item_entry");
    await typeText(page, "dal=50\n", 5);
    await page.keyboard.press("F8");
    release();
    await expect(page.getByRole("group", { name: "Receipt" })).toContainText("0.37");
    expect(await listReceiptSummaries(till)).toEqual(["5000 cash"]);
  });

  test("F8 typed after words that match nothing pays nothing", async ({ page, till }) => {
    await scanCode(page, CODES.oil);
    const release = await delayCommand(page, "submit_item_entry");
    await typeText(page, "zzzz\n");
    await page.keyboard.press("F8");
    release();
    await expect(page.getByText("Not paid yet")).toBeVisible();
    await expect(getEntryInput(page)).toHaveValue("zzzz");
    expect(await listReceiptSummaries(till)).toEqual([]);

    await page.getByRole("button", { name: "Sell it as a new item" }).click();
    await typeText(page, "15\n");
    await expect(getCartLines(page)).toHaveText([/Soybean oil/, /zzzz.*৳15\.00/]);
  });

  test("results show both names, price and stock, and the arrows choose among them", async ({ page }) => {
    await typeText(page, "2*rice");
    const results = page.getByRole("option");
    await expect(results).toHaveText([/Miniket rice\s*মিনিকেট চাল\s*৳78\.00\/kg\s*500 kg in stock/, /Out of stock/]);
    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("Enter");
    await expect(getCartLines(page)).toHaveText([/Nazirshail rice\s*2 kg × ৳86\.00\s*Low stock/]);
    await expect(getEntryInput(page)).toHaveValue("");
  });

  test("the arrows select and count, and Delete removes", async ({ page }) => {
    for (const code of [CODES.oil, CODES.soap, CODES.tea]) await scanCode(page, code);
    await pressKeys(page, "ArrowUp", "ArrowRight", "ArrowRight", "ArrowLeft", "ArrowUp", "Delete");
    await expect(getCartLines(page)).toHaveText([/Bath soap\s*2 ×/, /Tea leaves/]);
    await expect(getCartTotal(page)).toHaveText("৳370.00");
  });

  test("F9 changes a line's quantity, amount, price, discount and note", async ({ page }) => {
    await typeText(page, "dal\n");
    const changes = [
      ["Alt+1", "2", /2 kg × ৳135\.00.*৳270\.00/],
      ["Alt+2", "135", /1 kg × ৳135\.00/],
      ["Alt+3", "140", /1 kg × ৳140\.00\s*৳135\.00/],
      ["Alt+4", "10", /10% off.*৳126\.00/],
      ["Alt+5", "20", /৳20\.00 off.*৳120\.00/],
      ["Alt+6", "two bags", /two bags/],
    ] as const;
    for (const [shortcut, value, expectedText] of changes) {
      await page.keyboard.press("F9");
      await page.keyboard.press(shortcut);
      await typeText(page, `${value}\n`);
      await expect(getCartLines(page)).toHaveText([expectedText]);
    }
  });

  test("a rejected value is restored with its error", async ({ page }) => {
    await scanCode(page, CODES.oil);
    await page.keyboard.press("F9");
    await typeText(page, "0\n");
    await expect(page.getByRole("alert")).toContainText("not possible");
    await expect(page.getByRole("textbox", { name: "Quantity" })).toHaveValue("0");
    await expectAccessible(page);
    await page.keyboard.press("Escape");
    await expect(getEntryInput(page)).toBeFocused();
    await expect(getCartTotal(page)).toHaveText("৳190.00");
  });

  test("F3 takes a percentage off, or makes ৳512 a round 500", async ({ page }) => {
    await typeText(page, "2*tea\nblue pen\n");
    await page.keyboard.press("F3");
    await typeText(page, "10\n");
    await expect(getCartTotal(page)).toHaveText("৳460.80");
    await page.keyboard.press("F3");
    await page.keyboard.press("Alt+3");
    await typeText(page, "500\n");
    await expect(getCartTotal(page)).toHaveText("৳500.00");
    await expect(page.getByText("−৳12.00")).toBeVisible();
    await page.getByRole("button", { name: "Remove: Discount" }).click();
    await expect(getCartTotal(page)).toHaveText("৳512.00");
  });

  test("F4 parks a cart with its customer, and recalls it", async ({ page }) => {
    await scanCode(page, CODES.oil);
    await page.keyboard.press("F2");
    await typeText(page, "rah\n");
    await expect(page.getByRole("button", { name: /Rahim Uddin.*৳100\.00/ })).toBeVisible();
    await page.keyboard.press("F4");
    await scanCode(page, CODES.soap);
    await page.keyboard.press("F8");
    await page.keyboard.press("F4");
    await expect(page.getByRole("listbox", { name: "Parked carts" })).toBeFocused();
    await page.keyboard.press("Enter");
    await expect(getCartLines(page)).toHaveText([/Soybean oil/]);
    await expect(page.getByRole("button", { name: /Rahim Uddin/ })).toBeVisible();
  });

  test("clearing the cart asks first", async ({ page }) => {
    await scanCode(page, CODES.oil);
    await page.getByRole("button", { name: "Clear the cart" }).click();
    await expect(page.getByRole("dialog")).toContainText("৳190.00");
    await expectAccessible(page);
    await page.keyboard.press("Enter");
    await expect(getCartLines(page)).toHaveCount(0);
    await expect(getEntryInput(page)).toBeFocused();
  });

  test("a sale can be made by touch alone", async ({ page, till }) => {
    const tapButton = (name: string | RegExp): Promise<void> => page.getByRole("button", { name, exact: true }).click();
    await tapButton(/^Vegetables/);
    for (const name of ["4", "5", "Add to cart", "Household", /^Red pen/, "One more", "Edit item", "3"])
      await tapButton(name);
    await tapButton("Apply");
    await expect(getCartTotal(page)).toHaveText("৳75.00");
    for (const name of ["Pay", "1", "0", "0"]) await tapButton(name);
    await page.getByRole("button", { name: "Complete sale" }).dblclick({ delay: 50 });
    await expect(getLastSale(page)).toContainText("Change ৳25.00");
    expect(await listReceiptSummaries(till)).toEqual(["7500 cash"]);
  });

  test("the cart survives a crash of the core", async ({ page, till }) => {
    await scanCode(page, CODES.oil);
    await typeText(page, "dal=50\n");
    await expect(getCartTotal(page)).toHaveText("৳240.00");
    await page.goto("about:blank");
    await till.stop();
    await openCheckout(page, till);
    await expect(getCartLines(page)).toHaveText([/Soybean oil/, /Masoor dal/]);
    await page.keyboard.press("F8");
    await expect(getLastSale(page)).toContainText("৳240.00");
  });

  test("a long cart renders few rows, follows the scan, and scrolls to its first line", async ({ page, till }) => {
    // Weighed lines are never merged.
    for (let line = 0; line < 200; line++)
      await till.runCommand("submit_item_entry", { text: "0.5*miniket", scanned: false });
    await scanCode(page, CODES.oil);
    await expect(getCartLines(page).filter({ hasText: "Soybean oil" })).toBeInViewport({ ratio: 0.95 });
    await expect(getCartTotal(page)).toHaveText("৳7,990.00");
    expect(await getCartLines(page).count()).toBeLessThan(50);
    await getCartLines(page).last().hover();
    await page.mouse.wheel(0, -20_000);
    await expect(page.locator('[aria-posinset="1"]')).toBeInViewport();
    await scanCode(page, CODES.oil);
    await expect(getCartLines(page).filter({ hasText: "2 × ৳190.00" })).toBeInViewport({ ratio: 0.95 });
  });

  test("the hint that no shift is open goes once one is", async ({ page, till }) => {
    await expect(page.getByText("No shift is open")).toBeVisible();
    await till.runCommand("open_shift", { uuid: crypto.randomUUID(), float: "500" });
    await expect(page.getByText("No shift is open")).toBeHidden();
  });
});

test("an empty shop says what to do next", async ({ page, server, till }) => {
  await till.join(server);
  await openCheckout(page, till);
  await expect(page.getByRole("button", { name: "Add products" })).toBeVisible();
  await expectAccessible(page, "sell-empty-shop");
});
