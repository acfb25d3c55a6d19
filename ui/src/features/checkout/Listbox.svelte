<!--
@component A listbox with one active option. Unless `controlledByInput`, it takes focus and handles the arrow keys.
-->
<script lang="ts" generics="Item">
  import type { Snippet } from "svelte";
  import { ListboxOption, moveActiveIndex } from "@/lib/components";

  interface Props {
    id: string;
    label: string;
    items: readonly Item[];
    activeIndex?: number;
    controlledByInput?: boolean;
    onselect: (item: Item) => void;
    row: Snippet<[Item]>;
  }

  let { id, label, items, activeIndex = $bindable(0), controlledByInput = false, onselect, row }: Props = $props();

  function handleKeydown(event: KeyboardEvent): void {
    activeIndex = moveActiveIndex(event, activeIndex, items.length);
    const item = items[activeIndex];
    if (event.key === "Enter" && item) onselect(item);
  }
</script>

<div
  {id}
  class="options"
  role="listbox"
  tabindex="0"
  aria-label={label}
  aria-activedescendant={items.length > 0 ? `${id}-${activeIndex}` : undefined}
  data-default-focus={controlledByInput ? undefined : ""}
  onkeydown={handleKeydown}
  {@attach (list) => list.children[Math.min(activeIndex, items.length - 1)]?.scrollIntoView({ block: "nearest" })}
>
  {#each items as item, index (index)}
    <ListboxOption id="{id}-{index}" active={index === activeIndex} onselect={() => onselect(item)}>
      {@render row(item)}
    </ListboxOption>
  {/each}
</div>

<style>
  .options {
    --option-height: 60px;
    flex: 1;
    min-height: 0;
    overflow-y: auto;
    outline: 0;
  }

  .options:focus-visible :global([aria-selected="true"]) {
    box-shadow: inset 0 0 0 2px var(--accent);
  }
</style>
