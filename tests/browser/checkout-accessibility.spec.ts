// Every state of the checkout screen passes axe and fits the viewport, in both display variants.
import {
  CODES,
  expect,
  expectAccessible,
  getCartLines,
  getCartTotal,
  getLastSale,
  getPaymentOutcome,
  pressKeys,
  scanCode,
  switchToBengaliVariant,
  test,
  typeText,
} from "./support";

for (const language of ["en", "bn"]) {
  test(`every state of Sell is accessible and fits (${language})`, async ({ page, till }) => {
    await till.runCommand("start_demo", { language: "en" });
    const session = await till.runCommand("get_session");
    const owner = session.stage === "open" ? session.staff.find(({ role }) => role === "owner") : undefined;
    await till.runCommand("unlock_till", { staff: owner?.id ?? "", pin: "1111" });
    await till.open(page);
    if (language === "bn") await switchToBengaliVariant(page);

    async function checkState(state: string, readySelector: string): Promise<void> {
      await expect(page.locator(readySelector).first()).toBeVisible();
      await expectAccessible(page, `sell-${language}-${state}`);
      expect(await page.getByRole("main").evaluate((main) => main.scrollWidth - main.clientWidth)).toBe(0);
    }

    await checkState("ready", ".tile");
    await typeText(page, "dal=50\n3*ghee\nsoybean\n2*rice\n");
    await expect(getCartLines(page)).toHaveCount(4);
    await page.keyboard.press("F9");
    await page.keyboard.press("Alt+4");
    await checkState("line", "[data-default-focus]");
    await typeText(page, "5\n");
    await page.keyboard.press("F3");
    await checkState("discount", "[data-default-focus]");
    await typeText(page, "2\n");
    await checkState("cart", ".undo");
    await typeText(page, "oil");
    await checkState("results", "#results");
    await page.keyboard.press("Escape");
    await scanCode(page, CODES.unknown);
    await checkState("unknown", "[data-default-focus]");
    await page.keyboard.press("F9");
    await typeText(page, "soap");
    await checkState("link", "#link-results");
    await pressKeys(page, "Escape", "Escape", "F4", "F4");
    await checkState("parked", "#parked");
    await page.keyboard.press("Enter");
    await expect(getCartTotal(page)).toContainText(/[1১]/);
    await typeText(page, "+");
    await checkState("pay", ".banknotes");
    await page.keyboard.press("Alt+3");
    await typeText(page, "500\n200");
    await page.keyboard.press("F2");
    await page.getByRole("option").first().click();
    await expect(getPaymentOutcome(page)).toContainText(/New due|মোট বাকি/);
    await checkState("credit", ".taken");
    await page.keyboard.press("Alt+1");
    await typeText(page, "1000\n");
    await expect(getLastSale(page)).toBeVisible();
    await checkState("paid", "article");
  });
}
