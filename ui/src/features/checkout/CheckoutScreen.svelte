<!-- @component The Sell screen: the entry bar, the cart, and a side pane with the product tiles or the active task. -->
<script lang="ts">
  import { onMount } from "svelte";
  import CustomerPicker from "@/features/customers/CustomerPicker.svelte";
  import RepaymentDialog from "@/features/customers/RepaymentDialog.svelte";
  import { subscribeToScans, takeBufferedScans } from "@/features/scanner/dispatch";
  import { subscribeToEvents } from "@/lib/api";
  import { isDialogOpen, showToast } from "@/lib/components";
  import { t } from "@/lib/i18n";
  import { navigate } from "@/lib/router.svelte";
  import { Adjustment } from "./cart/adjustment.svelte";
  import AdjustmentPane from "./cart/AdjustmentPane.svelte";
  import CartPanel from "./cart/CartPanel.svelte";
  import { CartStore } from "./cart/cartStore.svelte";
  import ParkedCartsPane from "./cart/ParkedCartsPane.svelte";
  import EntryBar from "./entry/EntryBar.svelte";
  import { isPrice, ItemEntryController } from "./entry/itemEntry";
  import ItemPromptPane from "./entry/ItemPromptPane.svelte";
  import { ProductSearch } from "./entry/productSearch.svelte";
  import ProductTiles from "./entry/ProductTiles.svelte";
  import SearchResults from "./entry/SearchResults.svelte";
  import { CREDIT, Payment } from "./payment/payment.svelte";
  import PaymentPane from "./payment/PaymentPane.svelte";
  import ShortcutBar from "./ShortcutBar.svelte";
  import { FUNCTION_KEYS, getCartKeyBindings, type CheckoutActions } from "./shortcuts";

  const cartStore = new CartStore();
  const search = new ProductSearch();
  const itemEntry = new ItemEntryController(cartStore, search);
  let screenElement: HTMLElement;
  let entryInput = $state<HTMLInputElement>();
  let isCustomerPickerOpen = $state(false);
  let isRepaymentOpen = $state(false);

  const isShiftClosed = $derived(cartStore.cart?.in_shift === false);
  const prompt = $derived(cartStore.prompts[0]);
  const isSearching = $derived(
    Boolean(search.searchText && search.query.value) && !(prompt && isPrice(search.searchText)),
  );
  const sidePane = $derived(isSearching ? "results" : (prompt ?? cartStore.task ?? "tiles"));
  const payment = $derived(sidePane instanceof Payment ? sidePane : undefined);

  /** Focuses the active task's input, or the entry bar if it has text or there is no task. */
  function focusDefaultInput(): void {
    if (isDialogOpen()) return;
    const taskInput = search.text ? null : screenElement.querySelector<HTMLElement>("[data-default-focus]");
    (taskInput ?? entryInput)?.focus();
  }

  $effect(() => {
    void [sidePane, isCustomerPickerOpen, isRepaymentOpen, prompt?.isLinking];
    queueMicrotask(focusDefaultInput);
  });

  onMount(() => {
    cartStore.reloadCart();
    for (const code of takeBufferedScans()) itemEntry.addScan(code);
    return subscribeToScans((code) => {
      itemEntry.addScan(code);
      if (prompt && document.activeElement === entryInput) focusDefaultInput();
    });
  });

  // A repayment on any till changes the customer's balance, and any cash movement opens a shift.
  $effect(() =>
    subscribeToEvents(["books"], () => (cartStore.cart?.customer || isShiftClosed) && cartStore.reloadCart()),
  );

  /** Blocks `action` while there is unsubmitted input, which the cashier may believe is already in the cart. */
  function runUnlessInputPending(action: () => void): void {
    const hasPendingAdjustment = cartStore.task?.kind === "adjust" && cartStore.task.inputText !== undefined;
    if (search.searchText || hasPendingAdjustment) showToast(t("sell-finish-typing"), { tone: "info" });
    else action();
  }

  function payInCash(): void {
    if (payment) payment.payRestInCash();
    else if (cartStore.takenTenders.length > 0) new Payment(cartStore).open();
    else cartStore.payExactCash();
  }

  const actions: CheckoutActions = {
    customer() {
      if (payment && cartStore.cart?.customer && payment.method !== CREDIT) return payment.switchToCredit();
      payment?.switchToCredit();
      isCustomerPickerOpen = true;
    },
    discount: () => new Adjustment(cartStore, "cart").open(),
    park: () => cartStore.parkOrRecall(),
    repayment() {
      // The last sale's due is about to be out of date.
      cartStore.lastSale = undefined;
      isRepaymentOpen = true;
    },
    return: () => navigate("sales", { returning: "yes" }),
    cash: () => runUnlessInputPending(payInCash),
    line() {
      if (prompt?.code) prompt.isLinking = true;
      else new Adjustment(cartStore, "line").open();
    },
    pay: () => runUnlessInputPending(() => new Payment(cartStore).open()),
    back() {
      if (search.text) search.text = "";
      else if (prompt?.isLinking) prompt.isLinking = false;
      else if (prompt) itemEntry.dismissPrompt(prompt);
      else cartStore.task = undefined;
      focusDefaultInput();
    },
  };

  function handleKeydown(event: KeyboardEvent): void {
    if (isDialogOpen() || event.defaultPrevented || event.ctrlKey || event.altKey || event.isComposing) return;
    const { key, target, repeat } = event;
    const actionName = FUNCTION_KEYS[key];
    const acceptsCartKeys = sidePane === "tiles" && !search.text;
    const cartAction = acceptsCartKeys ? getCartKeyBindings(cartStore, actions)[key] : undefined;
    const action = actionName ? actions[actionName] : cartAction;
    if (action) {
      event.preventDefault();
      // Key repeat must not empty the cart or keep increasing a quantity.
      if (!repeat || key === "ArrowUp" || key === "ArrowDown") action();
    } else if (key === "+" && payment) {
      event.preventDefault();
    } else if (!(target instanceof HTMLInputElement) && /^\S$/u.test(key)) {
      focusDefaultInput();
    }
  }

  /** Prevents a button click from moving focus. */
  function keepFocus(event: MouseEvent): void {
    if (event.target instanceof Element && event.target.closest("button, [role=option]")) event.preventDefault();
  }
