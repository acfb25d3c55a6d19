<!-- @component The shop's tender types, in the payment pane's order. -->
<script lang="ts">
  import ArrowUp from "@lucide/svelte/icons/arrow-up";
  import Plus from "@lucide/svelte/icons/plus";
  import Trash2 from "@lucide/svelte/icons/trash-2";
  import { tick } from "svelte";
  import type { TenderType } from "@/lib/api";
  import { Button, Card, TextField } from "@/lib/components";
  import { getTenderName, t } from "@/lib/i18n";

  let { tenders = $bindable() }: { tenders: TenderType[] } = $props();
  let listElement: HTMLElement;

  /** Replaces the list, and focuses the row at `focusIndex`. */
  async function updateTenders(next: TenderType[], focusIndex: number): Promise<void> {
    tenders = next;
    await tick();
    listElement.children[focusIndex]?.querySelector<HTMLElement>(":is(button, input):enabled")?.focus();
  }
</script>

<Card title={t("settings-tenders")} description={t("settings-tenders-text")}>
  <ol bind:this={listElement}>
    {#each tenders as tender, index (index)}
      {const name = $derived(tender.name || getTenderName(tender.method, []))}
      {const otherTenders = $derived(tenders.filter((other) => other !== tender))}
      <li class="row">
        <div class="grow">
          {#if tender.method === "cash" || tender.method === "card"}
            <span class="fixed">{name}</span>
          {:else}
            <TextField label={t("settings-tender-name", { position: index + 1 })} hideLabel bind:value={tender.name} />
          {/if}
        </div>
        <Button
          variant="quiet"
          icon={ArrowUp}
          label={t("settings-move-up", { name })}
          disabled={index === 0}
          onclick={() =>
            updateTenders([...otherTenders.slice(0, index - 1), tender, ...otherTenders.slice(index - 1)], index - 1)}
        />
        <Button
          variant="quiet"
          icon={Trash2}
          label={t("settings-remove", { name })}
          disabled={tender.method === "cash"}
          onclick={() => updateTenders(otherTenders, Math.max(0, index - 1))}
        />
      </li>
    {/each}
  </ol>
  <Button icon={Plus} onclick={() => updateTenders([...tenders, { method: "", name: "" }], tenders.length)}>
    {t("settings-add-tender")}
  </Button>
</Card>

<style>
  ol {
    display: grid;
    gap: var(--space-2);
  }

  .fixed {
    display: flex;
    align-items: center;
    min-height: var(--touch-target);
    padding: 0 var(--space-3);
    border-radius: var(--radius);
    background: var(--surface-inset);
  }
</style>
