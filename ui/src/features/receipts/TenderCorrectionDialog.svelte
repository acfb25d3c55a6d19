<!-- @component Moves an amount from a sale's recorded tender to the tender that was actually used. -->
<script lang="ts">
  import UserRound from "@lucide/svelte/icons/user-round";
  import { untrack } from "svelte";
  import CustomerPicker from "@/features/customers/CustomerPicker.svelte";
  import { getSession } from "@/features/session/session.svelte";
  import { runCommand, type CustomerView, type ReturnableSale } from "@/lib/api";
  import { Button, FormDialog, KeypadLayout, Notice, RadioGroup, showToast, TextField } from "@/lib/components";
  import { formatAmountInput, formatMoney, getTenderName, t } from "@/lib/i18n";

  let { sale, onclose }: { sale: ReturnableSale; onclose: () => void } = $props();

  const uuid = crypto.randomUUID();
  const refundableTenders = untrack(() =>
    sale.refundable_tenders.filter(({ method, amount }) => method !== "exchange" && amount > 0),
  );
  const tenders = $derived(getSession().settings.tenders);

  let fromMethod = $state("");
  let toMethod = $state("");
  let amount = $state("");
  const targetMethods = $derived(
    [...tenders.map(({ method }) => method), "credit"].filter((method) => method !== fromMethod),
  );
  let reference = $state("");
  let customer = $state.raw<CustomerView>();
  let isPickerOpen = $state(false);
  let input = $state<HTMLInputElement>();

  function selectFromMethod(method: string): void {
    fromMethod = method;
    amount = formatAmountInput(refundableTenders.find((tender) => tender.method === method)?.amount ?? 0);
    if (!targetMethods.includes(toMethod)) toMethod = targetMethods[0] ?? "credit";
  }

  selectFromMethod(refundableTenders[0]?.method ?? "");

  async function saveCorrection(): Promise<void> {
    const debtor = toMethod === "credit" ? (customer?.id ?? null) : null;
    await runCommand("correct_tender", {
      uuid,
      form: { sale: sale.sale, from: fromMethod, to: toMethod, amount, reference, customer: debtor },
    });
    showToast(t("sales-corrected", { from: getTenderName(fromMethod, tenders), to: getTenderName(toMethod, tenders) }));
  }
</script>

<FormDialog
  title="{t('sales-correct')} · {sale.number}"
  size="large"
  disabled={!fromMethod}
  onsubmit={saveCorrection}
  {onclose}
>
  {#if refundableTenders.length === 0}
    <Notice>{t("sales-nothing-held")}</Notice>
  {:else}
    <p class="muted">{t("sales-correct-text")}</p>
    <KeypadLayout bind:value={amount} {input}>
      <RadioGroup
        label={t("sales-rung-as")}
        options={refundableTenders.map((tender) => ({
          value: tender.method,
          label: `${getTenderName(tender.method, tenders)} · ${formatMoney(tender.amount)}`,
        }))}
        bind:value={() => fromMethod, selectFromMethod}
      />
      <RadioGroup
        label={t("sales-really")}
        equalWidth
        options={targetMethods.map((value) => ({ value, label: getTenderName(value, tenders) }))}
        bind:value={toMethod}
      />
      <div class="columns">
        <TextField label={t("customers-amount")} kind="money" bind:value={amount} bind:input />
        {#if toMethod !== "cash" && toMethod !== "credit"}<TextField
            label={t("customers-reference")}
            bind:value={reference}
          />{/if}
      </div>
      {#if toMethod === "credit" && !sale.customer}
        <Button icon={UserRound} onclick={() => (isPickerOpen = true)}>
          {customer?.name ?? t("customers-choose")}
        </Button>
      {/if}
    </KeypadLayout>
  {/if}
</FormDialog>

<CustomerPicker bind:open={isPickerOpen} onselect={(selection) => (customer = selection)} />
