// A search input's text and its product results.
import { MAX_KEY_GAP_MS } from "@/features/scanner/recognition";
import { createLiveQuery, runCommand, type SearchResult, type LiveQuery } from "@/lib/api";

/** `3*` with nothing after it yet. */
const QUANTITY_PREFIX_PATTERN = /^\s*([\p{N}.,]+)\s*\*\s*$/u;
/** Letters that cannot be a scanner's digits under another layout. */
const LETTER_PATTERN = /[a-z\u0985-\u09df]/;

/** Construct during component initialization. */
export class ProductSearch {
  text = $state("");
  /** The result that Enter adds. It resets to the first when `text` changes. */
  activeIndex = $derived.by((): number => {
    void this.text;
    return 0;
  });
  readonly quantity = $derived(QUANTITY_PREFIX_PATTERN.exec(this.text)?.[1]);
  readonly searchText = $derived(this.quantity === undefined ? this.text.trim() : "");
  readonly query: LiveQuery<(SearchResult & { searchText: string }) | undefined>;

  constructor() {
    this.query = createLiveQuery(
      () => (this.searchText ? this.searchProducts(this.searchText) : undefined),
      ["catalogue"],
    );
  }

  private async searchProducts(searchText: string): Promise<(SearchResult & { searchText: string }) | undefined> {
    if (!LETTER_PATTERN.test(searchText)) {
      // Debounced, because it may be the start of a scan, which must not make the results flicker.
      await new Promise((resolve) => setTimeout(resolve, MAX_KEY_GAP_MS));
      if (searchText !== this.searchText) return;
    }
    return { ...(await runCommand("search_entry", { text: searchText })), searchText };
  }

  /** Clears `text` and returns its trimmed value. */
  takeText(): string {
    const { text } = this;
    this.text = "";
    return text.trim();
  }
}
