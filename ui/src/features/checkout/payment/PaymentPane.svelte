<!-- @component The payment pane: tender selection, the amount, the tenders taken, and the remainder or change. -->
<script lang="ts">
  import UserPlus from "@lucide/svelte/icons/user-round-plus";
  import { untrack } from "svelte";
  import { getSession } from "@/features/session/session.svelte";
  import { createLiveQuery, runCommand, type CartView, type CheckoutQuote, type TenderInput } from "@/lib/api";
  import { Button, ErrorNotice, Notice, TextField } from "@/lib/components";
  import { formatAmountInput, formatDenomination, formatError, formatMoney, getTenderName, t } from "@/lib/i18n";
  import PresetField from "../PresetField.svelte";
  import PresetKeypad from "../PresetKeypad.svelte";
  import SegmentedControl from "../SegmentedControl.svelte";
  import type { CheckoutActions } from "../shortcuts";
  import TaskPane from "../TaskPane.svelte";
  import { CASH, CREDIT, type Payment } from "./payment.svelte";
  import PaymentSummary from "./PaymentSummary.svelte";

  /** More would truncate their names. */
  const MAX_TENDERS_PER_ROW = 4;

  let { payment, cart, actions }: { payment: Payment; cart: CartView | undefined; actions: CheckoutActions } = $props();
  let input = $state<HTMLInputElement>();
  const { method } = $derived(payment);
  const tenders = $derived(getSession().settings.tenders);
  const options = $derived([
    ...tenders.map(({ method }) => ({ value: method, label: getTenderName(method, tenders) })),
    { value: CREDIT, label: getTenderName(CREDIT, tenders), shortcut: "F2" },
  ]);

  const fetchQuote = (tenderInputs: TenderInput[]): Promise<CheckoutQuote> | undefined =>
    cart && runCommand("quote_checkout", { tenders: tenderInputs });
  /** Quotes for the tenders taken, without and with the tender being entered. */
  const takenQuote = createLiveQuery(() => fetchQuote(payment.takenTenders));
  const previewQuote = createLiveQuery(() => fetchQuote([...payment.takenTenders, payment.currentTender]));

  const remainingAmount = $derived(method === CASH ? takenQuote.value?.remaining_in_cash : takenQuote.value?.remaining);
  const lacksCustomer = $derived(method === CREDIT && !cart?.customer);
  const isPartial = $derived(Boolean(previewQuote.value?.remaining));
  /** The footer's value: the change or payout once known, and otherwise the remaining amount. */
  const outcome = $derived.by((): { label: string; amount: number | undefined } => {
    const quote = previewQuote.value;
    if (quote?.remaining) return { label: t("sell-remaining"), amount: quote.remaining };
    const [firstPayout] = quote?.paid_out ?? [];
    if (firstPayout)
      return {
        label: t("sell-paid-out", { tender: getTenderName(firstPayout.method, tenders) }),
        amount: firstPayout.amount,
      };
    if (quote?.change) return { label: t("sell-change"), amount: quote.change };
    if (quote && method === CREDIT && quote.new_due !== null) {
      return { label: t(quote.new_due < 0 ? "sell-new-advance" : "sell-new-due"), amount: Math.abs(quote.new_due) };
    }
    if (quote && payment.currentTender.amount) return { label: t("sell-change"), amount: quote.change };
    return { label: t("sell-remaining"), amount: remainingAmount };
  });

  const outcomeText = $derived(outcome.amount === undefined ? "" : formatMoney(outcome.amount));

  // Taking a tender unmounts its reference field, so focus returns to the amount.
  $effect(() => {
    void method;
    if (document.activeElement === document.body) untrack(() => input)?.focus();
  });

  function selectMethod(nextMethod: string): void {
    input?.focus();
    if (nextMethod === CREDIT) actions.customer();
    else payment.selectMethod(nextMethod);
  }

  const takeTender = (): void => payment.takeTender();
</script>

<TaskPane title={t("sell-payment")} backLabel={t("sell-back-to-cart")} onback={actions.back} onenter={takeTender}>
  <SegmentedControl
    label={t("sell-tenders")}
    {options}
    value={method}
    columns={Math.min(options.length, MAX_TENDERS_PER_ROW)}
    onchange={selectMethod}
  />
  <div class="content">
    <div class="fields">
      <PresetField
        label={t(method === CASH ? "sell-cash-received" : "sell-amount-by", { tender: getTenderName(method, tenders) })}
        preset={remainingAmount === undefined ? "" : formatAmountInput(remainingAmount)}
        bind:inputText={payment.inputText}
        bind:input
      />
      {#if method === CASH}
        {#if takenQuote.value?.suggested_cash.length}
          <div class="banknotes" role="group" aria-label={t("sell-notes")}>
            {#each takenQuote.value.suggested_cash as denomination (denomination)}
              <Button onclick={() => (payment.inputText = formatAmountInput(denomination))}>
                <span class="numeric">{formatDenomination(denomination)}</span>
              </Button>
            {/each}
          </div>
        {/if}
      {:else if lacksCustomer}
        <Button icon={UserPlus} shortcut="F2" onclick={actions.customer}>{t("sell-choose-customer")}</Button>
      {:else if method !== CREDIT}
        <TextField label={t("sell-reference")} bind:value={payment.reference} />
      {/if}
      {#each previewQuote.value?.repeated_references ?? [] as reference, index (index)}
        <Notice tone="warning">{t("sell-repeated", { reference })}</Notice>
      {/each}
      {#if previewQuote.value?.over_limit}<Notice tone="warning">{t("sell-over-limit")}</Notice>{/if}
      {#if payment.error}
        <ErrorNotice error={payment.error} />
      {:else if previewQuote.error?.code === "OVERPAID"}
        <Notice tone="warning">{formatError(previewQuote.error)}</Notice>
      {/if}
      <PaymentSummary
        {payment}
        customer={cart?.customer}
        takenQuote={takenQuote.value}
        previewQuote={previewQuote.value}
      />
    </div>
    <PresetKeypad {input} bind:inputText={payment.inputText} />
  </div>
  {#snippet footer()}
    <p class="outcome grow" role="status" data-outcome>
      <span>{outcome.label}</span>
      <!-- Long amounts shrink to fit beside the button. -->
      <strong class="numeric" style:font-size="min(var(--text-3xl), 165cqi / {outcomeText.length})">
        {outcomeText}
      </strong>
    </p>
    <!-- A double click must not take a part payment and then complete the rest as well. -->
    <Button
      large
      variant="primary"
      shortcut="Enter"
      busy={payment.busy}
      onclick={({ detail }) => detail < 2 && takeTender()}
    >
      {t(isPartial ? "sell-take-part" : "sell-complete")}
    </Button>
  {/snippet}
</TaskPane>

<style>
  .content {
    display: grid;
    flex: 1;
    grid-template-columns: minmax(0, 11fr) minmax(0, 8fr);
    gap: var(--space-4);
  }

  .fields {
    display: flex;
    flex-direction: column;
    gap: var(--space-2);
  }

  .banknotes {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-2);
  }

  .banknotes > :global(button) {
    flex: 1 0 auto;
    padding-inline: var(--space-2);
  }

  .outcome {
    display: grid;
    container-type: inline-size;
    font-weight: 560;
    line-height: 1.15;
  }

  .outcome strong {
    height: 50px;
    line-height: 50px;
    font-weight: 700;
    letter-spacing: -0.02em;
  }

  .outcome + :global(button) {
    align-self: end;
    min-width: 41%;
  }
</style>
