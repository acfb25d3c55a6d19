// The checkout screen's actions and their key bindings.
import type { CartStore } from "./cart/cartStore.svelte";

export type CheckoutActions = Record<
  "customer" | "discount" | "park" | "repayment" | "return" | "cash" | "line" | "pay" | "back",
  () => void
>;

/** Active regardless of focus. F5 reloads a web view, F10 opens menus, and the Avro keyboard uses F12. */
export const FUNCTION_KEYS: Partial<Record<string, keyof CheckoutActions>> = {
  F2: "customer",
  F3: "discount",
  F4: "park",
  F6: "repayment",
  F7: "return",
  F8: "cash",
  F9: "line",
  Escape: "back",
};

/** These apply while the entry bar is empty and no task is active. */
export function getCartKeyBindings(
  cartStore: CartStore,
  actions: CheckoutActions,
): Partial<Record<string, () => void>> {
  return {
    "+": actions.pay,
    ArrowUp: () => cartStore.selectLine((index) => index - 1),
    ArrowDown: () => cartStore.selectLine((index) => index + 1),
    ArrowLeft: () => cartStore.changeSelectedLine({ type: "step", value: -1 }),
    ArrowRight: () => cartStore.changeSelectedLine({ type: "step", value: 1 }),
    Delete: () => cartStore.changeSelectedLine({ type: "remove" }),
  };
}
