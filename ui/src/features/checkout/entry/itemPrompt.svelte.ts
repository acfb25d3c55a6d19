// An item that needs input: an unknown code, an open price, or a code that several products share.
import type { AddItemResult, CoreError, QuantityInput } from "@/lib/api";

export type PromptReason = Extract<AddItemResult, { type: "choose" | "needs_price" | "unknown" }>;

export class ItemPrompt {
  readonly uuid = crypto.randomUUID();
  price = $state<string>();
  name = $state("");
  /** True while the cashier searches for the product to link an unknown code to. */
  isLinking = $state(false);
  error = $state.raw<CoreError>();
  /** Later scans of the same unknown code, which are resolved together with the first. */
  repeatedScans = $state.raw<QuantityInput[]>([]);

  constructor(readonly reason: PromptReason) {}

  get code(): string {
    return this.reason.type === "unknown" ? this.reason.code : "";
  }
}
