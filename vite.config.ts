// Builds the UI into ui/dist, and runs its unit tests.
import { svelte } from "@sveltejs/vite-plugin-svelte";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const fromRoot = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

export default defineConfig({
  root: fromRoot("ui"),
  cacheDir: fromRoot("node_modules/.vite"),
  plugins: [svelte({ configFile: fromRoot("svelte.config.js") })],
  resolve: { alias: { "@": fromRoot("ui/src") } },
  build: {
    // The window's content security policy allows neither inline scripts nor data: fonts.
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    emptyOutDir: true,
    reportCompressedSize: false,
    rolldownOptions: {
      // Compiles only the components that are imported from the indexes of Bits UI and LayerChart.
      experimental: { lazyBarrel: true },
      // Without this, one import from an index would add all of its modules and their libraries to the entry chunk.
      treeshake: { moduleSideEffects: [{ test: /\/lib\/(components|i18n)\/[^?]*$/, sideEffects: false }] },
    },
  },
  test: { include: ["src/**/*.test.ts"] },
});
