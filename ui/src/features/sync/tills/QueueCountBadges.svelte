<!-- @component A badge for each non-empty queue list of one till. -->
<script lang="ts">
  import type { QueueCounts } from "@/lib/api";
  import { Badge } from "@/lib/components";
  import { t } from "@/lib/i18n";
  import { formatQueueTotals } from "../labels";
  import { QUEUE_LISTS } from "../status.svelte";

  let { counts }: { counts: QueueCounts } = $props();
</script>

<span class="row wrap">
  {#each QUEUE_LISTS.filter(({ id }) => counts[id].records > 0) as { id, tone, icon } (id)}
    <Badge {tone} {icon}>{t(`sync-${id}`)}: {formatQueueTotals(counts[id])}</Badge>
  {:else}
    <Badge>{t("tills-holds-nothing")}</Badge>
  {/each}
</span>
