// The browser tests' configuration, applied to the manual's screenshots. `scripts/screenshots` runs it.
import { defineConfig } from "@playwright/test";
import { resolve } from "node:path";
import browserTests from "../../playwright.config";

export default defineConfig(browserTests, {
  testDir: ".",
  outputDir: resolve(import.meta.dirname, "../..", browserTests.outputDir ?? ""),
});
