<!-- @component The search input above a `List`. It takes focus on mount, and ArrowDown moves focus to the rows. -->
<script lang="ts">
  import SearchIcon from "@lucide/svelte/icons/search";
  import { onMount } from "svelte";
  import { showErrorToast } from "./notifications.svelte";
  import TextField from "./TextField.svelte";

  let {
    label,
    value = $bindable(),
    onenter,
  }: { label: string; value: string; onenter?: () => Promise<unknown> } = $props();
  let input = $state<HTMLInputElement>();

  onMount(() => input?.focus());

  function handleKeydown(event: KeyboardEvent): void {
    if (event.key === "Enter" && !event.isComposing) onenter?.().catch(showErrorToast);
    if (event.key !== "ArrowDown") return;
    event.preventDefault();
    input?.closest(".panel")?.querySelector<HTMLElement>("li > button[tabindex='0']")?.focus();
  }
</script>

<TextField {label} placeholder={label} hideLabel icon={SearchIcon} onkeydown={handleKeydown} bind:value bind:input />
