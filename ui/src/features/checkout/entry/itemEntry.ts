// Adds items to the cart from scans, typed input, tiles and resolved prompts.
import { playSound } from "@/features/scanner/sounds";
import { runCommand, type AddItemResult, type QuantityInput, type ProductView } from "@/lib/api";
import { showToast } from "@/lib/components";
import { t } from "@/lib/i18n";
import { navigate } from "@/lib/router.svelte";
import type { CartStore } from "../cart/cartStore.svelte";
import { enqueueCartTask, recordFailure } from "../taskQueue";
import { ItemPrompt, type PromptReason } from "./itemPrompt.svelte";
import type { ProductSearch } from "./productSearch.svelte";

/** True for a number that is too short to be a barcode. */
export const isPrice = (text: string): boolean => /^\p{N}{0,5}([.,]\p{N}*)?$/u.test(text);

export class ItemEntryController {
  constructor(
    private readonly cartStore: CartStore,
    private readonly search: ProductSearch,
  ) {}

  addScan(code: string): void {
    const text = (this.search.quantity === undefined ? "" : this.search.takeText()) + code;
    enqueueCartTask(async () => {
      const result = await runCommand("submit_item_entry", { text, scanned: true });
      this.handleResult(result);
      if (result.type === "added") playSound("added");
    });
  }

  /** Handles Enter in the entry bar. */
  submitEntry(): void {
    const { searchText, activeIndex, query } = this.search;
    if (!searchText) return;
    const activeProduct = activeIndex > 0 ? query.value?.products[activeIndex] : undefined;
    if (activeProduct) return this.addProduct(activeProduct);
    this.enqueueWithText(async (text) => {
      // The text is a price that was typed before its prompt opened.
      const [prompt] = this.cartStore.prompts;
      if (prompt && prompt.reason.type !== "choose" && isPrice(text)) {
        prompt.price = text;
        this.dismissPrompt(prompt);
        return this.addPromptedItems(prompt, () => this.addPricedItem(prompt)).catch((thrown: unknown) => {
          this.cartStore.prompts = [prompt, ...this.cartStore.prompts];
          throw thrown;
        });
      }
      const result = await runCommand("submit_item_entry", { text, scanned: false });
      this.handleResult(result);
      if (result.type !== "no_match") return;
      recordFailure();
      if (this.search.text) showToast(t("sell-no-match", { text }), { tone: "warning" });
      else this.search.text = text;
    });
  }

  /** Adds a tile's or a result's product, with the entry bar's quantity or amount. */
  addProduct({ id }: ProductView): void {
    this.cartStore.lastSale = undefined;
    this.enqueueWithText(async (text) => {
      const quantity_input = text ? (await runCommand("search_entry", { text })).quantity_input : {};
      this.handleResult(await runCommand("add_product", { id, quantity_input }));
    });
  }

  /** Prompts for the price of an item whose name matches no product. */
  promptForUnlistedItem(): void {
    const quantity_input = this.search.query.value?.quantity_input ?? {};
    const prompt = new ItemPrompt({ type: "unknown", code: "", quantity_input: { quantity: quantity_input.quantity } });
    prompt.name = this.search.takeText().replace(/^[\p{N}.,\s]+\*|=[\p{N}.,\s]*$/gu, "");
    prompt.price = quantity_input.amount ?? undefined;
    this.cartStore.prompts = [prompt, ...this.cartStore.prompts];
  }

  resolveWithPrice(prompt: ItemPrompt): void {
    if (prompt.price?.trim()) this.resolvePrompt(prompt, () => this.addPricedItem(prompt));
  }

  /** Selects one of the products that share a code, or links an unknown code to a product. */
  resolveWithProduct(prompt: ItemPrompt, { id }: ProductView): void {
    const { code, reason } = prompt;
    const { quantity_input } = reason;
    this.resolvePrompt(prompt, () =>
      code ? runCommand("link_code", { code, id, quantity_input }) : runCommand("add_product", { id, quantity_input }),
    );
  }

  dismissPrompt(prompt: ItemPrompt): void {
    this.cartStore.prompts = this.cartStore.prompts.filter((other) => other !== prompt);
  }

  /** Clears the entry bar immediately for the next item, and restores its text if `task` fails. */
  private enqueueWithText(task: (text: string) => Promise<void>): void {
    const text = this.search.takeText();
    enqueueCartTask(() =>
      task(text).catch((thrown: unknown) => {
        this.search.text ||= text;
        throw thrown;
      }),
    );
  }

  private resolvePrompt(prompt: ItemPrompt, sendRequest: () => Promise<AddItemResult>): void {
    this.dismissPrompt(prompt);
    enqueueCartTask(
      () => this.addPromptedItems(prompt, sendRequest),
      (error) => {
        prompt.error = error;
        this.cartStore.prompts = [prompt, ...this.cartStore.prompts];
      },
    );
  }

  private addPricedItem({ reason, uuid, code, name, price }: ItemPrompt): Promise<AddItemResult> {
    const quantity_input: QuantityInput = { ...reason.quantity_input, price };
    if (reason.type === "needs_price") return runCommand("add_product", { id: reason.product.id, quantity_input });
    return runCommand("add_unknown_product", { uuid, code, name, quantity_input });
  }

  private async addPromptedItems(prompt: ItemPrompt, sendRequest: () => Promise<AddItemResult>): Promise<void> {
    this.handleResult(await sendRequest());
    for (const { quantity } of prompt.repeatedScans.splice(0)) {
      this.handleResult(
        await runCommand("submit_item_entry", { text: (quantity ? `${quantity}*` : "") + prompt.code, scanned: true }),
      );
    }
  }

  private handleResult(result: AddItemResult): void {
    if (result.type === "added") this.cartStore.setCart(result.cart);
    else if (result.type === "receipt") navigate("sales", { uuid: result.uuid });
    else if (result.type !== "no_match") this.addPrompt(result);
  }

  private addPrompt(reason: PromptReason): void {
    const { prompts } = this.cartStore;
    const existingPrompt = reason.type === "unknown" && prompts.find(({ code }) => code === reason.code);
    if (existingPrompt) existingPrompt.repeatedScans = [...existingPrompt.repeatedScans, reason.quantity_input];
    else this.cartStore.prompts = [...prompts, new ItemPrompt(reason)];
    this.cartStore.lastSale = undefined;
    playSound(reason.type === "unknown" ? "unknown" : "prompt");
  }
}
