// Browser tests: the built UI in the system's Chromium, against the real core.
import { defineConfig } from "@playwright/test";
import { execFileSync } from "node:child_process";

// The headless shell has no browser UI, which otherwise costs about a second of CPU time for each test.
const FIND_CHROMIUM = "command -v chromium-headless-shell || command -v chromium";
const chromium = process.env.ROSHID_CHROMIUM ?? execFileSync("sh", ["-c", FIND_CHROMIUM], { encoding: "utf8" }).trim();

export default defineConfig({
  testDir: "tests/browser",
  outputDir: "target/browser-results",
  forbidOnly: true,
  fullyParallel: true,
  // One for each core, because a test spends much of its time waiting for another process.
  workers: "100%",
  reporter: "list",
  // These only detect a hang, and are long enough that CPU load causes no failure.
  timeout: 180_000,
  expect: { timeout: 30_000 },
  use: {
    viewport: { width: 1366, height: 768 },
    actionTimeout: 30_000,
    reducedMotion: "reduce",
    screenshot: "only-on-failure",
    // The headless shell hints fonts by default, which changes text widths.
    launchOptions: { executablePath: chromium, args: ["--disable-gpu", "--font-render-hinting=none"] },
  },
});