</script>

<svelte:window onkeydown={handleKeydown} />

<div class="checkout" bind:this={screenElement} {@attach (element) => element.addEventListener("mousedown", keepFocus)}>
  <h1 class="visually-hidden">{t("sell-title")}</h1>
  <EntryBar {search} {isSearching} {isShiftClosed} bind:input={entryInput} onsubmit={() => itemEntry.submitEntry()} />
  <div class={["two-columns", { paying: payment }]}>
    <CartPanel {cartStore} {actions} isPaying={payment !== undefined} />
    <div class="side">
      <ProductTiles
        hidden={sidePane !== "tiles"}
        isAfterSale={cartStore.lastSale !== undefined}
        onselect={(product) => itemEntry.addProduct(product)}
      />
      {#key sidePane}
        {#if sidePane === "results"}
          <SearchResults {search} {itemEntry} />
        {:else if prompt}
          <ItemPromptPane {prompt} {itemEntry} remainingCount={cartStore.prompts.length - 1} onback={actions.back} />
        {:else if payment}
          <PaymentPane {payment} cart={cartStore.cart} {actions} />
        {:else if sidePane instanceof Adjustment}
          <AdjustmentPane adjustment={sidePane} onback={actions.back} />
        {:else if cartStore.task?.kind === "parked"}
          <ParkedCartsPane {cartStore} carts={cartStore.task.carts} onback={actions.back} />
        {/if}
      {/key}
    </div>
  </div>
  <ShortcutBar {cartStore} {actions} />
</div>

<CustomerPicker
  bind:open={isCustomerPickerOpen}
  onselect={({ id }) => cartStore.changeCart({ type: "customer", value: id })}
/>
<RepaymentDialog bind:open={isRepaymentOpen} customer={cartStore.cart?.customer ?? null} />

<style>
  .checkout {
    display: grid;
    flex: 1;
    grid-template: auto minmax(0, 1fr) auto / minmax(0, 1fr);
    min-height: 0;
  }

  .two-columns {
    display: grid;
    grid-template: minmax(0, 1fr) / minmax(0, 57fr) minmax(0, 43fr);
    gap: var(--space-3);
    padding: 0 var(--space-3) var(--space-3);
  }

  .paying {
    grid-template-columns: minmax(0, 36fr) minmax(0, 64fr);
  }

  .side {
    display: grid;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr);
  }

  /* The panes overlap, so that the tiles keep their scroll position while hidden. */
  .side > :global(*) {
    grid-area: 1 / 1;
  }
</style>
