// Tracks a page's requests, so that a check can wait for the page to finish loading its data.
import type { Page, Request } from "@playwright/test";
import { setTimeout } from "node:timers/promises";

const POLL_INTERVAL_MS = 10;
const pendingRequestsByPage = new WeakMap<Page, Set<Request>>();

export function trackRequests(page: Page): void {
  const pendingRequests = new Set<Request>();
  pendingRequestsByPage.set(page, pendingRequests);
  page.on("request", (request) => {
    if (request.resourceType() !== "eventsource") pendingRequests.add(request);
  });
  page.on("requestfinished", (request) => pendingRequests.delete(request));
  page.on("requestfailed", (request) => pendingRequests.delete(request));
  // A navigation can abort a request without an event.
  page.on("framenavigated", () => pendingRequests.clear());
}

/** Resolves once the page has rendered a frame with no request in flight. */
export async function waitForIdle(page: Page): Promise<void> {
  const pendingRequests = pendingRequestsByPage.get(page);
  do {
    while (pendingRequests?.size) await setTimeout(POLL_INTERVAL_MS);
    await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => window.setTimeout(resolve))));
  } while (pendingRequests?.size);
}
