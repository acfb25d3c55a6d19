<!-- @component A text field that suggests the existing categories. -->
<script lang="ts">
  import { createLiveQuery, runCommand } from "@/lib/api";
  import { TextField } from "@/lib/components";

  let { label, value = $bindable() }: { label: string; value: string } = $props();
  const listId = $props.id();
  const categories = createLiveQuery(() => runCommand("list_categories"));
</script>

<TextField {label} list={listId} bind:value />
<datalist id={listId}>
  {#each categories.value ?? [] as category (category)}<option value={category}></option>{/each}
</datalist>
