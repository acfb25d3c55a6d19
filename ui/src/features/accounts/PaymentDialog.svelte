<!-- @component Records an entry on a customer's or a supplier's account, and previews the balance before and after. -->
<script lang="ts">
  import { untrack } from "svelte";
  import { printAfterSaving } from "@/features/printing/printJobs";
  import { getSession } from "@/features/session/session.svelte";
  import {
    createLiveQuery,
    runCommand,
    type CustomerView,
    type PaymentForm,
    type PaymentPurpose,
    type SupplierView,
  } from "@/lib/api";
  import {
    DescriptionList,
    FormDialog,
    KeypadLayout,
    RadioGroup,
    showToast,
    Switch,
    TextField,
  } from "@/lib/components";
  import { formatAmountInput, formatMoney, getTenderName, t } from "@/lib/i18n";
  import { formatDue, getDueEntry } from "./labels";

  type AccountHolder = { customer: CustomerView } | { supplier: SupplierView };

  let { purpose, onclose, ...holderProps }: AccountHolder & { purpose: PaymentPurpose; onclose: () => void } = $props();

  const holder = $derived("customer" in holderProps ? holderProps.customer : holderProps.supplier);
  const isSupplier = $derived("supplier" in holderProps);
  /** A supplier's account has its own messages, because the direction of payment is reversed. */
  const accountType = $derived(isSupplier ? "suppliers" : "customers");

  const uuid = crypto.randomUUID();
  const movesMoney = $derived(purpose === "repayment" || purpose === "pay_back");
  /** The amount that brings the balance to zero. */
  const settlementAmount = untrack(() => {
    if (purpose === "opening_balance") return 0;
    return purpose === "pay_back" ? -holder.due : holder.due;
  });

  let amount = $state(settlementAmount > 0 ? formatAmountInput(settlementAmount) : "");
  let isAdvance = $state(false);
  let method = $state("cash");
  let throughDrawer = $state(true);
  let reference = $state("");
  let note = $state("");
  let input = $state<HTMLInputElement>();

  const buildForm = (): PaymentForm => ({
    party: isSupplier ? { supplier: holder.id } : { customer: holder.id },
    purpose,
    amount: isAdvance ? `-${amount.trim()}` : amount,
    method,
    reference: method === "cash" ? "" : reference,
    note,
    outside_drawer: method === "cash" && !throughDrawer,
  });
  const quoteQuery = createLiveQuery(
    () => (amount.trim() ? runCommand("quote_payment", { form: buildForm() }) : undefined),
    ["books"],
  );
  const tenders = $derived(getSession().settings.tenders);

  async function recordPayment(): Promise<void> {
    const { name } = holder;
    const payment = await runCommand("record_payment", { uuid, form: buildForm() });
    showToast(
      t("customers-payment-saved", {
        name,
        what: t(`${accountType}-moved-${purpose}`),
        amount: formatMoney(payment.amount),
        due: formatDue(payment.new_due, accountType),
      }),
    );
    if (movesMoney) printAfterSaving({ type: "record", uuid }, payment.cash);
  }
</script>

<FormDialog
  title="{t(`${accountType}-purpose-${purpose}`)} · {holder.name}"
  size="large"
  submitLabel={t(`${accountType}-action-${purpose}`)}
  danger={purpose === "write_off"}
  onsubmit={recordPayment}
  {onclose}
>
  <p class="muted">{t(`${accountType}-about-${purpose}`)}</p>
  <KeypadLayout bind:value={amount} {input}>
    <TextField label={t("customers-amount")} kind="money" large bind:value={amount} bind:input />
    {#if movesMoney}
      <RadioGroup
        label={t("customers-tender")}
        equalWidth
        options={tenders.map((tender) => ({ value: tender.method, label: getTenderName(tender.method, tenders) }))}
        bind:value={method}
      />
      {#if isSupplier && method === "cash"}
        <Switch label={t("suppliers-drawer")} hint={t("suppliers-drawer-hint")} bind:checked={throughDrawer} />
      {/if}
    {:else if purpose === "opening_balance"}
      <RadioGroup
        label={t("customers-direction")}
        options={[
          { value: false, label: t(`${accountType}-direction-due`) },
          { value: true, label: t(`${accountType}-direction-advance`) },
        ]}
        bind:value={isAdvance}
      />
    {/if}
    <div class="columns">
      {#if method !== "cash"}<TextField label={t("customers-reference")} bind:value={reference} />{/if}
      <TextField label={t("customers-note")} bind:value={note} />
    </div>
    {#snippet footer()}
      {const quote = $derived(quoteQuery.value)}
      <DescriptionList
        rows={[
          getDueEntry("previous", quote?.previous_due ?? holder.due),
          !!quote?.rounding && { label: t("sales-rounding"), value: formatMoney(quote.rounding) },
          { label: t(`${accountType}-moved-${purpose}`), value: quote ? formatMoney(quote.amount) : "–" },
          {
            ...(quote ? getDueEntry("new", quote.new_due) : { label: t("customers-new-due"), value: "–" }),
            strong: true,
          },
        ]}
      />
    {/snippet}
  </KeypadLayout>
</FormDialog>
