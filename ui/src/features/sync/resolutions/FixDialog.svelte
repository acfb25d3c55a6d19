<!-- @component Replaces a failed record, either unchanged with a manager's override or with corrected lines. -->
<script lang="ts">
  import { createLiveQuery, runCommand, type ResolutionAction, type QueueItem } from "@/lib/api";
  import { RadioGroup } from "@/lib/components";
  import { formatQuantityInput, getProductName, t } from "@/lib/i18n";
  import CorrectedLines from "./CorrectedLines.svelte";
  import ResolutionDialog from "./ResolutionDialog.svelte";
  import type { NamedCorrectedLine } from "./types";

  let { item, onclose }: { item: QueueItem; onclose: () => void } = $props();
  let lines = $state<NamedCorrectedLine[]>();

  const originalQuery = createLiveQuery(() =>
    runCommand("preview_resolution", { uuid: item.uuid, action: { type: "override" } }),
  );

  const resolution = $derived<ResolutionAction>(
    lines
      ? { type: "correct", lines: lines.map(({ index, quantity, product }) => ({ index, quantity, product })) }
      : { type: "override" },
  );

  function setCorrecting(isCorrecting: boolean): void {
    lines = (isCorrecting ? originalQuery.value?.lines : undefined)?.map((line, index) => ({
      index,
      name: getProductName(line),
      quantity: formatQuantityInput(line.quantity),
      product: null,
    }));
  }
</script>

<ResolutionDialog {item} {resolution} {onclose}>
  {#if originalQuery.value?.lines.length}
    <RadioGroup
      label={t("resolve-fix-how")}
      hideLabel
      value={lines !== undefined}
      options={[
        { value: false, label: t("resolve-override"), hint: t("resolve-override-hint") },
        { value: true, label: t("resolve-correct"), hint: t("resolve-correct-hint") },
      ]}
      onchange={setCorrecting}
    />
    {#if lines}<CorrectedLines bind:lines />{/if}
  {:else if item.kind !== "sale"}
    <p class="muted">{t("resolve-resend")}</p>
  {/if}
</ResolutionDialog>
