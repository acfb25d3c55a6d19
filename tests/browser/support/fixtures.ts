// The Playwright fixtures: real processes in a temporary directory, removed when the test ends.
import { test as base, expect, type TestInfo } from "@playwright/test";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { CatalogFixture } from "./catalog";
import { applyContentSecurityPolicy } from "./contentSecurityPolicy";
import { Grocery } from "./grocery";
import { trackRequests } from "./network";
import { LoopbackPrinter } from "./printer";
import { Server } from "./server";
import { Till } from "./till";

interface Fixtures {
  tempDirectory: string;
  /** A running server with the shop "shop", owned by the account "owner". */
  server: Server;
  /** A new till, not yet started. */
  till: Till;
  /** Creates another till. */
  newTill: () => Till;
  /** `till`, running a shop with three products on its embedded server. */
  shop: Grocery;
  catalog: CatalogFixture;
  /** A running printer with a drawer, which the page is configured to use. */
  printer: LoopbackPrinter;
}

const DAY_MS = 86_400_000;
/** The test shops use the Asia/Dhaka time zone. */
const MIDNIGHT_UTC_MS = 18 * 3_600_000;
const MAX_TEST_DURATION_MS = 60_000;

/** Waits for the next business date if it would begin during the test. */
async function waitIfNearMidnight(testInfo: TestInfo): Promise<void> {
  const remainingMs = DAY_MS - ((Date.now() - MIDNIGHT_UTC_MS) % DAY_MS);
  if (remainingMs > MAX_TEST_DURATION_MS) return;
  testInfo.setTimeout(testInfo.timeout + remainingMs);
  await setTimeout(remainingMs + 1000);
}

export const test = base.extend<Fixtures>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  async tempDirectory({}, use, testInfo) {
    await waitIfNearMidnight(testInfo);
    const tempDirectory = await mkdtemp(join(tmpdir(), "roshid-"));
    await use(tempDirectory);
    await rm(tempDirectory, { recursive: true });
  },
  async server({ tempDirectory }, use) {
    const server = new Server(join(tempDirectory, "server.db"));
    await server.addShop();
    await server.start();
    await use(server);
    await server.stop();
  },
  async newTill({ tempDirectory, context }, use) {
    const tills: Till[] = [];
    await use(() => {
      const till = new Till(join(tempDirectory, `till-${tills.length}`));
      tills.push(till);
      return till;
    });
    // A page that is still loading a screen would report an error once its till has stopped.
    await Promise.all(context.pages().map((page) => page.close()));
    await Promise.all(tills.map((till) => till.stop()));
  },
  till: ({ newTill }, use) => use(newTill()),

  async shop({ till }, use) {
    const shop = new Grocery(till);
    await shop.start();
    await use(shop);
  },

  catalog: ({ page, till, server }, use) => use(new CatalogFixture(page, till, server)),

  async printer({ page }, use) {
    const printer = new LoopbackPrinter();
    await printer.start();
    const connection = { type: "network", address: printer.address };
    const settings = { printer: { connection, paper: "mm80", cut: true }, automatic: true, drawer: true };
    await page.addInitScript((json) => (localStorage["roshid.hardware"] ??= json), JSON.stringify(settings));
    await use(printer);
    await printer.stop();
  },
  // A script error, a content security policy violation or a missing message fails the test.
  async page({ page }, use) {
    const errors = new Set<string>();
    page.on("pageerror", (error) => errors.add(error.stack ?? error.message));
    page.on("console", (message) => {
      // The browser logs each rejected command's HTTP status.
      if (message.type() === "error" && !message.text().startsWith("Failed to load")) errors.add(message.text());
    });
    trackRequests(page);
    await applyContentSecurityPolicy(page);
    await use(page);
    expect([...errors]).toEqual([]);
  },
});

export { expect };
