// Lints every script in the repository, and keeps Tauri behind ui/src/lib/api.
import js from "@eslint/js";
import svelte from "eslint-plugin-svelte";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import ts from "typescript-eslint";

export default defineConfig(
  globalIgnores(["target", "gen", "dist", "ui/dist", "ui/src/lib/api/generated"]),
  js.configs.recommended,
  ts.configs.strict,
  svelte.configs.recommended,
  svelte.configs.prettier,
  { ignores: ["ui/**"], languageOptions: { globals: globals.node } },
  // Tests and benchmarks contain functions that run in the page.
  { files: ["ui/**", "tests/**", "scripts/**", "bench/**"], languageOptions: { globals: globals.browser } },
  { files: ["**/*.svelte", "**/*.svelte.ts"], languageOptions: { parserOptions: { parser: ts.parser } } },
  // A script for the page, which the Svelte plugin's version of this rule cannot read.
  {
    files: ["bench/src/*.js"],
    languageOptions: { sourceType: "script" },
    rules: { "svelte/no-inner-declarations": "off" },
  },
  { rules: { eqeqeq: ["error", "smart"] } },
  {
    files: ["**/*.ts", "**/*.svelte"],
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      // The compiler checks this, and also understands Svelte's generic parameters.
      "no-undef": "off",
    },
  },
  { files: ["tests/**", "**/*.test.ts"], rules: { "@typescript-eslint/explicit-function-return-type": "off" } },
  {
    files: ["ui/**"],
    ignores: ["ui/src/lib/api/**"],
    rules: {
      "no-restricted-syntax": [
        "error",
        {
          selector: "SvelteStyleDirective[key.name.name=/^--/]",
          message: "WebKit never frees the styles under an inline custom property. Set the property that uses it.",
        },
      ],
      "no-restricted-imports": [
        "error",
        {
          paths: [{ name: "@lucide/svelte", allowTypeImports: true, message: "Import @lucide/svelte/icons/NAME." }],
          patterns: [{ group: ["@tauri-apps/*"], message: "Only ui/src/lib/api may import Tauri." }],
        },
      ],
    },
  },
);
