<!-- @component Renders the toasts above any dialog. Mount it once. -->
<script lang="ts">
  import X from "@lucide/svelte/icons/x";
  import { t } from "@/lib/i18n";
  import Button from "./Button.svelte";
  import Notice from "./Notice.svelte";
  import { dismissToast, getToasts, type Toast } from "./notifications.svelte";
  import TechnicalDetails from "./TechnicalDetails.svelte";

  /** Reopening a popover places it above dialogs that opened later. */
  function raiseToTopLayer(region: HTMLElement): void {
    region.togglePopover(false);
    region.togglePopover(getToasts().length > 0);
  }

  function runAction(toast: Toast): unknown {
    dismissToast(toast);
    return toast.action?.run();
  }
</script>

<div class="toasts" popover="manual" {@attach raiseToTopLayer}>
  {#each getToasts() as toast (toast)}
    <div class="toast">
      <Notice tone={toast.tone}>
        {toast.text}
        {#if toast.details}<TechnicalDetails text={toast.details} />{/if}
        {#snippet actions()}
          {#if toast.action}<Button onclick={() => runAction(toast)}>{toast.action.label}</Button>{/if}
          <Button variant="quiet" icon={X} label={t("common-close")} onclick={() => dismissToast(toast)} />
        {/snippet}
      </Notice>
    </div>
  {/each}
</div>

<style>
  .toasts {
    inset: 0 0 auto;
    width: min(440px, 90vw);
    padding: 0;
    overflow: visible;
    border: 0;
    background: none;
    color: var(--text);
    pointer-events: none;
  }

  /* Clicks pass through a toast, except on its controls. */
  .toast :global(:is(button, summary)) {
    pointer-events: auto;
  }

  .toast {
    margin-top: var(--space-2);
    border-radius: var(--radius);
    box-shadow: var(--shadow);
  }
</style>
