<!-- @component The difference between the counted and the expected cash. -->
<script lang="ts">
  import { Badge } from "@/lib/components";
  import { formatMoney, t } from "@/lib/i18n";

  let { difference }: { difference: number } = $props();
</script>

{#if difference === 0}
  <Badge tone="success">{t("shift-exact")}</Badge>
{:else}
  <Badge tone={difference < 0 ? "danger" : "warning"}>
    {t(difference < 0 ? "shift-short" : "shift-over", { amount: formatMoney(Math.abs(difference)) })}
  </Badge>
{/if}
