<!-- @component What a recovery's sources contain and what is unreadable. Shown in the preview and in the report. -->
<script lang="ts">
  import type { RecoveryPreview, RecoveryReport } from "@/lib/api";
  import { DescriptionList, Notice } from "@/lib/components";
  import { formatCount, formatDateTime, t } from "@/lib/i18n";

  let { summary }: { summary: RecoveryPreview | RecoveryReport } = $props();
  /** A repair also reads a backup, but not one that the user selected. */
  const isRestore = $derived(!("is_restore" in summary) || summary.is_restore);
</script>

<DescriptionList
  rows={[
    summary.shop_name !== "" && { label: t("recovery-shop"), value: summary.shop_name },
    isRestore &&
      summary.backup_at !== null && { label: t("recovery-backup-time"), value: formatDateTime(summary.backup_at) },
    isRestore && { label: t("recovery-backup-sales"), value: formatCount(summary.backup_sale_count) },
    isRestore && { label: t("recovery-newer-sales"), value: formatCount(summary.newer_sale_count) },
    { label: t("recovery-unreadable"), value: formatCount(summary.unreadable_count) },
    "sale_count" in summary && { label: t("recovery-sales"), value: formatCount(summary.sale_count), strong: true },
  ]}
/>
{#if summary.unreadable_count > 0}<Notice tone="warning">{t("recovery-unreadable-text")}</Notice>{/if}
{#if summary.has_unknown_loss}<Notice tone="warning">{t("recovery-unknown-loss")}</Notice>{/if}
{#if summary.is_backup_damaged}<Notice tone="warning">{t("recovery-backup-damaged")}</Notice>{/if}
{#if summary.other_shop_name !== null}
  <Notice tone="warning">
    {t("recovery-other-shop", { shop: summary.shop_name, other: summary.other_shop_name })}
  </Notice>
{/if}
{#if summary.adopted_till_code !== null}
  <Notice>{t("recovery-adopted-till", { code: summary.adopted_till_code })}</Notice>
{/if}
