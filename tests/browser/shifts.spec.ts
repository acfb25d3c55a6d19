// A shift from its float to its Z report.
import { randomUUID } from "node:crypto";
import {
  approveAsOwner,
  clickAndGetFilename,
  clickButton,
  expect,
  expectAccessibleInBothVariants,
  getButton,
  openScreen,
  test,
  typeText,
} from "./support";

test("a cashier counts blind, and only then learns that the drawer is short", async ({ page, shop, printer }) => {
  await shop.signInCashier();
  await shop.till.open(page);
  await page.keyboard.press("Control+4");
  await expect(page.getByLabel("Cash in the drawer now")).toBeFocused();
  await expect(page.getByRole("tab")).toHaveCount(0);
  await expectAccessibleInBothVariants(page, "shift-opening");
  await typeText(page, "1000\n");
  await expect(page.getByText("৳1,000.00")).toBeVisible();
  await shop.createSale(["3*OIL"]);
  await shop.createSale(["SOAP"], "card");

  await page.getByRole("button", { name: "Cash in" }).click();
  await typeText(page, "200\n");
  await expect(page.getByRole("row", { name: "Owner" })).toContainText("+৳200.00");
  await page.getByRole("button", { name: "Cash out" }).click();
  await page.getByLabel("Amount").fill("50");
  await page.getByLabel("Note").fill("Tea");
  await expectAccessibleInBothVariants(page, "shift-cash");
  await page.keyboard.press("Enter");
  await approveAsOwner(page);
  await expect(page.getByRole("row", { name: "Expense · Tea" })).toContainText("−৳50.00");
  await page.getByRole("button", { name: "Open the drawer" }).click();
  await expect.poll(() => [printer.drawerPulseCount, printer.printouts.length]).toEqual([4, 2]);
  await expectAccessibleInBothVariants(page, "shift-running");

  await shop.till.runCommand("submit_item_entry", { text: "2*RICE", scanned: false });
  await shop.till.runCommand("change_cart", { change: { type: "park" } });
  await clickButton(page, "Count and close");
  await expect(page.getByText("1 cart is still parked")).toBeVisible();
  await typeText(page, "1\n1\n\n2\n");
  await page.getByLabel("Any other cash").fill("5");
  await expect(page.getByText("৳1,705.00")).toBeVisible();
  await expect(page.getByRole("main")).not.toContainText("1,720");
  await expectAccessibleInBothVariants(page, "shift-counting");
  await typeText(page, "\n\n\n");

  // 1,000 + 570 + 200 − 50
  await expect(page.getByRole("region", { name: "Z report" })).toContainText("1,720.00");
  await expect(page.getByText("The drawer is short by").locator("..")).toContainText("৳15.00");
  await expect.poll(() => printer.printouts.length).toBe(3);
  await expectAccessibleInBothVariants(page, "shift-closed");
  await clickButton(page, "Done");
  await expect(getButton(page, "Open the shift")).toBeVisible();
});

test("a cashier sees the X report only with a manager's approval", async ({ page, shop }) => {
  await shop.signInCashier();
  await shop.createSale(["OIL"]);
  await shop.till.open(page);
  await openScreen(page, "Shift");
  await page.getByRole("button", { name: "X report" }).click();
  await approveAsOwner(page);
  await expect(page.getByRole("dialog", { name: "X report" })).toContainText("190.00");
  await expectAccessibleInBothVariants(page, "shift-x");
});

test("a manager reads past shifts and saves one as a PDF", async ({ page, shop }) => {
  await shop.createSale(["OIL"]);
  await shop.till.runCommand("close_shift", {
    uuid: randomUUID(),
    count: { denominations: [], loose: "200" },
    note: "Found ten",
  });
  await shop.createSale(["SOAP"]);
  await shop.till.open(page);
  await openScreen(page, "Shift");
  await page.getByRole("tab", { name: "Past shifts" }).click();
  const rows = page.getByRole("list", { name: "Past shifts" }).getByRole("button");
  await expect(rows).toHaveText([/Open/, /Over ৳10.00/]);
  await rows.last().click();
  await expect(page.getByRole("region", { name: "Shift report" })).toContainText("Found ten");
  await expectAccessibleInBothVariants(page, "shift-past");
  expect(await clickAndGetFilename(getButton(page, "Save as PDF"))).toBe("shift.pdf");
});

test.describe("on a touch screen", () => {
  test.use({ hasTouch: true, viewport: { width: 1024, height: 768 } });

  test("a shift is opened, counted and closed with no keyboard", async ({ page, shop }) => {
    async function tapButtons(...names: string[]): Promise<void> {
      for (const name of names) await getButton(page, name).tap();
    }
    await shop.till.open(page);
    await page.getByRole("navigation").getByRole("button", { name: "Shift" }).tap();
    await tapButtons("5", "4", "0", "Open the shift", "Count and close");
    await expect(getButton(page, "Close the shift")).toBeDisabled();
    await page.getByLabel("How many of ৳500.00").tap();
    await tapButtons("1");
    await page.getByLabel("How many of ৳20.00").tap();
    await tapButtons("2", "Close the shift");
    await expect(page.getByText("The drawer is exactly right").locator("..")).toContainText("৳540.00");
  });
});
