<!-- @component Voids a failed record, and records whether its money was kept. -->
<script lang="ts">
  import type { QueueItem } from "@/lib/api";
  import { RadioGroup } from "@/lib/components";
  import { t } from "@/lib/i18n";
  import ResolutionDialog from "./ResolutionDialog.svelte";

  let { item, onclose }: { item: QueueItem; onclose: () => void } = $props();
  let isMoneyKept = $state(true);
  const hasPayment = $derived(item.kind === "sale" || item.kind === "payment");
</script>

<ResolutionDialog {item} resolution={{ type: "dismiss", money_kept: hasPayment && isMoneyKept }} {onclose}>
  <p class="muted">{t("resolve-dismiss-text")}</p>
  {#if hasPayment}
    <RadioGroup
      label={t("resolve-money")}
      options={[
        { value: true, label: t("resolve-money-kept") },
        { value: false, label: t("resolve-money-returned") },
      ]}
      bind:value={isMoneyKept}
    />
  {/if}
</ResolutionDialog>
