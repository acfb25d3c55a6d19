// The shop's settings, its staff, and this computer's own.
import type { Page } from "@playwright/test";
import {
  clickButton,
  confirmShownCode,
  expect,
  expectAccessibleInBothVariants,
  getButton,
  openTillAtTab,
  selectOption,
  test,
  type Till,
} from "./support";

const openSection = (page: Page, till: Till, name: string): Promise<void> =>
  openTillAtTab(page, till, "Settings", name);

test("the receipt preview updates with the input, and a large logo is resized", async ({ page, shop }) => {
  await openSection(page, shop.till, "Shop and receipt");
  const sample = page.getByRole("region", { name: "A sample receipt" });
  await page.getByLabel("Address", { exact: true }).fill("12 Mirpur Road, Dhaka");
  await expect(sample).toContainText("12 Mirpur Road");
  expect((await shop.getSession()).settings.address).toBe("");

  const file = page.locator("input[type=file]");
  await file.setInputFiles({ name: "notes.png", mimeType: "image/png", buffer: Buffer.from("words") });
  await expect(page.getByText("notes.png is not a picture")).toBeVisible();
  await clickButton(page, "Close");
  await file.setInputFiles({ name: "logo.png", mimeType: "image/png", buffer: await page.screenshot() });
  await expect(sample.locator("img")).toHaveJSProperty("naturalHeight", 192);
  await expectAccessibleInBothVariants(page, "settings-shop");

  // Neither another tab nor another till's edit loses what was typed.
  await page.getByRole("tab", { name: "Staff" }).click();
  await shop.till.runCommand("save_settings", { form: { phone: "01711000000" } });
  await page.getByRole("tab", { name: "Shop and receipt" }).click();
  await expect(page.getByLabel("Phone")).toHaveValue("01711000000");
  await selectOption(page.getByLabel("Time zone"), "Asia/Karachi");
  await clickButton(page, "Save");
  await expect(page.getByText("Not saved yet")).toBeHidden();
  expect((await shop.getSession()).settings).toMatchObject({
    address: "12 Mirpur Road, Dhaka",
    phone: "01711000000",
    timezone: "Asia/Karachi",
    logo: expect.stringMatching(/^iVBOR/),
  });
});

test("tax, rounding, notes and tenders are saved, and an invalid number preserves the input", async ({
  page,
  shop,
}) => {
  await openSection(page, shop.till, "Tax and money");
  await expect(page.getByLabel("Usual rate")).toBeVisible();
  await expectAccessibleInBothVariants(page, "settings-money");
  await page.getByRole("radio", { name: "Added at the till" }).check();
  await page.getByLabel("Usual rate").fill("lots");
  await page.getByLabel("Round cash").fill("5");
  await page.getByLabel("Note or coin 1", { exact: true }).fill("");
  await clickButton(page, "Add a note or coin");
  await page.keyboard.insertText("2000");
  await clickButton(page, "Remove Rocket");
  await clickButton(page, "Move bKash up");
  await clickButton(page, "Add a way of paying");
  await page.keyboard.insertText("Upay");
  await clickButton(page, "Save");
  await expect(page.getByRole("alert")).toContainText("“lots” is not a number");
  await expectAccessibleInBothVariants(page, "settings-money-refused");

  await page.getByLabel("Usual rate").fill("7.50");
  await page.keyboard.press("Enter");
  await expect(page.getByLabel("Usual rate")).toHaveValue("7.5");
  const { settings } = await shop.getSession();
  expect(settings).toMatchObject({ tax_included: false, tax_rate: 7500, cash_step: 500 });
  expect(settings.denominations.slice(0, 2)).toEqual([200_000, 50_000]);
  expect(settings.tenders.map(({ name }) => name).filter(Boolean)).toEqual(["bKash", "Nagad", "Bangla QR", "Upay"]);
  expect(settings.tenders[1]?.method).toBe("bkash");
});

test("a shop with no staff is warned, sets its owner's PIN and makes a recovery code", async ({
  page,
  server,
  till,
}) => {
  await till.join(server);
  await openSection(page, till, "Staff");
  await expect(page.getByText("Anyone can do anything")).toBeVisible();
  await expectAccessibleInBothVariants(page, "settings-no-staff");
  await clickButton(page, "Set the owner’s PIN");
  await page.getByRole("dialog").getByLabel("Name").fill("Rahman");
  await page.getByLabel("PIN", { exact: true }).fill("4321");
  await page.getByLabel("Type it again").fill("4321");
  await clickButton(page, "Save");
  await clickButton(page, "Make a code");
  await clickButton(page, "Show the code");
  await confirmShownCode(page);
  await expect(getButton(page, "Make a new code")).toBeVisible();
});

test("staff are added, promoted and archived, and the recovery code is renewed", async ({ page, shop }) => {
  await openSection(page, shop.till, "Staff");
  await clickButton(page, "Add someone");
  await page.getByRole("dialog").getByLabel("Name").fill("Mina");
  await page.getByLabel("PIN", { exact: true }).fill("5555");
  await page.getByLabel("Type it again").fill("5555");
  await clickButton(page, "Save");
  await clickButton(page, "Mina Cashier");
  await page.getByRole("radio", { name: /^Manager/ }).check();
  await expectAccessibleInBothVariants(page, "settings-member");
  await clickButton(page, "Save");
  await selectOption(page.getByLabel("Lock a till"), "30 minutes");
  await expect.poll(async () => (await shop.getSession()).settings.lock_minutes).toBe(30);
  await expectAccessibleInBothVariants(page, "settings-staff");
  await clickButton(page, "Mina Manager");
  await page.getByRole("switch", { name: "Archived" }).click();
  await clickButton(page, "Save");
  await expect(getButton(page, "Mina Archived")).toBeVisible();

  await clickButton(page, "Make a new code");
  await clickButton(page, "Show the code");
  await expect(page.getByRole("dialog", { name: "Write down your recovery code" })).toBeVisible();
  await expectAccessibleInBothVariants(page, "settings-recovery");
  const recovery_code = await confirmShownCode(page);
  const staff = (await shop.getSession()).current_staff ?? "";
  await expect(shop.till.runCommand("reset_owner_pin", { staff, recovery_code, pin: "9999" })).resolves.toBeNull();
});

test("a cashier is shown only this computer's settings, which apply immediately", async ({ page, shop }) => {
  await shop.signInCashier();
  await openSection(page, shop.till, "This computer");
  await expect(page.getByRole("tab")).toHaveText(["Hardware", "This computer"]);
  await expect(page.getByText((await shop.getSession()).directory)).toBeVisible();
  await expectAccessibleInBothVariants(page, "settings-computer");
  await page.getByRole("radio", { name: "Dark" }).check();
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  await page.getByRole("radio", { name: "বাংলা" }).check();
  await expect(page.getByRole("heading", { name: "সেটিংস" })).toBeVisible();
});
