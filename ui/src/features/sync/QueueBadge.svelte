<!-- @component The sidebar badge with the record count of the most urgent queue list. -->
<script lang="ts">
  import { Badge } from "@/lib/components";
  import { formatCount } from "@/lib/i18n";
  import { getMostUrgentList } from "./status.svelte";

  /** More digits would cover the icon. */
  const MAX_DISPLAYED_COUNT = 99;

  const list = $derived(getMostUrgentList());
</script>

{#if list}
  <Badge tone={list.tone}>
    {list.records > MAX_DISPLAYED_COUNT ? `${formatCount(MAX_DISPLAYED_COUNT)}+` : formatCount(list.records)}
  </Badge>
{/if}
