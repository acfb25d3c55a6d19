import { parse, Visitor, type VariableReference } from "@fluent/syntax";
import { expect, test } from "vitest";

const messageFiles = import.meta.glob<string>("./locales/*/*.ftl", { query: "?raw", import: "default", eager: true });
const sources = import.meta.glob<string>(["/src/**/*.{ts,svelte}", "!**/*.test.ts"], {
  query: "?raw",
  import: "default",
  eager: true,
});

class VariableCollector extends Visitor {
  names = new Set<string>();

  override visitVariableReference(node: VariableReference): void {
    this.names.add(node.id.name);
  }
}

/** Each entry of a language, with the variables that it uses. Text that does not parse has no id. */
function parseEntries(language: string): { file: string; id: string | undefined; variables: string[] }[] {
  return Object.entries(messageFiles)
    .filter(([path]) => path.includes(`/${language}/`))
    .flatMap(([path, source]) =>
      parse(source, {})
        .body.filter((entry) => !entry.type.endsWith("Comment"))
        .map((entry) => {
          const variables = new VariableCollector();
          variables.visit(entry);
          const id = entry.type === "Message" || entry.type === "Term" ? entry.id.name : undefined;
          return { file: path.replace(/.*\//, ""), id, variables: [...variables.names].sort() };
        }),
    );
}

const ids = parseEntries("en").flatMap(({ id }) => id ?? []);

test.each(["en", "bn"])("every %s message file parses", (language) => {
  expect(parseEntries(language).filter(({ id }) => id === undefined)).toEqual([]);
});

test("no message is defined twice", () => {
  expect(ids.filter((id, index) => ids.indexOf(id) !== index)).toEqual([]);
});

test("both languages have the same messages, with the same variables", () => {
  const listSignatures = (language: string): string[] =>
    parseEntries(language)
      .map(({ file, id, variables }) => `${file} ${id} ${variables.join(" ")}`)
      .sort();
  expect(listSignatures("bn")).toEqual(listSignatures("en"));
});

test("every key that the source names exists", () => {
  const missing: string[] = [];
  for (const [path, source] of Object.entries(sources)) {
    const lookup = /\/(screens|sections)\.ts$/.test(path) ? /\blabel:([^,;]*)/g : /\bt\(([^,()]*)/g;
    for (const [, argument = ""] of source.matchAll(lookup)) {
      const keys = argument.replace(/[!=]== "[^"]*"|(?<=\$\{)[^}]*/g, "");
      for (const [, key = ""] of keys.matchAll(/(?:^|[?:])\s*["']([\w-]+)["']/g)) {
        if (!ids.includes(key)) missing.push(`${path}: ${key}`);
      }
      for (const [, prefix = ""] of keys.matchAll(/`([\w-]+)\$\{/g)) {
        if (!ids.some((id) => id.startsWith(prefix))) missing.push(`${path}: ${prefix}…`);
      }
    }
  }
  expect(missing).toEqual([]);
});

test("every error code has a message, and every error message a code", () => {
  const errorCodeUnion = /export type ErrorCode =([^;]+);/.exec(
    Object.values(sources)
      .join("\n")
      .replace(/\/\*\*.*?\*\//gs, ""),
  );
  const codes = [...(errorCodeUnion?.[1] ?? "").matchAll(/"(\w+)"/g)].map(([, code]) => `error-${code}`);
  expect(ids.filter((id) => id.startsWith("error-")).sort()).toEqual(codes.sort());
});
