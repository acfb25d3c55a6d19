// Applies the desktop window's content security policy, which `roshid-cli serve` does not send.
import type { Page } from "@playwright/test";
import { readFileSync } from "node:fs";

const tauriConfig = JSON.parse(readFileSync(new URL("../../../tauri.conf.json", import.meta.url), "utf8"));

export async function applyContentSecurityPolicy(page: Page): Promise<void> {
  await page.addInitScript((policy) => {
    // The policy must be in the head, which does not exist yet when an init script runs.
    const observer = new MutationObserver(() => {
      if (!document.head) return;
      observer.disconnect();
      const meta = document.createElement("meta");
      meta.httpEquiv = "Content-Security-Policy";
      meta.content = policy;
      document.head.prepend(meta);
    });
    observer.observe(document, { childList: true, subtree: true });
  }, tauriConfig.app.security.csp);
}
