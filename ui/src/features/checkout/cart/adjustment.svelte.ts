// An edit in progress on one line or on the cart: a quantity, a price, a discount or a note.
import { runCommand, type CartChange, type CartView, type CoreError, type LineChange, type LineView } from "@/lib/api";
import { formatAmountInput, formatQuantityInput } from "@/lib/i18n";
import { enqueueCartTask } from "../taskQueue";
import type { CartStore } from "./cartStore.svelte";

const LINE_FIELDS = ["quantity", "amount", "price", "percent", "discount", "note"] as const;
const CART_FIELDS = ["percent", "discount", "total", "note"] as const;

export type AdjustmentField = (typeof LINE_FIELDS | typeof CART_FIELDS)[number];

export class Adjustment {
  readonly kind = "adjust";
  readonly fields: readonly AdjustmentField[];
  field = $state<AdjustmentField>("percent");
  /** `undefined` until the user edits the input, which shows `currentText` meanwhile. */
  inputText = $state<string>();
  error = $state.raw<CoreError>();
  private lineIndex = $state<number>();

  constructor(
    private readonly cartStore: CartStore,
    readonly scope: "line" | "cart",
  ) {
    this.fields = scope === "line" ? LINE_FIELDS : CART_FIELDS;
    if (scope === "line") this.field = "quantity";
  }

  get line(): LineView | undefined {
    return this.lineIndex === undefined ? undefined : this.cartStore.cart?.lines[this.lineIndex];
  }

  get currentText(): string {
    const { line, cartStore } = this;
    const { discount, note } = (this.scope === "line" ? line : cartStore.cart) ?? {};
    const textByField: Record<AdjustmentField, string | undefined | null | false> = {
      quantity: line && formatQuantityInput(line.quantity),
      amount: line && formatAmountInput(line.gross),
      price: line && formatAmountInput(line.price),
      percent: discount && "percent" in discount && formatQuantityInput(discount.percent),
      discount: discount && "amount" in discount && formatAmountInput(discount.amount),
      total: cartStore.cart && formatAmountInput(cartStore.cart.totals.total),
      note,
    };
    return textByField[this.field] || "";
  }

  open(): void {
    this.cartStore.task = this;
    // The selected line is known only after the queued scans have completed.
    enqueueCartTask(() => {
      if (!this.cartStore.cart?.lines.length) this.cartStore.closeTask(this);
      else if (this.scope === "line") this.lineIndex = this.cartStore.selectedIndex;
    });
  }

  selectField(field: AdjustmentField): void {
    this.field = field;
    this.inputText = undefined;
    this.error = undefined;
  }

  applyInput(): void {
    const { field, inputText } = this;
    if (inputText === undefined) return this.cartStore.closeTask(this);
    const isPercent = field === "percent";
    const value = isPercent && inputText.trim() ? `${inputText.replace("%", "").trim()}%` : inputText;
    this.enqueueChange({ type: isPercent ? "discount" : field, value });
  }

  removeLine(): void {
    this.enqueueChange({ type: "remove" });
  }

  private enqueueChange(change: LineChange | CartChange): void {
    const { cartStore } = this;
    const sendRequest = ({ uuid }: CartView): Promise<CartView> =>
      this.lineIndex === undefined
        ? runCommand("change_cart", { change: change as CartChange })
        : runCommand("change_line", { cart: uuid, index: this.lineIndex, change: change as LineChange });
    cartStore.closeTask(this);
    enqueueCartTask(
      async () => {
        if (cartStore.cart?.lines.length) cartStore.setCart(await sendRequest(cartStore.cart));
      },
      (error) => {
        this.error = error;
        cartStore.task = this;
      },
    );
  }
}
