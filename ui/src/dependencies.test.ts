// Enforces the import rules: apps -> features -> lib, with no cycles. Type-only and dynamic imports count.
import { posix } from "node:path";
import { expect, test } from "vitest";

type Graph = Map<string, string[]>;

const LAYERS = ["lib", "features", "apps"];
const sources = import.meta.glob<string>(["./*/**/*.{ts,svelte}", "!**/*.test.ts"], {
  query: "?raw",
  import: "default",
  eager: true,
});

function resolveImport(importer: string, specifier: string): string | undefined {
  const isAliased = specifier.startsWith("@/");
  const path = isAliased ? specifier.slice(2) : posix.join(posix.dirname(importer), specifier);
  return [path, `${path}.ts`, `${path}/index.ts`].find((candidate) => `./${candidate}` in sources);
}

const fileGraph: Graph = new Map(
  Object.entries(sources).map(([key, source]) => {
    const file = posix.normalize(key);
    const matches = [...source.matchAll(/\b(?:from|import)\s*\(?\s*"((?:@\/|\.)[^"]*)"/g)];
    return [file, matches.flatMap(([, specifier]) => resolveImport(file, specifier) ?? [])];
  }),
);
const edges = [...fileGraph].flatMap(([from, targets]) => targets.map((to) => ({ from, to })));

const getLayerIndex = (file: string) => LAYERS.indexOf(file.split("/")[0]);
/** For example `features/checkout` or `lib/api`. */
const getModule = (file: string) => file.split("/").slice(0, 2).join("/");

/** Returns the nodes of one cycle, or an empty array. */
function findCycle(graph: Graph): string[] {
  const acyclicNodes = new Set<string>();
  function visitNodes(nodes: Iterable<string>, path: string[]): string[] {
    for (const node of nodes) {
      if (path.includes(node)) return [...path.slice(path.indexOf(node)), node];
      if (acyclicNodes.has(node)) continue;
      const cycle = visitNodes(graph.get(node) ?? [], [...path, node]);
      if (cycle.length > 0) return cycle;
      acyclicNodes.add(node);
    }
    return [];
  }
  return visitNodes(graph.keys(), []);
}

test("the graph contains aliased, relative and dynamic imports", () => {
  expect(fileGraph.get("apps/till/main.ts")).toEqual(
    expect.arrayContaining(["lib/api/index.ts", "apps/till/App.svelte"]),
  );
  expect(fileGraph.get("apps/till/screens.ts")).toContain("features/reports/ReportsScreen.svelte");
});

test("findCycle reports an indirect cycle", () => {
  const graph = new Map(Object.entries({ a: ["b"], b: ["c"], c: ["b"] }));
  expect(findCycle(graph)).toEqual(["b", "c", "b"]);
});

test("every file is in apps, features or lib", () => {
  expect([...fileGraph.keys()].filter((file) => getLayerIndex(file) < 0)).toEqual([]);
});

test("no file imports from a higher layer", () => {
  expect(edges.filter(({ from, to }) => getLayerIndex(to) > getLayerIndex(from))).toEqual([]);
});

test("no app imports another app", () => {
  const appImports = edges.filter(({ to }) => to.startsWith("apps/"));
  expect(appImports.filter(({ from, to }) => getModule(from) !== getModule(to))).toEqual([]);
});

test("there is no cycle between features or between the modules of lib", () => {
  const moduleGraph: Graph = new Map();
  for (const edge of edges) {
    const from = getModule(edge.from);
    const to = getModule(edge.to);
    if (from !== to) moduleGraph.set(from, [...(moduleGraph.get(from) ?? []), to]);
  }
  expect(findCycle(moduleGraph)).toEqual([]);
});

test("there is no cycle between files", () => {
  expect(findCycle(fileGraph)).toEqual([]);
});
