<!--
@component A modal dialog that is open while mounted: render it in an `{#if}` and clear the condition in `onclose`. It
focuses the `data-autofocus` element or the first field, and restores focus on unmount.
-->
<script lang="ts">
  import X from "@lucide/svelte/icons/x";
  import { onMount, type Snippet } from "svelte";
  import { t } from "@/lib/i18n";
  import Button from "./Button.svelte";

  interface Props {
    title: string;
    onclose: () => void;
    size?: "small" | "medium" | "large";
    children: Snippet;
    footer?: Snippet;
  }

  let { title, onclose, size = "medium", children, footer }: Props = $props();
  const id = $props.id();
  let dialog: HTMLDialogElement;

  onMount(() => {
    const opener = document.activeElement;
    const element = dialog;
    element.showModal();
    const initialFocus =
      element.querySelector<HTMLElement>("[data-autofocus]") ??
      element.querySelector<HTMLElement>(":is(input:not([type=radio], [hidden]), [role=combobox], textarea):enabled");
    (initialFocus ?? element).focus();
    return () => {
      element.close();
      if (opener instanceof HTMLElement && document.activeElement === document.body) opener.focus();
    };
  });

  function handleCancel(event: Event): void {
    // A file input's "cancel" event also bubbles to the dialog.
    if (event.target !== dialog) return;
    event.preventDefault();
    onclose();
  }
</script>

<dialog bind:this={dialog} class="panel {size}-size" tabindex="-1" aria-labelledby={id} oncancel={handleCancel}>
  <div class="header row space-between">
    <h2 {id}>{title}</h2>
    <Button variant="quiet" icon={X} label={t("common-close")} onclick={onclose} />
  </div>
  <div class="body stack">{@render children()}</div>
  {#if footer}<div class="footer row wrap">{@render footer()}</div>{/if}
</dialog>

<style>
  dialog {
    width: 540px;
    max-width: calc(100vw - var(--space-6));
    max-height: calc(100vh - var(--space-6));
    padding: 0;
    outline: 0;
    box-shadow: var(--shadow);
    color: var(--text);
  }

  dialog[open] {
    display: flex;
    flex-direction: column;
  }

  dialog::backdrop {
    background: var(--backdrop);
  }

  .small-size {
    width: 400px;
  }

  .large-size {
    width: 860px;
  }

  .header {
    padding: var(--space-3) var(--space-3) var(--space-1) var(--space-5);
  }

  .body {
    padding: var(--space-1) var(--space-5) var(--space-5);
    overflow-y: auto;
  }

  .footer {
    justify-content: flex-end;
    padding: var(--space-3) var(--space-5);
    border-top: 1px solid var(--border);
  }
</style>
