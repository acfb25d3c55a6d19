<!-- @component The option list of a `Select`. It is in the top layer, so that no dialog or scrolling pane clips it. -->
<script lang="ts">
  import Check from "@lucide/svelte/icons/check";
  import { Select } from "bits-ui";

  interface Props {
    label: string;
    items: { value: string; label: string }[];
    trigger: HTMLElement | null;
    onhighlight: (index: number) => void;
  }

  let { label, items, trigger, onhighlight }: Props = $props();

  /** WebKit never frees the styles under an inline custom property, and the ones that Bits UI sets are unused here. */
  const removeCustomProperties = (style: unknown): string => String(style).replace(/--[\w-]+:[^;]*;?/g, "");

  const showInTopLayer = (popover: HTMLElement): void => popover.showPopover();
</script>

{#snippet option(item: Props["items"][number], index: number)}
  <Select.Item {...item} onHighlight={() => onhighlight(index)}>
    {#snippet child({ props, selected })}
      <div {...props} class="option row">
        <span class="grow truncate">{item.label}</span>
        {#if selected}<Check size={16} />{/if}
      </div>
    {/snippet}
  </Select.Item>
{/snippet}

<!-- Not in a portal: a modal dialog makes everything outside it inert. -->
<Select.Content align="start" sideOffset={4} collisionPadding={8} aria-label={label}>
  {#snippet child({ wrapperProps, props })}
    <div
      {...wrapperProps}
      class="popover"
      popover="manual"
      style={removeCustomProperties(wrapperProps.style)}
      {@attach showInTopLayer}
    >
      <Select.Viewport>
        {#snippet child({ props: viewportProps })}
          <!-- One element, because assistive technology expects the listbox itself to scroll. -->
          <div
            {...viewportProps}
            {...props}
            class="listbox"
            style={undefined}
            style:min-width="{trigger?.offsetWidth ?? 0}px"
          >
            {#each items as item, index (item.value)}{@render option(item, index)}{/each}
          </div>
        {/snippet}
      </Select.Viewport>
    </div>
  {/snippet}
</Select.Content>

<style>
  .popover {
    inset: auto;
    margin: 0;
    padding: 0;
    overflow: visible;
    border: 0;
    background: none;
    color: var(--text);
  }

  /* Under half the window's height, so that it always fits above or below the trigger. */
  .listbox {
    max-width: 90vw;
    max-height: 44vh;
    padding: var(--space-1);
    overflow-y: auto;
    border: 1px solid var(--border);
    border-radius: var(--radius);
    outline: 0;
    background: var(--surface);
    box-shadow: var(--shadow);
  }

  /* Bits UI hides the scrollbar, which is the only sign that a long list continues. */
  .popover > .listbox {
    scrollbar-width: auto !important;
  }

  .popover > .listbox::-webkit-scrollbar {
    display: block !important;
  }

  .option {
    min-height: var(--touch-target);
    padding: 0 var(--space-2);
    border-radius: 6px;
    cursor: pointer;
    -webkit-user-select: none;
    user-select: none;
  }

  .option[data-highlighted] {
    background: var(--accent-soft);
    box-shadow: inset 0 0 0 1px var(--accent);
  }
</style>
