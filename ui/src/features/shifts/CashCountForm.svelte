<!-- @component The blind cash count: denominations are entered before the expected total is revealed. -->
<script lang="ts">
  import { onMount } from "svelte";
  import { hasDrawer } from "@/features/printing/deviceSettings";
  import { openDrawer, printAfterSaving } from "@/features/printing/printJobs";
  import { getSession } from "@/features/session/session.svelte";
  import { createLiveQuery, runCommand, type CashCount, type ParkedCart, type ShiftReport } from "@/lib/api";
  import { Button, Card, ErrorNotice, Form, Keypad, Stat, TextField } from "@/lib/components";
  import { formatDenomination, formatMoney, t } from "@/lib/i18n";
  import ParkedCarts from "./ParkedCarts.svelte";

  interface Props {
    parkedCarts: ParkedCart[];
    onclosed: (report: ShiftReport) => void;
    oncancel: () => void;
  }

  let { parkedCarts, onclosed, oncancel }: Props = $props();

  const uuid = crypto.randomUUID();
  const { denominations } = getSession().settings;
  /** The index of the other-cash field, which follows one field for each denomination. */
  const otherCashIndex = denominations.length;

  const inputTexts = $state<string[]>(Array.from({ length: otherCashIndex + 1 }, () => ""));
  const inputs = $state<(HTMLInputElement | undefined)[]>([]);
  let activeIndex = $state(0);
  let note = $state("");
  let noteInput = $state<HTMLInputElement>();

  const buildCashCount = (): CashCount => ({
    denominations: denominations.map((denomination, index) => ({ denomination, count: inputTexts[index] ?? "" })),
    loose: inputTexts[otherCashIndex] ?? "",
  });
  const totalQuery = createLiveQuery(() => runCommand("sum_cash_count", { count: buildCashCount() }));

  onMount(() => inputs[0]?.focus());

  /** Enter moves to the next field, so that it cannot submit a partial count. */
  function handleCountKeydown(event: KeyboardEvent): void {
    // Escape cancels only an empty count, so that a stray key press discards nothing.
    if (event.key === "Escape" && inputTexts.every((text) => !text)) return oncancel();
    const isForward = event.key === "Enter" || event.key === "ArrowDown";
    if (!isForward && event.key !== "ArrowUp") return;
    event.preventDefault();
    const nextInput = isForward ? (inputs[activeIndex + 1] ?? noteInput) : inputs[activeIndex - 1];
    nextInput?.focus();
  }

  function handleNoteKeydown(event: KeyboardEvent): void {
    if (event.key !== "Enter") return;
    event.preventDefault();
    noteInput?.form?.querySelector<HTMLElement>("[type=submit]")?.focus();
  }

  async function closeShift(): Promise<void> {
    const report = await runCommand("close_shift", { uuid, count: buildCashCount(), note });
    printAfterSaving({ type: "shift", uuid: report.shift }, false);
    onclosed(report);
  }
</script>

<Form onsubmit={closeShift}>
  <div class="cash-count">
    <div class="stack">
      <Card title={t("shift-count-ask")} description={t("shift-count-text")}>
        {#snippet actions()}
          {#if hasDrawer()}<Button onclick={openDrawer}>{t("shift-drawer")}</Button>{/if}
        {/snippet}
        <div class="denominations">
          {#each denominations as denomination, index (denomination)}
            {const subtotal = $derived(totalQuery.value?.subtotals[index])}
            <div class="denomination" onfocusin={() => (activeIndex = index)}>
              <strong class="numeric" aria-hidden="true">{formatDenomination(denomination)} ×</strong>
              <TextField
                label={t("shift-how-many", { denomination: formatMoney(denomination) })}
                hideLabel
                kind="number"
                onkeydown={handleCountKeydown}
                bind:value={inputTexts[index]}
                bind:input={inputs[index]}
              />
              <span class="numeric small muted">{subtotal ? formatMoney(subtotal) : ""}</span>
            </div>
          {/each}
        </div>
        <div class="columns">
          <div onfocusin={() => (activeIndex = otherCashIndex)}>
            <TextField
              label={t("shift-loose")}
              kind="money"
              onkeydown={handleCountKeydown}
              bind:value={inputTexts[otherCashIndex]}
              bind:input={inputs[otherCashIndex]}
            />
          </div>
          <TextField
            label={t("customers-note")}
            onkeydown={handleNoteKeydown}
            bind:value={note}
            bind:input={noteInput}
          />
        </div>
      </Card>
      {#if parkedCarts.length > 0}<ParkedCarts {parkedCarts} />{/if}
    </div>
    <Card>
      <Keypad
        bind:value={() => inputTexts[activeIndex] ?? "", (text) => (inputTexts[activeIndex] = text)}
        input={inputs[activeIndex]}
      />
      <!-- The total separates the keypad from the submit button, to prevent accidental taps. -->
      <Stat label={t("shift-counted")} value={totalQuery.value ? formatMoney(totalQuery.value.total) : "–"} />
      <ErrorNotice error={totalQuery.error} />
      <Button
        type="submit"
        variant="primary"
        large
        wide
        disabled={totalQuery.error !== undefined || inputTexts.every((text) => !text.trim())}
      >
        {t("shift-close")}
      </Button>
      <Button wide onclick={oncancel}>{t("common-cancel")}</Button>
    </Card>
  </div>
</Form>

<style>
  .cash-count {
    display: grid;
    grid-template-columns: minmax(0, 1fr) clamp(260px, 27%, 340px);
    align-items: start;
    gap: var(--space-4);
  }

  .denominations {
    columns: 2;
    column-gap: var(--space-4);
  }

  .denomination {
    display: grid;
    grid-template-columns: 4.8em minmax(64px, 1fr) minmax(5em, 1fr);
    align-items: center;
    gap: var(--space-2);
    padding: var(--space-1) 0;
    break-inside: avoid;
  }

  .denomination strong {
    text-align: end;
  }
</style>
