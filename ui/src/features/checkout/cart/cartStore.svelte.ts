// The latest cart from the core, and the operations on it and on its selected line.
import { printAfterSale } from "@/features/printing/printJobs";
import {
  runCommand,
  type CartChange,
  type CartView,
  type LineChange,
  type LineView,
  type CheckoutResult,
  type ParkedCart,
  type TenderInput,
} from "@/lib/api";
import { showToast } from "@/lib/components";
import { t } from "@/lib/i18n";
import type { ItemPrompt } from "../entry/itemPrompt.svelte";
import { enqueueCartTask, recordFailure } from "../taskQueue";

/** The content of the side pane, which has keyboard focus until it is closed. */
export type CheckoutTask =
  | { kind: "pay" }
  | { kind: "adjust"; inputText: string | undefined; line: LineView | undefined }
  | { kind: "parked"; carts: ParkedCart[] };

export class CartStore {
  cart = $state.raw<CartView>();
  selectedIndex = $state(0);
  /** Displayed until the next sale starts. */
  lastSale = $state.raw<CheckoutResult>();
  /** Items that need input before they can be added, oldest first. */
  prompts = $state.raw<ItemPrompt[]>([]);
  task = $state.raw<CheckoutTask>();
  /** This cart's partial payments. They persist when the payment pane closes, because the money has been received. */
  takenTenders = $state.raw<TenderInput[]>([]);

  get isEmpty(): boolean {
    return !this.cart?.lines.length && this.cart?.returning == null;
  }

  setCart(cart: CartView): void {
    const { lines } = cart;
    const previousLines = this.cart?.lines ?? [];
    if (cart.uuid !== this.cart?.uuid || lines.length === 0) this.takenTenders = [];
    // The edited line may have been removed, or its index may have changed.
    if (lines.length < previousLines.length && this.task?.kind === "adjust" && this.task.line) this.task = undefined;
    this.cart = cart;
    this.selectedIndex = cart.last ?? 0;
    if (!this.isEmpty) this.lastSale = undefined;
  }

  closeTask(task: CheckoutTask | undefined): void {
    if (this.task === task) this.task = undefined;
  }

  reloadCart(): void {
    enqueueCartTask(async () => {
      const { selectedIndex, cart } = this;
      this.setCart(await runCommand("get_cart"));
      if (cart?.lines.length && cart.uuid === this.cart?.uuid) this.selectedIndex = selectedIndex;
    });
  }

  selectLine(getIndex: (selectedIndex: number) => number): void {
    enqueueCartTask(() => {
      const lastIndex = (this.cart?.lines.length ?? 0) - 1;
      this.selectedIndex = Math.max(0, Math.min(lastIndex, getIndex(this.selectedIndex)));
    });
  }

  changeSelectedLine(change: LineChange): void {
    enqueueCartTask(async (priorTasksSucceeded) => {
      if (!priorTasksSucceeded || !this.cart?.lines.length) return;
      this.setCart(await runCommand("change_line", { cart: this.cart.uuid, index: this.selectedIndex, change }));
    });
  }

  changeCart(change: CartChange): void {
    enqueueCartTask(async () => this.setCart(await runCommand("change_cart", { change })));
  }

  async showParkedCarts(): Promise<void> {
    this.task = { kind: "parked", carts: await runCommand("list_parked_carts") };
  }

  /** Parks the cart or, if there is nothing to park, lists the parked ones. */
  parkOrRecall(): void {
    enqueueCartTask(async () => {
      if (this.isEmpty) return this.showParkedCarts();
      this.task = undefined;
      this.setCart(await runCommand("change_cart", { change: { type: "park" } }));
    });
  }

  /**
   * Returns whether the cart has lines and no failed or unresolved item. Shows a toast for a failed or unresolved item.
   */
  checkReadyToPay(priorTasksSucceeded: boolean): boolean {
    if (priorTasksSucceeded && this.prompts.length === 0) {
      if (this.cart?.returning != null && !this.cart.lines.length)
        showToast(t("sell-exchange-empty"), { tone: "info" });
      return Boolean(this.cart?.lines.length);
    }
    recordFailure();
    showToast(t("sell-not-paid"), { tone: "warning" });
    return false;
  }

  /** Call from a queued task. The command is idempotent for each cart. */
  async pay(tenders: TenderInput[]): Promise<void> {
    if (!this.cart) return;
    const result = await runCommand("pay_cart", { cart: this.cart.uuid, tenders });
    printAfterSale(result.uuid, result.cash);
    try {
      this.setCart(await runCommand("get_cart"));
    } finally {
      this.lastSale = result;
      this.task = undefined;
    }
  }

  payExactCash(): void {
    enqueueCartTask(
      (priorTasksSucceeded) => this.checkReadyToPay(priorTasksSucceeded) && this.pay([{ method: "cash" }]),
    );
  }
}
