// A paginated live query. It holds one page, so its cost is independent of the list's length.
import type { Event } from "./generated/api";
import { createLiveQuery, type LiveQuery } from "./liveQuery.svelte";

/** A few screenfuls: fast to fetch and render, with few page changes. */
const PAGE_SIZE = 50;

/** Requests `limit` rows from `offset`. `after` is the last row of the previous page. */
export interface PageRequest<Row> {
  offset: number;
  limit: number;
  after: Row | undefined;
}

export interface PagedQuery<Row> extends LiveQuery<Row[]> {
  readonly offset: number;
  readonly hasNext: boolean;
  goToNextPage(): void;
  goToPreviousPage(): void;
}

/** Like `createLiveQuery`. A change in the result of `getFilter` returns to the first page. */
export function createPagedQuery<Row, Filter>(
  getFilter: () => Filter,
  fetchPage: (filter: Filter, page: PageRequest<Row>) => Promise<Row[]>,
  topics: readonly Event[] = [],
): PagedQuery<Row> {
  const filterKey = $derived(JSON.stringify(getFilter()));
  /** The last row of each page before this one. */
  let pageCursors = $derived.by((): Row[] => {
    void filterKey;
    return [];
  });

  const query = createLiveQuery(async () => {
    const offset = pageCursors.length * PAGE_SIZE;
    // One extra row shows whether there is a next page.
    const rows = await fetchPage(getFilter(), { offset, limit: PAGE_SIZE + 1, after: pageCursors.at(-1) });
    return { offset, rows: rows.slice(0, PAGE_SIZE), hasNext: rows.length > PAGE_SIZE };
  }, topics);

  const isPageLoaded = (): boolean => query.value?.offset === pageCursors.length * PAGE_SIZE;

  function goToPreviousPage(): void {
    pageCursors = pageCursors.slice(0, -1);
  }

  // If the list shrinks, the current page can be past its end.
  $effect(() => {
    if (isPageLoaded() && pageCursors.length > 0 && query.value?.rows.length === 0) goToPreviousPage();
  });

  return {
    get value() {
      return query.value?.rows;
    },
    get error() {
      return query.error;
    },
    get loading() {
      return query.loading;
    },
    get offset() {
      return query.value?.offset ?? 0;
    },
    get hasNext() {
      return query.value?.hasNext ?? false;
    },
    refresh: query.refresh,
    goToNextPage() {
      const lastRow = query.value?.rows.at(-1);
      if (lastRow !== undefined && query.value?.hasNext && isPageLoaded()) pageCursors = [...pageCursors, lastRow];
    },
    goToPreviousPage,
  };
}
