<!-- @component A report's caveats, such as missing costs or an unsynced till. -->
<script lang="ts">
  import { Notice } from "@/lib/components";

  let { notes }: { notes: string[] } = $props();
</script>

{#if notes.length > 0}<Notice tone="info">{notes.join(" ")}</Notice>{/if}
