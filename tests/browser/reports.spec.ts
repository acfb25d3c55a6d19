import type { Locator, Page } from "@playwright/test";
import { readFile } from "node:fs/promises";
import {
  addStaff,
  clickButton,
  createCashSale,
  expect,
  expectAccessible,
  openScreen,
  PINS,
  pressKeys,
  selectOption,
  switchToBengaliVariant,
  test,
  type Server,
  type Till,
} from "./support";

const REPORT_PRODUCTS_CSV = "sku,name,price,cost,stock\nRICE,Rice,70,60,100\nGHEE,Ghee,300,,10\n";

test.use({ hasTouch: true });

const openTab = (page: Page, name: string): Promise<void> => page.getByRole("tab", { name, exact: true }).click();

const getTotalRow = (page: Page): Locator => page.locator("tfoot tr");

/** Two sales, of ৳210 and ৳370. The rice earns ৳40 in all, and the ghee has no cost. */
async function openReports(page: Page, till: Till, server: Server): Promise<void> {
  await till.join(server, REPORT_PRODUCTS_CSV);
  await createCashSale(till, "3*RICE");
  await createCashSale(till, "RICE", "GHEE");
  await till.open(page);
  await openScreen(page, "Reports");
}

test("today's figures follow the sales, and say what the profit leaves out", async ({ page, server, till }) => {
  await openReports(page, till, server);
  const summaryValues = page.getByRole("list", { name: "Today" }).locator("strong");
  await expect(summaryValues).toHaveText(["৳580.00", "2", "৳290.00", "৳40.00"]);
  await expect(page.getByText("Sales of ৳300.00 have no cost")).toBeVisible();
  await createCashSale(till, "11*GHEE");
  await expect(summaryValues.first()).toHaveText("৳3,880.00");
  await expect(page.getByText("1 thing needs your attention")).toBeVisible();
  await expectAccessible(page, "reports-reminders");
  await clickButton(page, "No backup has left this disk yet");
  await expect(page.getByRole("button", { name: "Back up now" })).toBeVisible();
  await openScreen(page, "Reports");
  await expect(page.getByText("1 thing needs your attention")).toBeVisible();
  await switchToBengaliVariant(page);
  await expectAccessible(page, "reports-reminders-bn");
  await clickButton(page, "১টি বিষয়ে নজর দিন");
  await expect(page.getByRole("group", { name: "Ghee" })).toBeVisible();
});

test("days without sales are gaps, and any dates can be typed", async ({ page, server, till }) => {
  await openReports(page, till, server);
  await openTab(page, "Sales");
  await selectOption(page.getByLabel("Dates", { exact: true }), "Last 7 days");
  const bars = page.locator("[data-bar]");
  await expect(bars).toHaveCount(7);
  await expect(page.locator("[data-bar='0']")).toHaveCount(6);
  await expect(bars.last()).toHaveAttribute("data-bar", "58000");
  await bars.first().tap();
  await expect(page.getByRole("img", { name: "Net sales" })).toContainText(": ৳0.00");

  await page.getByLabel("To", { exact: true }).fill("31/1/2001");
  await expect(page.getByText("The first date is after the last.")).toBeVisible();
  await page.getByLabel("From", { exact: true }).fill("01012001");
  await expect(page.getByText("1 Jan 2001 to 31 Jan 2001")).toBeVisible();
  await expect(page.getByText("Nothing on these dates")).toBeVisible();
  await expectAccessible(page, "reports-empty");
  await page.getByLabel("To", { exact: true }).fill("");
  await expect(getTotalRow(page)).toContainText("৳580.00");
});

test("the keyboard leads from a product to its receipts, and back", async ({ page, server, till }) => {
  await openReports(page, till, server);
  await page.getByRole("tab", { name: "Today" }).focus();
  await pressKeys(page, "ArrowRight", "Tab", "ArrowRight", "ArrowRight", "ArrowRight");
  await expect(page.locator("tbody th")).toHaveText(["Ghee", "Rice"]);
  await pressKeys(page, "Tab", "Tab", "ArrowDown");
  await expect(page.getByRole("button", { name: "Rice" })).toBeFocused();
  await pressKeys(page, "ArrowUp", "Enter");
  await expect(page.locator("li > button")).toHaveText([/৳370\.00/]);
  await page.keyboard.press("Control+7");
  await expect(page.getByRole("heading", { name: "Sales by product" })).toBeVisible();
});

