<!-- @component Filters for the receipt list. Each active filter is a chip that clears it on click. -->
<script lang="ts">
  import CalendarDays from "@lucide/svelte/icons/calendar-days";
  import UserRound from "@lucide/svelte/icons/user-round";
  import X from "@lucide/svelte/icons/x";
  import CustomerPicker from "@/features/customers/CustomerPicker.svelte";
  import { getSession } from "@/features/session/session.svelte";
  import { createLiveQuery, runCommand, type ReceiptFilter } from "@/lib/api";
  import { Button, DateField, FormDialog } from "@/lib/components";
  import { formatBusinessDate, getProductName, t } from "@/lib/i18n";

  let { filter = $bindable() }: { filter: ReceiptFilter } = $props();
  let isPickerOpen = $state(false);
  let dates = $state<{ from: string; to: string }>();

  const customerQuery = createLiveQuery(() =>
    filter.customer ? runCommand("get_customer", { id: filter.customer }) : undefined,
  );
  const productQuery = createLiveQuery(() =>
    filter.product ? runCommand("get_product", { id: filter.product }) : undefined,
  );
  const syncQuery = createLiveQuery(() => (filter.till ? runCommand("get_sync_state") : undefined));

  function formatPeriod({ from, to }: ReceiptFilter): string {
    if (from && to)
      return from === to ? formatBusinessDate(from) : `${formatBusinessDate(from)} – ${formatBusinessDate(to)}`;
    if (from) return t("sales-since", { day: formatBusinessDate(from) });
    return to ? t("sales-until", { day: formatBusinessDate(to) }) : "";
  }

  const chips = $derived.by(() => {
    const candidates: [on: unknown, label: string | undefined, off: ReceiptFilter][] = [
      [filter.from || filter.to, formatPeriod(filter), { from: null, to: null }],
      [filter.customer, customerQuery.value?.name, { customer: null }],
      [filter.kind, t(filter.kind === "sale" ? "sales-only-sales" : "sales-only-refunds"), { kind: null }],
      [filter.product, productQuery.value && getProductName(productQuery.value), { product: null }],
      [filter.staff, getSession().staff.find(({ id }) => id === filter.staff)?.name, { staff: null }],
      [
        filter.till,
        t("sales-till", { code: syncQuery.value?.tills.find(({ id }) => id === filter.till)?.code ?? "" }),
        { till: null },
      ],
    ];
    return candidates.filter(([isActive]) => isActive).map(([, label, reset]) => ({ label: label ?? "…", reset }));
  });

  function updateFilter(change: ReceiptFilter): void {
    filter = { ...filter, ...change };
  }
</script>

<div class="row wrap" role="group" aria-label={t("sales-filters")}>
  <Button onclick={() => updateFilter({ from: getSession().today, to: getSession().today })}>{t("sales-today")}</Button>
  <Button
    icon={CalendarDays}
    onclick={() => (dates = { from: filter.from ?? getSession().today, to: filter.to ?? getSession().today })}
  >
    {t("sales-dates")}
  </Button>
  <Button icon={UserRound} onclick={() => (isPickerOpen = true)}>{t("sales-customer")}</Button>
  <Button onclick={() => updateFilter({ kind: "refund" })}>{t("sales-refunds")}</Button>
  {#each chips as { label, reset } (Object.keys(reset)[0])}
    <button
      type="button"
      class="chip row"
      aria-label={t("sales-unfilter", { label })}
      onclick={() => updateFilter(reset)}
    >
      <span class="truncate">{label}</span>
      <X size={16} />
    </button>
  {/each}
</div>

<CustomerPicker bind:open={isPickerOpen} onselect={({ id }) => updateFilter({ customer: id })} />

{#if dates}
  <FormDialog
    title={t("sales-dates")}
    submitLabel={t("sales-show")}
    onsubmit={() => updateFilter({ from: dates?.from || null, to: dates?.to || null })}
    onclose={() => (dates = undefined)}
  >
    <div class="columns">
      <DateField label={t("sales-from")} today={getSession().today} bind:value={dates.from} />
      <DateField label={t("sales-to")} today={getSession().today} bind:value={dates.to} />
    </div>
  </FormDialog>
{/if}

<style>
  .chip {
    max-width: 20em;
    min-height: var(--touch-target);
    padding: 0 var(--space-3) 0 var(--space-4);
    border-radius: var(--touch-target);
    background: var(--accent-soft);
    color: var(--accent);
    font-weight: 560;
  }
</style>
