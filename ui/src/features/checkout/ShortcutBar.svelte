<!-- @component The bottom bar: a button for each function key, and the sync indicator. -->
<script lang="ts">
  import SyncIndicator from "@/features/sync/SyncIndicator.svelte";
  import { t } from "@/lib/i18n";
  import type { CartStore } from "./cart/cartStore.svelte";
  import { FUNCTION_KEYS, type CheckoutActions } from "./shortcuts";

  const LISTED_ACTIONS = ["customer", "discount", "park", "repayment", "return", "line"] as const;

  let { cartStore, actions }: { cartStore: CartStore; actions: CheckoutActions } = $props();

  const getShortcut = (action: string): string | undefined =>
    Object.keys(FUNCTION_KEYS).find((key) => FUNCTION_KEYS[key] === action);
</script>

<div class="shortcut-bar row">
  <div class="keys grow" role="group" aria-label={t("sell-keys")}>
    {#each LISTED_ACTIONS as action (action)}
      <button
        type="button"
        class="row"
        aria-keyshortcuts={getShortcut(action)}
        disabled={(action === "discount" || action === "line") && !cartStore.cart?.lines.length}
        onclick={actions[action]}
      >
        <kbd class="muted" aria-hidden="true">{getShortcut(action)}</kbd>
        <span class="truncate">
          {action === "park" && cartStore.isEmpty ? t("sell-recall") : t(`sell-key-${action}`)}
        </span>
      </button>
    {/each}
  </div>
  <SyncIndicator />
</div>

<style>
  .shortcut-bar {
    padding: var(--space-1) var(--space-2);
    border-top: 1px solid var(--border);
    background: var(--surface);
  }

  .keys {
    display: flex;
  }

  button {
    flex: 0 1 auto;
    gap: 6px;
    min-width: 0;
    min-height: var(--touch-target);
    padding: 0 clamp(8px, 1.6vw - 8px, 16px);
    border-radius: var(--radius);
    outline-offset: -2px;
    font-size: var(--text-s);
    font-weight: 560;
  }

  button:enabled:is(:hover, :active) {
    background: var(--surface-inset);
  }

  button:disabled {
    cursor: default;
    opacity: 0.45;
  }
</style>