test("a report is exported in each format", async ({ page, server, till }) => {
  await openReports(page, till, server);
  await clickButton(page, "Top products: the whole report");
  for (const [format, expectedContent] of [
    ["CSV", "Rice,4,280.00"],
    ["Excel", "xl/workbook.xml"],
    ["PDF", "%PDF-"],
  ]) {
    await clickButton(page, "Export");
    await page.getByRole("radio", { name: format }).check();
    if (format === "PDF") await expectAccessible(page, "reports-export");
    const download = page.waitForEvent("download");
    await page.getByRole("dialog").getByRole("button", { name: "Export" }).click();
    expect(await readFile(await (await download).path(), "latin1")).toContain(expectedContent);
  }
});

test("a long report is rendered incrementally, with its complete total", async ({ page, server, till }) => {
  const rows = Array.from({ length: 130 }, (_, index) => `P${index},Product ${index},3,2,1\n`);
  await till.join(server, `sku,name,price,cost,stock\n${rows.join("")}`);
  await till.open(page);
  await openScreen(page, "Reports");
  await openTab(page, "Stock value");
  await expect(page.locator("tbody th")).toHaveCount(100);
  await expect(getTotalRow(page)).toContainText("৳260.00");
  await clickButton(page, "Show more");
  await expect(page.locator("tbody th")).toHaveCount(130);
});

test("a cashier is offered no reports, backups or data issues", async ({ page, server, till }) => {
  await till.join(server, REPORT_PRODUCTS_CSV);
  await addStaff(till, "owner");
  const unlockAs = async (role: "owner" | "cashier"): Promise<void> => {
    const session = await till.runCommand("get_session");
    const staff = session.stage === "open" ? session.staff.find((member) => member.role === role) : undefined;
    await till.runCommand("unlock_till", { staff: staff?.id ?? "", pin: PINS[role] });
  };
  await unlockAs("owner");
  await addStaff(till, "cashier");
  await unlockAs("cashier");
  await till.open(page);
  await openScreen(page, "Sync");
  await expect(page.getByRole("tab")).toHaveCount(4);
  await openScreen(page, "Settings");
  await expect(page.getByRole("tab").first()).toBeVisible();
  await expect(page.getByRole("tab", { name: "Backups" })).toHaveCount(0);
  await expect(page.getByRole("button", { name: "Reports" })).toHaveCount(0);
});

for (const language of ["en", "bn"] as const) {
  test(`every report of the demo shop fits and is accessible (${language})`, async ({ page, till }) => {
    await till.runCommand("start_demo", { language });
    await till.open(page);
    await openScreen(page, "Reports");
    if (language === "bn") await switchToBengaliVariant(page);
    await expect(page.locator("[data-bar]").first()).toBeVisible();
    await expectAccessible(page, `reports-today-${language}`);
    const tabs = await page.getByRole("tab").all();
    let reportCount = 0;
    for (const group of tabs.slice(1)) {
      await group.click();
      const kinds = await page.getByRole("toolbar").getByRole("button").all();
      for (const kind of kinds.length > 0 ? kinds : [group]) {
        await kind.click();
        await expect(page.locator(".report[aria-busy=false]")).toBeVisible();
        await expectAccessible(page, `reports-${(reportCount += 1)}-${language}`);
        const overflowCount = await page
          .locator(".report section")
          .evaluateAll((panes) => panes.filter((pane) => pane.scrollWidth > pane.clientWidth).length);
        expect.soft(overflowCount, `report ${reportCount} is wider than the screen`).toBe(0);
      }
    }
    expect(reportCount).toBe(15);

    await tabs[2]?.click();
    const debtor = page.locator("tbody th").first();
    const name = (await debtor.innerText()).trim();
    await debtor.tap();
    await expect(page.getByRole("heading", { name })).toBeVisible();
  });
}
