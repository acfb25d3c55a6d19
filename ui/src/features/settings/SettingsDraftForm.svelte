<!-- @component A form bound to a `SettingsDraft`, with a sticky save bar while there are unsaved changes. -->
<script lang="ts" generics="Fields extends object">
  import type { Snippet } from "svelte";
  import { Button, Form } from "@/lib/components";
  import { t } from "@/lib/i18n";
  import type { SettingsDraft } from "./settingsDraft.svelte";

  let { draft, children }: { draft: SettingsDraft<Fields>; children: Snippet } = $props();
</script>

<div class="draft">
  <Form onsubmit={() => draft.save()} {children}>
    {#snippet actions(busy)}
      {#if draft.hasChanges}
        <div class="bar panel row">
          <strong class="grow">{t("settings-unsaved")}</strong>
          <Button onclick={() => draft.discard()}>{t("settings-discard")}</Button>
          <Button type="submit" variant="primary" {busy}>{t("common-save")}</Button>
        </div>
      {/if}
    {/snippet}
  </Form>
</div>

<style>
  /* Keeps an element that is scrolled into view clear of the save bar. */
  .draft :global(*) {
    scroll-margin-bottom: 88px;
  }

  .bar {
    position: sticky;
    bottom: 0;
    padding: var(--space-2) var(--space-2) var(--space-2) var(--space-4);
    border-color: var(--accent);
    background: var(--accent-soft);
  }
</style>
