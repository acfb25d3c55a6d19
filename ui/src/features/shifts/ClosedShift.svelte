<!-- @component A closed shift's cash difference, beside its Z report. -->
<script lang="ts">
  import BackupReminder from "@/features/backups/BackupReminder.svelte";
  import PrintablePreview from "@/features/printing/PrintablePreview.svelte";
  import PrintButton from "@/features/printing/PrintButton.svelte";
  import type { Printable, ShiftReport } from "@/lib/api";
  import { autofocus, Button, DescriptionList, MasterDetail, Stat, type Tone } from "@/lib/components";
  import { formatMoney, t } from "@/lib/i18n";

  let { report, ondone }: { report: ShiftReport; ondone: () => void } = $props();

  const printable: Printable = $derived({ type: "shift", uuid: report.shift });

  const difference = $derived(report.closing?.difference ?? 0);
  const result = $derived.by((): { tone: Tone; label: string } => {
    if (difference === 0) return { tone: "success", label: t("shift-drawer-exact") };
    if (difference < 0) return { tone: "danger", label: t("shift-drawer-short") };
    return { tone: "warning", label: t("shift-drawer-over") };
  });
</script>

<MasterDetail label={t("shift-z")}>
  {#snippet master()}
    <div class="summary stack">
      <h2 tabindex="-1" {@attach autofocus}>{t("shift-closed")}</h2>
      <div class="difference" data-tone={result.tone}>
        <Stat
          label={result.label}
          value={formatMoney(difference === 0 ? report.expected_cash : Math.abs(difference))}
        />
      </div>
      <DescriptionList
        rows={[
          { label: t("shift-expected"), value: formatMoney(report.expected_cash) },
          { label: t("shift-counted"), value: formatMoney(report.closing?.counted ?? 0) },
          { label: t("shift-sales-count", { count: report.sales }), value: formatMoney(report.sales_total) },
          report.refunds > 0 && {
            label: t("shift-refunds-count", { count: report.refunds }),
            value: formatMoney(report.refunds_total),
          },
        ]}
      />
      <BackupReminder />
      <div class="grow"></div>
      <PrintButton large wide {printable} />
      <Button variant="primary" large wide onclick={ondone}>{t("common-done")}</Button>
    </div>
  {/snippet}
  {#snippet detail()}
    <PrintablePreview {printable} />
  {/snippet}
</MasterDetail>

<style>
  .summary {
    flex: 1;
    padding: var(--space-5);
  }

  h2 {
    outline: 0;
  }

  .difference {
    padding: var(--space-4);
    border-radius: var(--radius);
    background: var(--tone-soft);
    color: var(--tone);
  }
</style>
