// The lock screen.
import { addStaff, enterPin, expect, expectAccessible, PINS, startShop, switchToBengaliVariant, test } from "./support";

test("staff switch by PIN, by touch or by keyboard, and a wrong PIN opens nothing", async ({ page, till }) => {
  await startShop(till);
  await addStaff(till, "manager", "cashier");
  await till.open(page);
  await page.getByRole("button", { name: "Rahim: lock or switch user" }).click();
  await enterPin(page, "cashier", PINS.owner);
  await expect(page.getByText("That PIN is not right.")).toBeVisible();
  await expectAccessible(page, "locked");

  for (const digit of PINS.cashier) await page.getByRole("button", { name: digit, exact: true }).click();
  await page.getByRole("button", { name: "Unlock" }).click();
  await expect(page.getByRole("button", { name: "Kamal: lock" })).toBeVisible();

  await page.keyboard.press("Control+L");
  await expect(page.getByLabel("PIN", { exact: true })).toBeFocused();
  await page.keyboard.press("ArrowUp");
  await page.keyboard.type(`${PINS.manager}\n`);
  await expect(page.getByRole("button", { name: "Mina: lock" })).toBeVisible();

  await page.keyboard.press("Control+8");
  await expect(page.getByRole("tab", { name: "Waiting" })).toBeVisible();
  await page.keyboard.press("Control+L");
  await expect(page.getByRole("button", { name: "Unlock" })).toBeVisible();
  await switchToBengaliVariant(page);
  await expectAccessible(page, "locked-bn");
});

test("an idle till locks itself, and a busy one does not", async ({ page, till }) => {
  await startShop(till);
  await page.clock.install();
  await till.open(page);
  for (let round = 0; round < 2; round += 1) {
    await page.keyboard.press("Shift");
    await page.clock.fastForward("10:00");
  }
  expect(await till.runCommand("get_session")).toMatchObject({ role: "owner" });
  await page.clock.fastForward("06:00");
  await expect(page.getByRole("button", { name: "Unlock" })).toBeVisible();
});

test("the recovery code resets a forgotten owner PIN", async ({ page, till }) => {
  const code = await startShop(till);
  await till.runCommand("lock_till");
  await till.open(page);
  await page.getByRole("button", { name: "Forgot your PIN?" }).click();
  await page.getByLabel("Recovery code").fill("0000-0000-0000-0000-0000");
  await page.getByLabel("New PIN").fill("8642");
  await page.getByLabel("Type it again").fill("8642");
  await page.getByRole("button", { name: "Set PIN" }).click();
  await expect(page.getByText("That recovery code is not right.")).toBeVisible();
  await expectAccessible(page, "reset-pin");
  await page.getByLabel("Recovery code").fill(code);
  await page.getByRole("button", { name: "Set PIN" }).click();
  await page.getByRole("button", { name: "Rahim: lock" }).click();
  await enterPin(page, "owner", "8642");
  await expect(page.getByRole("navigation")).toBeVisible();
});
