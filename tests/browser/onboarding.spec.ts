// Onboarding, and a database that cannot be opened.
import type { Page } from "@playwright/test";
import { readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import {
  confirmShownCode,
  expect,
  expectAccessible,
  openScreen,
  PASSWORD,
  PRODUCTS_CSV,
  selectOption,
  switchToBengaliVariant,
  test,
} from "./support";

const clickButtonContaining = (page: Page, name: string): Promise<void> => page.getByRole("button", { name }).click();

test("a new shop has its recovery code typed back, and then sells", async ({ page, till }) => {
  await till.open(page);
  await expectAccessible(page, "first-run");
  await clickButtonContaining(page, "Start a new shop");
  await page.getByLabel("Shop name").fill("Rahim <b>Store</b>");
  await page.getByLabel("Your name").fill("Rahim");
  await selectOption(page.getByLabel("Country"), "Bangladesh (BDT)");
  await page.getByLabel("Choose a PIN").fill("12");
  await page.getByLabel("Type it again").fill("13");
  await expect(page.getByText("The two PINs are not the same.")).toBeVisible();
  await page.getByLabel("Type it again").fill("12");
  await clickButtonContaining(page, "Start the shop");
  await expect(page.getByText("A PIN is 4 to 12 digits.")).toBeVisible();
  await expectAccessible(page, "first-start");

  await page.getByLabel("Choose a PIN").fill("1234");
  await page.getByLabel("Type it again").fill("1234");
  await clickButtonContaining(page, "Start the shop");
  await expect(page.getByLabel("Recovery code")).toHaveText(/^\d{4}(-\d{4}){4}$/);
  await expectAccessible(page, "first-code");
  await clickButtonContaining(page, "I have written it down");
  await page.getByLabel("Recovery code").fill("1111-2222-3333-4444-5555");
  await clickButtonContaining(page, "Confirm");
  await expect(page.getByText("That recovery code is not right.")).toBeVisible();
  await expectAccessible(page, "first-code-confirm");
  await clickButtonContaining(page, "Back");
  await confirmShownCode(page);
  await clickButtonContaining(page, "Skip for now");
  await openScreen(page, "Sync");
  await expect(page.getByText("This is the shop's main computer.")).toBeVisible();

  await till.stop();
  await till.open(page);
  await expect(page.getByRole("heading", { name: "Rahim <b>Store</b>" })).toBeVisible();
  await expect(page.getByRole("button", { name: "Unlock" })).toBeVisible();
});

test("signing in to a server refuses a wrong password, then brings the catalog", async ({
  page,
  server,
  till,
  newTill,
}) => {
  await newTill().join(server, PRODUCTS_CSV);
  await till.open(page);
  await clickButtonContaining(page, "Join your shop");
  await page.getByRole("radio", { name: "On a server" }).check();
  await page.getByLabel("Server address").fill(server.url);
  await page.getByLabel("Login").fill("owner");
  await page.getByLabel("Password").fill("not the password");
  await clickButtonContaining(page, "Sign in");
  await expect(page.getByText("The login or the password is not right.")).toBeVisible();
  await expectAccessible(page, "first-sign-in");
  await page.getByLabel("Password").fill(PASSWORD);
  await clickButtonContaining(page, "Sign in");
  await openScreen(page, "Sync");
  await expect(page.getByText("Connected to the server.")).toBeVisible();
  await expect.poll(async () => (await till.runCommand("search_entry", { text: "ghee" })).products).toHaveLength(1);
});

test("the language is switched at once and remembered", async ({ page, till }) => {
  await till.open(page);
  await switchToBengaliVariant(page);
  await page.reload();
  await expect(page.getByRole("heading", { name: "রসিদে স্বাগতম" })).toBeVisible();
  await expectAccessible(page, "first-run-bn");
  await clickButtonContaining(page, "আপনার দোকানে যুক্ত হোন");
  await expect(page.getByText("এই নেটওয়ার্কে কোনো মূল কম্পিউটার পাওয়া যায়নি।")).toBeVisible();
  await expectAccessible(page, "first-join-bn");
  await clickButtonContaining(page, "পেছনে");
  await clickButtonContaining(page, "নতুন দোকান চালু করুন");
  await expectAccessible(page, "first-start-bn");
});

test("data with no readable copy is reported and left as it is, and opens once it is repaired", async ({
  page,
  server,
  till,
}) => {
  await till.join(server, PRODUCTS_CSV);
  const directory = join(till.dataDirectory, "shops");
  const paths = (await readdir(directory)).map((name) => join(directory, name));
  const originals = await Promise.all(paths.map((path) => readFile(path)));
  const damaged = Buffer.alloc(8192, "damaged");
  for (const path of paths) await writeFile(path, damaged);

  await till.open(page);
  await expect(page.getByText("The shop's data file is damaged.")).toBeVisible();
  await expectAccessible(page, "broken");
  expect(damaged.equals(await readFile(paths.find((path) => path.endsWith(".db"))))).toBe(true);

  for (const [index, path] of paths.entries()) await writeFile(path, originals[index]);
  await clickButtonContaining(page, "Try again");
  await expect(page.getByRole("navigation")).toBeVisible();
});
