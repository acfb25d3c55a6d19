<!-- @component The layout of a task beside the cart: a title, a back button, a scrolling body and a fixed footer. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import { Button } from "@/lib/components";
  import { t } from "@/lib/i18n";

  interface Props {
    title: string;
    note?: string;
    /** The label of the back button, which Escape also triggers. */
    backLabel?: string;
    onback: () => void;
    /** Runs on Enter in any of its fields. */
    onenter?: () => void;
    children: Snippet;
    footer?: Snippet;
  }

  let { title, note, backLabel, onback, onenter, children, footer }: Props = $props();
  const id = $props.id();

  function handleKeydown(event: KeyboardEvent): void {
    const inField = event.target instanceof HTMLInputElement;
    if (event.key === "Enter" && inField && !event.repeat && !event.isComposing) onenter?.();
  }
</script>

<section class="pane panel" aria-labelledby={id} {@attach (pane) => pane.addEventListener("keydown", handleKeydown)}>
  <div class={["header row", { "has-note": note }]}>
    <div class="grow">
      <h2 {id} class="truncate">{title}</h2>
      {#if note}<p class="small muted truncate">{note}</p>{/if}
    </div>
    <Button variant="quiet" shortcut="Esc" onclick={onback}>{backLabel ?? t("common-back")}</Button>
  </div>
  <div class="body">{@render children()}</div>
  {#if footer}<div class="footer row">{@render footer()}</div>{/if}
</section>

<style>
  .pane {
    display: flex;
    flex-direction: column;
    overflow: hidden;
  }

  .header {
    padding: var(--space-1) var(--space-1) var(--space-1) var(--space-4);
  }

  .has-note {
    padding-top: var(--space-2);
  }

  .body {
    display: flex;
    flex: 1;
    flex-direction: column;
    gap: var(--space-3);
    padding: var(--space-1) var(--space-4) var(--space-2);
    overflow-y: auto;
  }

  .footer {
    gap: var(--space-3);
    padding: var(--space-1) var(--space-4) var(--space-4);
  }
</style>
