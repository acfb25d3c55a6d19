<!-- @component Selects the lines to return from a sale, and refunds them or adds them to the cart as an exchange. -->
<script lang="ts">
  import { untrack } from "svelte";
  import { getDueEntry } from "@/features/accounts/labels";
  import { printAfterSaving } from "@/features/printing/printJobs";
  import { getSession } from "@/features/session/session.svelte";
  import { createLiveQuery, runCommand, type ReturnableSale, type ReturnForm } from "@/lib/api";
  import {
    Button,
    DescriptionList,
    ErrorNotice,
    FormDialog,
    KeypadLayout,
    Notice,
    Select,
    showToast,
    TextField,
  } from "@/lib/components";
  import { formatMoney, formatQuantityInput, getTenderName, t } from "@/lib/i18n";
  import { navigate } from "@/lib/router.svelte";
  import ReturnLineRow from "./ReturnLineRow.svelte";

  interface Props {
    sale: ReturnableSale;
    isExchange: boolean;
    onrefunded: (uuid: string) => void;
    onclose: () => void;
  }

  let { sale, isExchange, onrefunded, onclose }: Props = $props();

  const uuid = crypto.randomUUID();
  const returnableLines = untrack(() => sale.lines.filter((line) => line.remaining > 0));
  const lines = $state(
    untrack(() => sale.lines).map((line, index) => ({
      line,
      index,
      quantity: returnableLines.length === 1 && line.remaining > 0 ? formatQuantityInput(line.remaining) : "",
      restock: true,
    })),
  );
  let method = $state<string | null>(null);
  let reason = $state("");
  /** The index of the line that the keypad edits. */
  let activeIndex = $state(untrack(() => sale.lines.findIndex((line) => line.remaining > 0)));
  let inputs = $state<(HTMLInputElement | undefined)[]>([]);

  const tenders = $derived(getSession().settings.tenders);
  const methods = $derived([...tenders.map((tender) => tender.method), ...(sale.customer ? ["credit"] : [])]);
  const requestedLines = $derived(
    lines
      .filter(({ quantity }) => quantity.trim())
      .map(({ index, quantity, restock }) => ({ index, quantity, restock })),
  );
  const quoteQuery = createLiveQuery(async () => {
    const form = { sale: sale.sale, lines: requestedLines, method, reason: "" };
    if (form.lines.length === 0) return undefined;
    const quote = await runCommand("quote_refund", { form });
    return {
      ...quote,
      amountByLine: new Map(form.lines.map(({ index }, position) => [index, quote.amounts[position]])),
    };
  }, ["books"]);

  const { total, rounding, paid_out } = $derived(quoteQuery.value ?? { total: 0, rounding: 0, paid_out: [] });

  function selectAllLines(): void {
    for (const entry of lines) if (entry.line.remaining > 0) entry.quantity = formatQuantityInput(entry.line.remaining);
  }

  function setActiveQuantity(inputText: string): void {
    const entry = lines[activeIndex];
    if (entry) entry.quantity = inputText;
  }

  async function submitReturn(): Promise<void> {
    const form: ReturnForm = { sale: sale.sale, lines: requestedLines, method, reason };
    if (isExchange) {
      await runCommand("change_cart", { change: { type: "exchange", value: form } });
      return navigate("sell");
    }
    const result = await runCommand("record_refund", { uuid, form });
    showToast(result.change ? t("sales-refunded-cash", { cash: formatMoney(result.change) }) : t("sales-refunded"));
    printAfterSaving({ type: "record", uuid }, result.cash);
    onrefunded(uuid);
  }
</script>

<FormDialog
  title="{t(isExchange ? 'sales-exchange' : 'sales-return')} · {sale.number}"
  size="large"
  submitLabel={t(isExchange ? "sales-choose-new" : "sales-give-refund")}
  disabled={requestedLines.length === 0 || quoteQuery.error !== undefined}
  onsubmit={submitReturn}
  {onclose}
>
  {#if returnableLines.length === 0}<Notice>{t("sales-all-returned")}</Notice>{/if}
  <KeypadLayout bind:value={() => lines[activeIndex]?.quantity ?? "", setActiveQuantity} input={inputs[activeIndex]}>
    <ul aria-label={t("sales-what-returns")}>
      {#each lines as entry (entry.index)}
        <ReturnLineRow
          line={entry.line}
          refundAmount={quoteQuery.value?.amountByLine.get(entry.index)}
          onfocus={() => (activeIndex = entry.index)}
          bind:quantityText={entry.quantity}
          bind:restock={entry.restock}
          bind:input={inputs[entry.index]}
        />
      {/each}
    </ul>
    <div class="columns">
      {#if !isExchange}
        <Select
          label={t("sales-pay-by")}
          options={[
            { value: null, label: t("sales-as-paid") },
            ...methods.map((value) => ({ value, label: getTenderName(value, tenders) })),
          ]}
          bind:value={method}
        />
      {/if}
      <TextField label={t("sales-reason")} bind:value={reason} />
    </div>
    {#snippet footer()}
      <ErrorNotice error={quoteQuery.error} />
      <DescriptionList
        rows={[
          { label: t("sales-worth"), value: formatMoney(total), strong: true },
          !isExchange && rounding !== 0 && { label: t("sales-rounding"), value: formatMoney(rounding) },
          ...(isExchange ? [] : paid_out).map((tender) => ({
            label: t(tender.method === "credit" ? "sales-off-due" : "sales-back-by", {
              tender: getTenderName(tender.method, tenders),
            }),
            value: formatMoney(tender.amount),
          })),
          !isExchange && quoteQuery.value?.new_due != null && getDueEntry("new", quoteQuery.value.new_due),
        ]}
      />
    {/snippet}
  </KeypadLayout>
  {#snippet secondaryActions()}
    {#if returnableLines.length > 1}<Button onclick={selectAllLines}>{t("sales-take-all")}</Button>{/if}
  {/snippet}
</FormDialog>

<style>
  ul {
    height: 340px;
    overflow-y: auto;
    border: 1px solid var(--border);
    border-radius: var(--radius);
  }
</style>
