<!-- @component Every till's shifts, newest first, beside the selected shift's report. -->
<script lang="ts">
  import ClipboardList from "@lucide/svelte/icons/clipboard-list";
  import PrintablePreview from "@/features/printing/PrintablePreview.svelte";
  import PrintButton from "@/features/printing/PrintButton.svelte";
  import { createPagedQuery, runCommand, type ShiftSummary } from "@/lib/api";
  import { Badge, EmptyState, List, ListRow, MasterDetail } from "@/lib/components";
  import { formatDateTime, joinDetails, t } from "@/lib/i18n";
  import CashDifferenceBadge from "./CashDifferenceBadge.svelte";

  const rows = createPagedQuery<ShiftSummary, null>(
    () => null,
    (_, { offset, limit }) => runCommand("list_shifts", { offset, limit }),
    ["books"],
  );
  let clickedUuid = $state<string>();
  const selectedUuid = $derived(clickedUuid ?? rows.value?.[0]?.uuid);
  const printable = $derived(selectedUuid ? ({ type: "shift", uuid: selectedUuid } as const) : undefined);
</script>

{#snippet actions()}
  {#if printable}<PrintButton {printable} />{/if}
{/snippet}

<MasterDetail label={t("shift-report")} actions={printable && actions}>
  {#snippet master()}
    <List
      label={t("shift-past")}
      {rows}
      getKey={(row) => row.uuid}
      selectedKey={selectedUuid}
      onselect={({ uuid }) => (clickedUuid = uuid)}
    >
      {#snippet row(shift)}
        <ListRow
          title={formatDateTime(shift.opened_at)}
          note={joinDetails([t("sales-till", { code: shift.till_code }), shift.opened_by])}
        >
          {#if shift.difference === null}
            <Badge tone="info">{t("shift-still-open")}</Badge>
          {:else}
            <CashDifferenceBadge difference={shift.difference} />
          {/if}
        </ListRow>
      {/snippet}
      {#snippet empty()}
        <EmptyState icon={ClipboardList} title={t("shift-no-past")} description={t("shift-no-past-text")} />
      {/snippet}
    </List>
  {/snippet}
  {#snippet detail()}
    {#if printable}<PrintablePreview {printable} topics={["books"]} />{/if}
  {/snippet}
</MasterDetail>
