<!-- @component An input that collects a list of removable strings. -->
<script lang="ts">
  import Plus from "@lucide/svelte/icons/plus";
  import X from "@lucide/svelte/icons/x";
  import type { ComponentProps } from "svelte";
  import { t } from "@/lib/i18n";
  import Button from "./Button.svelte";
  import TextField from "./TextField.svelte";

  interface Props extends ComponentProps<typeof TextField> {
    items: string[];
    inputText: string;
  }

  let { items = $bindable(), inputText = $bindable(), label, hint, ...restProps }: Props = $props();
  let input = $state<HTMLInputElement>();

  function setItems(nextItems: string[]): void {
    items = nextItems;
    input?.focus();
  }

  function addItem(): void {
    setItems([...new Set([...items, inputText.trim()])].filter(Boolean));
    inputText = "";
  }

  function handleKeydown(event: KeyboardEvent): void {
    if (event.key !== "Enter" || event.isComposing || !inputText.trim()) return;
    event.preventDefault();
    addItem();
  }
</script>

<div class="stack compact">
  <div class="entry row">
    <div class="grow">
      <TextField {label} onkeydown={handleKeydown} {...restProps} bind:value={inputText} bind:input />
    </div>
    <Button icon={Plus} label={t("catalog-add-to", { list: label })} tabindex={-1} onclick={addItem} />
  </div>
  {#if items.length > 0}
    <ul class="row wrap">
      {#each items as item, index (index)}
        <li class="row small">
          <span class="truncate">{item}</span>
          <Button
            variant="quiet"
            icon={X}
            label={t("catalog-remove", { name: item })}
            onclick={() => setItems(items.filter((other) => other !== item))}
          />
        </li>
      {/each}
    </ul>
  {/if}
  {#if hint}<p class="small tone-text" data-tone="warning" role="status">{hint}</p>{/if}
</div>

<style>
  .entry {
    align-items: end;
  }

  ul {
    gap: var(--space-1);
  }

  li {
    gap: 0;
    max-width: 100%;
    padding-left: var(--space-3);
    border-radius: var(--radius);
    background: var(--surface-inset);
  }
</style>
