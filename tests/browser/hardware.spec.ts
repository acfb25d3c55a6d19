// The printer, the drawer, the scanner and the scale.
import {
  clickButton,
  expect,
  expectAccessibleInBothVariants,
  getButton,
  LoopbackPrinter,
  openScreen,
  scanCode,
  selectOption,
  test,
} from "./support";

test("a network printer is set up, tested and remembered", async ({ page, shop }) => {
  const printer = new LoopbackPrinter();
  await printer.start();
  try {
    await shop.till.open(page);
    await openScreen(page, "Settings");
    await page.getByRole("tab", { name: "Hardware" }).click();
    await expect(page.getByRole("radio", { name: "None" })).toBeChecked();
    await page.getByRole("radio", { name: "Network" }).check();
    await expect(getButton(page, "Print a test page")).toBeDisabled();
    await page.getByLabel("Printer’s address").fill(printer.address);
    await selectOption(page.getByLabel("Paper width"), "58 mm");
    await page.getByRole("switch", { name: "Cash drawer" }).click();
    await expectAccessibleInBothVariants(page, "settings-hardware");

    await page.reload();
    await openScreen(page, "Settings");
    await page.getByRole("tab", { name: "Hardware" }).click();
    await clickButton(page, "Print a test page");
    await clickButton(page, "Test the drawer");
    await expect
      .poll(() => [printer.printouts.map(({ width }) => width), printer.drawerPulseCount])
      .toEqual([[384], 1]);
  } finally {
    await printer.stop();
  }
});

test("a scan test sells nothing, and a scale's layout is saved", async ({ page, shop }) => {
  await shop.till.open(page);
  await openScreen(page, "Settings");
  await page.getByRole("tab", { name: "Hardware" }).click();
  await clickButton(page, "Test the scanner");
  await scanCode(page, "8941100500019", "bengali");
  await expect(page.getByRole("dialog")).toContainText("8941100500019");
  await expectAccessibleInBothVariants(page, "settings-scan");
  await page.keyboard.press("Escape");
  expect((await shop.till.runCommand("get_cart")).lines).toEqual([]);

  await page.getByLabel("Weight prefix").fill("২০, 23");
  await selectOption(page.getByLabel("Item digits"), "4");
  await clickButton(page, "Save");
  await expect(page.getByText("Not saved yet")).toBeHidden();
  expect((await shop.getSession()).settings.labels).toMatchObject({ weight_prefixes: ["20", "23"], item_digits: 4 });
});

test("a sale prints and opens the drawer, and its reprint gains the COPY line", async ({ page, shop, printer }) => {
  await shop.till.runCommand("submit_item_entry", { text: "OIL", scanned: false });
  await shop.till.open(page);
  await expect(page.getByText("৳190.00").first()).toBeVisible();
  await page.keyboard.press("F8");
  await expect.poll(() => [printer.drawerPulseCount, printer.printouts.length]).toEqual([1, 1]);

  await openScreen(page, "Sales");
  await clickButton(page, "Reprint");
  await expect.poll(() => printer.printouts.length).toBe(2);
  const [original, copy] = printer.printouts;
  expect(copy?.height).toBeGreaterThan(original?.height ?? Infinity);
  expect(printer.drawerPulseCount).toBe(1);
});

test("with the printer off the sale stands, and Reprint prints it once it is on", async ({ page, shop, printer }) => {
  await printer.stop();
  await shop.till.runCommand("submit_item_entry", { text: "OIL", scanned: false });
  await shop.till.open(page);
  await expect(page.getByText("৳190.00").first()).toBeVisible();
  await page.keyboard.press("F8");
  const notice = page.getByRole("status").filter({ hasText: "The sale is saved, but its receipt did not print" });
  await expect(notice).toBeVisible();
  await printer.start();
  await clickButton(notice, "Reprint");
  await expect.poll(() => printer.printouts.length).toBe(1);
  expect((await shop.till.runCommand("list_receipts", { filter: {}, offset: 0, limit: 9 })).receipts).toHaveLength(1);
});
