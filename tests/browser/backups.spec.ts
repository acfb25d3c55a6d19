import type { Page } from "@playwright/test";
import { mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import {
  clickButton,
  confirmShownCode,
  createCashSale,
  expect,
  expectAccessible,
  openScreen,
  openTillAtTab,
  PRODUCTS_CSV,
  switchToBengaliVariant,
  test,
  type Till,
} from "./support";

const openBackups = (page: Page, till: Till): Promise<void> => openTillAtTab(page, till, "Settings", "Backups");

async function createDriveDirectory(tempDirectory: string): Promise<string> {
  const driveDirectory = join(tempDirectory, "drive");
  await mkdir(driveDirectory);
  return driveDirectory;
}

async function readTillState(till: Till): Promise<unknown> {
  return {
    summary: await till.runCommand("get_summary", { period: {} }),
    receipts: await till.runCommand("list_receipts", { filter: {}, offset: 0, limit: 10 }),
    products: await till.runCommand("list_products", { filter: {}, offset: 0, limit: 10 }),
    queue: (await till.runCommand("list_queue_items", { list: "waiting", limit: 10 })).map(({ uuid }) => uuid),
  };
}

test("a wiped computer gets its records and its queue back at first run", async ({
  page,
  server,
  till,
  tempDirectory,
}) => {
  await till.join(server, PRODUCTS_CSV);
  await server.stop();
  await createCashSale(till, "2*RICE");
  await createCashSale(till, "GHEE");
  const driveDirectory = await createDriveDirectory(tempDirectory);
  await openBackups(page, till);
  await expect(page.getByRole("group", { name: "Last copy elsewhere" })).toContainText("Not yet");
  await expectAccessible(page, "backups-none");
  await clickButton(page, "Choose a place");
  await clickButton(page, "Show the code");
  const code = await confirmShownCode(page);
  await page.getByRole("textbox", { name: "Folder" }).fill(driveDirectory);
  await page.getByRole("switch", { name: "This folder syncs to the internet" }).click();
  await expectAccessible(page, "backups-place");
  await clickButton(page, "Keep copies here");
  await expect(page.getByRole("group", { name: "Last copy elsewhere" })).not.toContainText("Not yet");
  await expectAccessible(page, "backups");
  const before = await readTillState(till);

  await page.goto("about:blank");
  await till.stop();
  await rm(till.dataDirectory, { recursive: true });
  await till.open(page);
  await expectAccessible(page, "backups-first-run");
  await clickButton(page, "Restore from a backup file");
  await page.getByRole("textbox", { name: "Backup file" }).fill(`${till.dataDirectory}.csv`);
  await clickButton(page, "Continue");
  await expect(page.getByRole("alert")).toContainText("BAD_BACKUP");
  await expectAccessible(page, "backups-bad-file");
  await page
    .getByRole("textbox", { name: "Backup file" })
    .fill(join(driveDirectory, ...(await readdir(driveDirectory))));
  await page.keyboard.press("Enter");
  await page.getByLabel("Recovery code").fill("1111-2222-3333-4444-5555");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText("WRONG_RECOVERY_CODE");
  await expectAccessible(page, "backups-code");
  await page.getByLabel("Recovery code").fill(code);
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog")).toContainText(/Sales in the backup\s*2/);
  await expect(page.getByRole("dialog")).toContainText("This computer takes the place of till A.");
  await clickButton(page, "Restore");
  await expect(page.getByRole("heading", { name: "The backup is restored" })).toBeVisible();
  await clickButton(page, "Continue");
  await expect(page.getByRole("navigation")).toBeVisible();
  expect(await readTillState(till)).toEqual(before);

  await server.start();
  await till.runCommand("request_sync");
  await expect.poll(() => server.getTotals()).toEqual({ sales: 2, total: "440.00" });
});

test("restoring an earlier backup keeps the sales made since", async ({ page, server, till }) => {
  await till.join(server, PRODUCTS_CSV);
  await server.stop();
  await createCashSale(till, "RICE");
  await openBackups(page, till);
  await clickButton(page, "Back up now");
  await expect(page.getByText("Backed up on this computer")).toBeVisible();
  await createCashSale(till, "GHEE");
  await page.getByRole("list", { name: "On this computer" }).getByRole("button").click();
  await expect(page.getByRole("dialog")).toContainText(/Sales in the backup\s*1\s*Newer sales on this computer\s*1/);
  await expectAccessible(page, "backups-restore");
  await clickButton(page.getByRole("dialog"), "Restore");
  await expect(page.getByRole("main")).toContainText(/Sales in the books now\s*2/);
  await expectAccessible(page, "backups-restored");
  await clickButton(page, "Continue");
  expect(await till.runCommand("get_summary", { period: {} })).toMatchObject({ sales: 2, total: 37_000 });
  await openScreen(page, "Reports");
  await expect(page.getByRole("list", { name: "Today" })).toContainText("৳370.00");
});

test("a destroyed database is rebuilt from this computer's own backup, and the owner is warned", async ({
  page,
  server,
  till,
}) => {
  await till.join(server, PRODUCTS_CSV);
  await server.stop();
  await createCashSale(till, "RICE");
  await till.runCommand("create_backup");
  await till.stop();
  const shops = join(till.dataDirectory, "shops");
  for (const name of await readdir(shops)) await writeFile(join(shops, name), "corrupted page ".repeat(500));
  await till.open(page);
  await expect(page.getByRole("heading", { name: "Damage was found on the disk" })).toBeVisible();
  await expect(page.getByText("Sales that had not been sent may be missing")).toBeVisible();
  await expectAccessible(page, "backups-repaired");
  await till.stop();
  await till.open(page);
  await switchToBengaliVariant(page);
  await expect(page.getByRole("heading", { name: "ডিস্কে নষ্ট অংশ পাওয়া গেছে" })).toBeVisible();
  await expectAccessible(page, "backups-repaired-bn");
  await page.getByRole("main").getByRole("button").click();
  // Staff may have been added since the backup, so the till is locked until the server has said otherwise.
  await expect(page.getByText("কর্মচারীদের তালিকা এখনো আসেনি")).toBeVisible();
  await server.start();
  await till.runCommand("request_sync");
  await expect(page.getByRole("navigation")).toBeVisible();
  expect(await till.runCommand("get_summary", { period: {} })).toMatchObject({ sales: 1, total: 7000 });

  await clickButton(page, "কী করবেন");
  await expectAccessible(page, "backups-disk-bn");
  await clickButton(page, "সতর্কতাটি সরান");
  await expect(page.getByText("ডিস্কটি খারাপ হয়ে যেতে পারে")).toBeHidden();
  await clickButton(page, "এখনই যাচাই করুন");
  await expect(page.getByText("কিছুই নষ্ট হয়নি")).toBeVisible();
});

test("a new shop is asked for a backup destination, and warned when it is missing", async ({
  page,
  till,
  tempDirectory,
}) => {
  await till.open(page);
  await page.getByRole("button", { name: "Start a new shop" }).click();
  await page.getByLabel("Shop name").fill("Rahim Store");
  await page.getByLabel("Your name").fill("Rahim");
  await page.getByLabel("Choose a PIN").fill("1234");
  await page.getByLabel("Type it again").fill("1234");
  await clickButton(page, "Start the shop");
  await confirmShownCode(page);
  await expect(page.getByRole("textbox", { name: "Folder" })).toBeFocused();
  await expectAccessible(page, "backups-first-place");
  await page.getByRole("textbox", { name: "Folder" }).fill(join(tempDirectory, "drive"));
  await clickButton(page, "Keep copies here");
  await expect(page.getByRole("alert")).toContainText("PLACE_MISSING");
  const driveDirectory = await createDriveDirectory(tempDirectory);
  await clickButton(page, "Keep copies here");
  await openScreen(page, "Settings");
  expect(await readdir(driveDirectory)).toEqual([expect.stringMatching(/^roshid-backup-.*\.zip\.age$/)]);
  await expect(page.getByText("The second place is on the same disk as the shop.")).toBeVisible();

  await rm(driveDirectory, { recursive: true });
  await page.getByRole("tab", { name: "Backups" }).click();
  await clickButton(page, "Back up now");
  await expect(page.getByRole("tabpanel").getByRole("alert")).toContainText("PLACE_MISSING");
  await switchToBengaliVariant(page);
  await expectAccessible(page, "backups-unplugged-bn");
  await clickButton(page, "বদলান");
  await clickButton(page, "কপি বন্ধ করুন");
  await expect(page.getByRole("button", { name: "জায়গা বাছুন" })).toBeVisible();
});

test("everything is exported to a directory, and the support bundle is saved", async ({
  page,
  server,
  till,
  tempDirectory,
}) => {
  await till.join(server, PRODUCTS_CSV);
  const driveDirectory = await createDriveDirectory(tempDirectory);
  await openBackups(page, till);
  await page.getByRole("button", { name: "Export everything" }).click();
  await page.getByRole("textbox", { name: "Folder" }).fill(driveDirectory);
  await expectAccessible(page, "backups-export");
  await clickButton(page, "Export");
  await expect(page.getByText(`Saved ${driveDirectory}`)).toBeVisible();
  expect(await readFile(join(driveDirectory, ...(await readdir(driveDirectory))), "latin1")).toContain("products");
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "Support bundle" }).click();
  expect(await readFile(await (await download).path(), "latin1")).toContain("about.json");
});
