<!-- @component A tab list above one panel, in which `children` renders the selected tab's content. -->
<script lang="ts" generics="Id extends string">
  import type { LucideIcon } from "@lucide/svelte";
  import { Tabs } from "bits-ui";
  import type { Snippet } from "svelte";
  import { formatCount } from "@/lib/i18n";
  import Badge from "./Badge.svelte";
  import type { Tone } from "./tone";

  interface Props {
    label: string;
    value: Id;
    tabs: readonly { id: Id; label: string; icon?: LucideIcon; count?: number; tone?: Tone; note?: string }[];
    children: Snippet;
  }

  let { label, value = $bindable(), tabs, children }: Props = $props();
</script>

<Tabs.Root loop={false} bind:value={() => value, (tabId) => (value = tabId as Id)}>
  {#snippet child({ props: rootProps })}
    <div {...rootProps} class="tabs stack">
      <Tabs.List aria-label={label}>
        {#snippet child({ props: listProps })}
          <div {...listProps} class="tab-list">
            {#each tabs as tab (tab.id)}{@render tabButton(tab)}{/each}
          </div>
        {/snippet}
      </Tabs.List>
      <Tabs.Content {value}>
        {#snippet child({ props: panelProps })}
          <!-- Without a tabindex, Tab moves from the tab list directly to the panel's first control. -->
          <div {...{ ...panelProps, tabindex: undefined }} class="tab-panel stack">{@render children()}</div>
        {/snippet}
      </Tabs.Content>
    </div>
  {/snippet}
</Tabs.Root>

{#snippet tabButton(tab: Props["tabs"][number])}
  <!-- Bits UI ignores a click on the selected tab, but callers use it to reset or pin their view. -->
  <Tabs.Trigger value={tab.id} onclick={() => (value = tab.id)}>
    {#snippet child({ props: triggerProps })}
      <button {...triggerProps} class="row">
        {#if tab.icon}<tab.icon size={18} />{/if}
        {tab.label}
        {#if tab.count}<Badge tone={tab.tone}>{formatCount(tab.count)}</Badge>{/if}
        {#if tab.note}<span class="small muted numeric">{tab.note}</span>{/if}
      </button>
    {/snippet}
  </Tabs.Trigger>
{/snippet}

<style>
  .tabs,
  .tab-panel {
    flex: 1;
    min-height: 0;
  }

  .tab-list {
    display: flex;
    flex: none;
    overflow-x: auto;
    box-shadow: inset 0 -1px var(--border);
  }

  button {
    min-height: var(--touch-target);
    padding: 0 var(--space-4);
    border-radius: var(--radius) var(--radius) 0 0;
    outline-offset: -2px;
    color: var(--muted);
    font-weight: 560;
    white-space: nowrap;
  }

  button:hover {
    color: var(--text);
  }

  button[aria-selected="true"] {
    box-shadow: inset 0 -3px var(--accent);
    color: var(--text);
  }
</style>
