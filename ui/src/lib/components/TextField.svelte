<!-- @component A labelled text input. Its value is always text: the core parses amounts and quantities. -->
<script lang="ts">
  import type { LucideIcon } from "@lucide/svelte";
  import type { Snippet } from "svelte";
  import type { HTMLInputAttributes } from "svelte/elements";
  import { getCurrencySymbol } from "@/lib/i18n";
  import FormField from "./FormField.svelte";

  interface Props extends Omit<HTMLInputAttributes, "value"> {
    label: string;
    value?: string;
    /** `money` shows the currency symbol. `money` and `number` select their text on focus. `pin` masks it. */
    kind?: "text" | "money" | "number" | "pin";
    hint?: string;
    error?: string;
    hideLabel?: boolean;
    large?: boolean;
    icon?: LucideIcon;
    suffix?: string;
    /** An icon button after the input. */
    trailingButton?: Snippet;
    input?: HTMLInputElement;
  }

  let {
    label,
    value = $bindable(),
    kind = "text",
    hint,
    error,
    hideLabel,
    large = false,
    icon: Icon,
    suffix,
    trailingButton,
    input = $bindable(),
    ...restProps
  }: Props = $props();

  const numeric = $derived(kind === "money" || kind === "number");
</script>

<FormField {label} {hint} {error} {hideLabel}>
  {#snippet children(controlProps)}
    <div class={["control row", { large, invalid: error, disabled: restProps.disabled }]}>
      {#if Icon}<Icon size={18} class="muted" />{/if}
      {#if kind === "money"}<span class="muted" aria-hidden="true">{getCurrencySymbol()}</span>{/if}
      <input
        type={kind === "pin" ? "password" : "text"}
        inputmode={numeric ? "decimal" : kind === "pin" ? "numeric" : undefined}
        class={{ numeric }}
        autocomplete="off"
        spellcheck="false"
        onfocus={(event) => numeric && event.currentTarget.select()}
        {...controlProps}
        {...restProps}
        bind:value
        bind:this={input}
      />
      {#if suffix}<span class="muted numeric">{suffix}</span>{/if}
      {#if trailingButton}<span class="trailing row">{@render trailingButton()}</span>{/if}
    </div>
  {/snippet}
</FormField>

<style>
  input {
    flex: 1;
    align-self: stretch;
    width: 100%;
    min-width: 0;
    padding: 0;
    border: 0;
    outline: 0;
    background: none;
  }

  .trailing {
    margin: -1px calc(-1 * var(--space-3)) -1px calc(-1 * var(--space-2));
  }

  .large {
    min-height: 56px;
    font-size: var(--text-xl);
    font-weight: 580;
  }

  .invalid,
  .invalid:focus-within {
    border-color: var(--danger);
    outline-color: var(--danger);
  }

  .disabled {
    border-color: var(--border);
    background: var(--surface-inset);
  }
</style>
