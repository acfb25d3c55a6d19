<!-- @component The data issues of one kind, each with its actions. Renders nothing if `items` is empty. -->
<script lang="ts" generics="Item">
  import type { LucideIcon } from "@lucide/svelte";
  import type { Snippet } from "svelte";
  import { Badge, ListRow } from "@/lib/components";
  import { formatCount, t } from "@/lib/i18n";

  interface Props {
    /** Selects the title and description messages. */
    kind: string;
    icon: LucideIcon;
    items: Item[];
    /** `key` identifies the row across list updates. */
    describeItem: (item: Item) => { key: string; title: string; note: string };
    actions: Snippet<[Item]>;
  }

  let { kind, icon: Icon, items, describeItem, actions }: Props = $props();
  const id = $props.id();
  const rows = $derived(items.map((item) => ({ item, ...describeItem(item) })));
</script>

{#if items.length > 0}
  <section class="panel" aria-labelledby={id}>
    <div class="header">
      <span class="icon tone-text" data-tone="warning"><Icon size={20} /></span>
      <div class="grow">
        <div class="row">
          <h2 {id}>{t(`attention-${kind}`)}</h2>
          <Badge>{formatCount(items.length)}</Badge>
        </div>
        <p class="small muted">{t(`attention-${kind}-text`)}</p>
      </div>
    </div>
    <ul>
      {#each rows as { item, key, title, note } (key)}
        <li>
          <div class="row" role="group" aria-label={title}>
            <ListRow {title} {note} />
            {@render actions(item)}
          </div>
        </li>
      {/each}
    </ul>
  </section>
{/if}

<style>
  section {
    flex: none;
  }

  .header {
    display: flex;
    align-items: center;
    gap: var(--space-3);
    padding: var(--space-3) var(--space-4);
  }

  h2 {
    font-size: var(--text-m);
  }

  .icon {
    display: flex;
    padding: 10px;
    border-radius: var(--radius);
    background: var(--tone-soft);
  }

  li {
    margin-left: 68px;
    padding: var(--space-2) var(--space-4) var(--space-2) 0;
    border-top: 1px solid var(--border);
  }
</style>
