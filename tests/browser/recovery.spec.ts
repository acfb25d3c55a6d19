// A wrong clock, an unconfirmed recovery code, a damaged record, and a till that nobody can unlock.
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import {
  addStaff,
  clickButton,
  confirmShownCode,
  createCashSale,
  enterPin,
  expect,
  expectAccessible,
  getButton,
  openScreen,
  PINS,
  PRODUCTS_CSV,
  selectOption,
  startShop,
  test,
} from "./support";

const DAY_MS = 86_400_000;

/** Stops the till, and runs `sql` on its database. */
async function executeSql(till, sql) {
  await till.stop();
  const directory = join(till.dataDirectory, "shops");
  const name = (await readdir(directory)).find((name) => name.endsWith(".db"));
  using database = new DatabaseSync(join(directory, name));
  database.exec(sql);
}

test("a clock that went back is questioned, and a cashier can answer while selling goes on", async ({ page, till }) => {
  await startShop(till);
  await addStaff(till, "cashier");
  await executeSql(till, `UPDATE till SET clock_anchor = ${Date.now() + 400 * DAY_MS}`);
  await till.open(page);
  await enterPin(page, "cashier");
  await expect(page.getByRole("alert")).toContainText("What is today's date?");
  await expect(page.locator("#entry")).toBeFocused();
  await expectAccessible(page, "clock-suspect");

  await clickButton(page, "Set the date");
  const dialog = page.getByRole("dialog");
  await expect(getButton(dialog, "Set the date")).toBeDisabled();
  await dialog.getByLabel("Today's date").fill("5/3/2001");
  await selectOption(dialog.getByLabel("Hour"), "9 pm");
  await selectOption(dialog.getByLabel("Minute"), "15");
  await clickButton(dialog, "Set the date");
  await expect(dialog).toContainText("Is today really 5 Mar 2001?");
  await clickButton(dialog, "Yes, that is today");
  await expect(dialog).toContainText("That cannot be today's date.");
  await expectAccessible(page, "clock-dialog");
  await dialog.getByLabel("Today's date").fill("5/3/2061");
  await clickButton(dialog, "Set the date");
  await clickButton(dialog, "Yes, that is today");
  await expect(page.getByText("This computer's clock is behind.")).toBeVisible();
  expect(await till.runCommand("get_session")).toMatchObject({ today: "2061-03-05" });

  await clickButton(page, "Set the date");
  await dialog.getByLabel("Today's date").fill("6/3/2061");
  await selectOption(dialog.getByLabel("Hour"), "9 am");
  await clickButton(dialog, "Set the date");
  await expect(page.getByText("Changing the till's date and time")).toBeVisible();
  await enterPin(page, "owner");
  await expect.poll(() => till.runCommand("get_session")).toMatchObject({ today: "2061-03-06" });
});

test("a shop that was killed on the recovery code screen asks until a code is confirmed", async ({ page, till }) => {
  const unseenCode = await till.runCommand("start_shop", {
    name: "Shop",
    country: "BD",
    owner: "Rahim",
    pin: PINS.owner,
  });
  await till.stop();
  await till.open(page);
  await enterPin(page, "owner");
  await clickButton(page, "Confirm the code");
  await expectAccessible(page, "code-unconfirmed");
  await clickButton(page, "I do not have it");
  await clickButton(page, "Show the code");
  await expect(getButton(page, "I have written it down")).toBeVisible();

  await till.stop();
  await till.open(page);
  await enterPin(page, "owner");
  await clickButton(page, "Confirm the code");
  await clickButton(page, "I do not have it");
  await clickButton(page, "Show the code");
  const code = await confirmShownCode(page);
  await expect(getButton(page, "Confirm the code")).toBeHidden();
  const staff = (await till.runCommand("get_session")).current_staff;
  await expect(till.runCommand("reset_owner_pin", { staff, recovery_code: unseenCode, pin: "9999" })).rejects.toThrow(
    "WRONG_RECOVERY_CODE",
  );
  await till.runCommand("reset_owner_pin", { staff, recovery_code: code, pin: "9999" });
});

test("an unsent sale with no good copy is listed, can be dismissed, and blocks no other", async ({
  page,
  server,
  till,
}) => {
  await till.join(server, PRODUCTS_CSV);
  await server.stop();
  await createCashSale(till, "GHEE");
  await createCashSale(till, "RICE");
  // Vacuuming removes the stale copies in unused space, which a recovery would find.
  await executeSql(
    till,
    "UPDATE records SET bytes = zeroblob(length(bytes)) WHERE seq = (SELECT min(item) FROM outbox WHERE kind = 'sale'); VACUUM",
  );
  await server.start();
  await till.runCli(["sync"]).catch(() => undefined);
  expect(await server.getTotals()).toEqual({ sales: 1, total: "70.00" });

  await till.open(page);
  await openScreen(page, "Sync");
  await expect(page.getByText("No good copy has been found, so it is not in the books.")).toBeVisible();
  await expect(getButton(page, "Fix")).toBeHidden();
  await expectAccessible(page, "sync-damaged");
  await clickButton(page, "Dismiss");
  await page.getByRole("dialog").getByRole("textbox").fill("The disk lost it");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("heading", { name: "This till has sent everything" })).toBeVisible();
});

test("a till whose staff list has not arrived shows the lock screen", async ({ page, server, till }) => {
  await till.join(server, PRODUCTS_CSV);
  await server.stop();
  await executeSql(till, "UPDATE till SET edits_after = 0");
  await till.open(page);
  await expect(page.getByText("The list of staff has not arrived yet")).toBeVisible();
  await expect(page.getByRole("navigation")).toBeHidden();
  await expectAccessible(page, "locked-no-staff");
  await server.start();
  await till.runCommand("request_sync");
  await expect(page.getByRole("navigation")).toBeVisible();
});

test("a shop whose two owners removed each other gets one back", async ({ page, server, till, newTill }) => {
  const other = newTill();
  await till.join(server, PRODUCTS_CSV);
  await other.join(server);
  const owners = [];
  for (const name of ["Rahim", "Karim"]) {
    const form = { name, role: "owner", pin: PINS.owner, archived: false };
    owners.push({ id: await till.runCommand("save_staff", { uuid: crypto.randomUUID(), form }), form });
  }
  const code = await till.runCommand("propose_recovery_code");
  await till.runCommand("confirm_recovery_code", { code });
  await expect.poll(async () => (await other.runCommand("get_session")).has_recovery_code).toBe(true);
  await server.stop();
  for (const [index, device] of [till, other].entries()) {
    const { id, form } = owners[1 - index];
    await device.runCommand("unlock_till", { staff: owners[index].id, pin: PINS.owner });
    await device.runCommand("save_staff", {
      uuid: crypto.randomUUID(),
      id,
      form: { ...form, pin: "", archived: true },
    });
  }
  await server.start();
  for (const device of [till, other]) await device.runCommand("request_sync");

  await till.open(page);
  await expect(page.getByText("This shop has no owner now.")).toBeVisible();
  await expect(getButton(page, "Sign in")).toBeVisible();
  await expectAccessible(page, "locked-no-owner");
  await clickButton(page, "Bring back the owner");
  await selectOption(page.getByRole("combobox", { name: "Owner" }), "Karim");
  await page.getByLabel("Recovery code").fill(code);
  await page.getByLabel("New PIN").fill("8642");
  await page.getByLabel("Type it again").fill("8642");
  await clickButton(page, "Set PIN");
  await expect(page.getByRole("button", { name: "Karim: lock" })).toBeVisible();
});
