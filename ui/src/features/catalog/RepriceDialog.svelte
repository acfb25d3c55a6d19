<!--
@component Changes many prices by one rule. The preview's digest ensures that only the previewed changes are applied.
-->
<script lang="ts">
  import Percent from "@lucide/svelte/icons/percent";
  import { createLiveQuery, runCommand, type ProductFilter, type Repricing } from "@/lib/api";
  import { DataTable, EmptyState, FormDialog, RadioGroup, showToast, TextField } from "@/lib/components";
  import { formatMoney, getCurrencySymbol, getProductName, t } from "@/lib/i18n";

  const RULES = ["raise", "lower", "markup"] as const;

  let { filter, productCount, onclose }: { filter: ProductFilter; productCount: number; onclose: () => void } =
    $props();
  let rule = $state<(typeof RULES)[number]>("raise");
  let changeText = $state("");
  let isPercent = $state(true);
  let roundingStep = $state("");

  const previewQuery = createLiveQuery(async () => {
    const inputText = changeText.trim().replace(/%$/, "");
    if (!inputText) return undefined;
    const change = `${rule === "lower" ? "-" : ""}${inputText}${isPercent ? "%" : ""}`;
    const repricing: Repricing = { filter, change, from_cost: rule === "markup", round_to: roundingStep };
    return { repricing, ...(await runCommand("preview_repricing", { repricing })) };
  }, ["catalogue"]);
  const changedCount = $derived(previewQuery.value?.count ?? 0);

  async function applyRepricing(): Promise<void> {
    if (!previewQuery.value) return;
    const { repricing, preview_digest } = previewQuery.value;
    showToast(t("reprice-done", { count: await runCommand("reprice_products", { repricing, preview_digest }) }));
  }
</script>

<FormDialog
  title={t("reprice-title", { count: productCount })}
  size="large"
  submitLabel={changedCount > 0 ? t("reprice-apply", { count: changedCount }) : t("products-reprice")}
  disabled={previewQuery.loading || changedCount === 0}
  onsubmit={applyRepricing}
  {onclose}
>
  <div class="two-columns">
    <div class="stack">
      <RadioGroup
        label={t("reprice-rule")}
        options={RULES.map((value) => ({ value, label: t(`reprice-${value}`), hint: t(`reprice-${value}-hint`) }))}
        bind:value={rule}
      />
      <div class="change row">
        <div class="grow"><TextField label={t("reprice-by")} kind="number" bind:value={changeText} /></div>
        <RadioGroup
          label={t("reprice-kind")}
          hideLabel
          options={[
            { value: true, label: "%" },
            { value: false, label: getCurrencySymbol() },
          ]}
          bind:value={isPercent}
        />
      </div>
      <TextField
        label={t("reprice-round")}
        kind="money"
        placeholder={t("reprice-no-rounding")}
        bind:value={roundingStep}
      />
    </div>
    <DataTable label={t("reprice-preview")} query={previewQuery} rows={previewQuery.value?.first ?? []}>
      {#snippet header()}
        <th>{t("catalog-product")}</th>
        <th class="numeric">{t("reprice-before")}</th>
        <th class="numeric">{t("reprice-after")}</th>
      {/snippet}
      {#snippet cells(price)}
        <td class="main-cell"><p class="truncate">{getProductName(price)}</p></td>
        <td class="numeric muted">{formatMoney(price.before)}</td>
        <td class="numeric"><strong>{formatMoney(price.after)}</strong></td>
      {/snippet}
      {#snippet empty()}
        <EmptyState
          icon={Percent}
          title={t(previewQuery.value ? "reprice-nothing" : "reprice-waiting")}
          description={t("reprice-skips")}
        />
      {/snippet}
      {#snippet footer()}
        {const unlistedCount = $derived(changedCount - (previewQuery.value?.first.length ?? 0))}
        {#if unlistedCount > 0}<p class="small muted">{t("products-more", { count: unlistedCount })}</p>{/if}
      {/snippet}
    </DataTable>
  </div>
</FormDialog>

<style>
  .two-columns {
    display: grid;
    grid-template: 440px / 310px minmax(0, 1fr);
    gap: var(--space-5);
  }

  .change {
    align-items: end;
  }
</style>
