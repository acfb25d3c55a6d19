<!-- @component An account's due or advance. Renders nothing for a zero balance. -->
<script lang="ts">
  import { Badge } from "@/lib/components";
  import { formatDue, type AccountType } from "./labels";

  let { due, accountType }: { due: number; accountType?: AccountType } = $props();
</script>

{#if due !== 0}<Badge tone={due > 0 ? "warning" : "success"}>{formatDue(due, accountType)}</Badge>{/if}
