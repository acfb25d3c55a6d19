<!--
@component A button. It ignores clicks while the promise from `onclick` is pending, and shows a rejection as a toast.
-->
<script lang="ts">
  import type { LucideIcon } from "@lucide/svelte";
  import type { HTMLButtonAttributes } from "svelte/elements";
  import { showErrorToast } from "./notifications.svelte";

  interface Props extends Omit<HTMLButtonAttributes, "onclick"> {
    variant?: "primary" | "plain" | "quiet" | "danger";
    large?: boolean;
    wide?: boolean;
    icon?: LucideIcon;
    /** The accessible name of an icon-only button. */
    label?: string;
    /** A keyboard shortcut hint. The caller handles the key. */
    shortcut?: string;
    busy?: boolean;
    onclick?: (event: MouseEvent) => unknown;
  }

  let {
    variant = "plain",
    large = false,
    wide = false,
    icon: Icon,
    label,
    shortcut,
    busy = false,
    onclick,
    children,
    class: className,
    ...restProps
  }: Props = $props();

  let pending = $state(false);

  async function handleClick(event: MouseEvent): Promise<void> {
    if (busy || pending) return event.preventDefault();
    const result = onclick?.(event);
    if (!(result instanceof Promise)) return;
    pending = true;
    await result.catch(showErrorToast);
    pending = false;
  }
</script>

<button
  type="button"
  class={["button", variant, { large, wide, square: !children }, className]}
  aria-label={label}
  title={label}
  aria-busy={busy || pending}
  onclick={handleClick}
  {...restProps}
>
  {#if Icon}<Icon size={large ? 22 : 18} />{/if}
  {@render children?.()}
  {#if shortcut}<kbd aria-hidden="true">{shortcut}</kbd>{/if}
</button>

<style>
  .button {
    position: relative;
    display: inline-flex;
    flex: none;
    align-items: center;
    justify-content: center;
    gap: var(--space-2);
    min-width: var(--touch-target);
    max-width: 100%;
    min-height: var(--touch-target);
    padding: 0 var(--space-4);
    overflow: hidden;
    border: 1px solid transparent;
    border-radius: var(--radius);
    font-size: 0.9375rem;
    font-weight: 580;
    line-height: 1.25;
  }

  .large {
    min-height: 56px;
    padding: 0 var(--space-5);
    font-size: var(--text-l);
  }

  .wide {
    flex-shrink: 1;
    width: 100%;
  }

  .square {
    padding: 0;
  }

  .plain,
  .danger {
    border-color: color-mix(in srgb, var(--border-strong) 50%, var(--surface));
    background: var(--surface);
  }

  .primary {
    background: var(--accent);
    color: var(--on-accent);
  }

  .danger {
    color: var(--danger);
  }

  .button:enabled:is(:hover, :active) {
    background: var(--surface-inset);
  }

  .primary:enabled:is(:hover, :active) {
    background: var(--accent-hover);
  }

  .danger:enabled:is(:hover, :active) {
    background: var(--danger-soft);
  }

  .button:disabled {
    cursor: default;
    opacity: 0.45;
  }

  /* The animation is delayed so that fast operations do not show it. */
  .button[aria-busy="true"]::after {
    position: absolute;
    bottom: 0;
    left: -40%;
    width: 40%;
    height: 3px;
    animation: sweep 1s 0.25s linear infinite;
    background: currentColor;
    content: "";
  }

  @keyframes sweep {
    to {
      left: 100%;
    }
  }
</style>
