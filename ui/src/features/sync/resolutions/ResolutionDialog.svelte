<!--
@component The shared part of Fix and Dismiss: a preview of the resolution's effects, a reason, and the command.
-->
<script lang="ts">
  import type { Snippet } from "svelte";
  import { createLiveQuery, runCommand, type ResolutionAction, type QueueItem } from "@/lib/api";
  import { DescriptionList, ErrorNotice, FormDialog, showToast, TextField } from "@/lib/components";
  import { formatMoney, formatQuantity, formatSigned, getProductName, t } from "@/lib/i18n";
  import { getQueueItemTitle } from "../labels";

  interface Props {
    item: QueueItem;
    resolution: ResolutionAction;
    onclose: () => void;
    children: Snippet;
  }

  let { item, resolution, onclose, children }: Props = $props();
  let reason = $state("");

  const resolutionType = $derived(resolution.type === "dismiss" ? "dismiss" : "fix");
  const previewQuery = createLiveQuery(() => runCommand("preview_resolution", { uuid: item.uuid, action: resolution }));

  const formatChange = (delta: number, formatValue: (value: number) => string): string =>
    delta === 0 ? t("resolve-unchanged") : formatSigned(delta, formatValue);

  async function submitResolution(): Promise<void> {
    const successMessage = t(`resolve-${resolutionType}-done`, { record: getQueueItemTitle(item) });
    await runCommand("resolve_record", { uuid: item.uuid, action: resolution, reason });
    showToast(successMessage);
  }
</script>

<FormDialog
  title={t(`resolve-${resolutionType}-title`, { record: getQueueItemTitle(item) })}
  submitLabel={t(`resolve-${resolutionType}-action`)}
  danger={resolutionType === "dismiss"}
  disabled={!previewQuery.value}
  onsubmit={submitResolution}
  {onclose}
>
  {@render children()}
  <ErrorNotice error={previewQuery.error} />
  {#if previewQuery.value}
    {const effect = $derived(previewQuery.value)}
    <section class="stack compact" aria-label={t("resolve-effect")}>
      <h3 class="label">{t("resolve-effect")}</h3>
      <DescriptionList
        rows={[
          effect.total_after !== effect.total_before && {
            label: t("common-total"),
            value: t("resolve-total", {
              before: formatMoney(effect.total_before),
              after: formatMoney(effect.total_after),
            }),
          },
          { label: t("resolve-cash"), value: formatChange(effect.cash, formatMoney) },
          effect.due !== 0 && { label: t("resolve-due"), value: formatChange(effect.due, formatMoney) },
          effect.stock.length === 0 && { label: t("resolve-stock"), value: t("resolve-unchanged") },
          ...effect.stock.map((product) => ({
            label: t("resolve-stock-of", { product: getProductName(product) }),
            value: formatChange(product.change, formatQuantity),
          })),
        ]}
      />
    </section>
  {/if}
  <TextField label={t("resolve-reason")} hint={t("resolve-reason-hint")} required data-autofocus bind:value={reason} />
</FormDialog>

<style>
  section {
    padding: var(--space-3) var(--space-4);
    border-radius: var(--radius);
    background: var(--surface-inset);
  }
</style>
