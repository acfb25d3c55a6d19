<!-- @component An editable table cell. Enter or blur saves it, and Escape reverts it. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import { showErrorToast } from "./notifications.svelte";

  interface Props {
    label: string;
    value: string;
    onsave: (inputText: string) => Promise<unknown>;
    numeric?: boolean;
    placeholder?: string;
    suffix?: string;
    readonly?: boolean;
    /** Shown under the text. */
    children?: Snippet;
  }

  let { label, value, onsave, numeric = false, placeholder, suffix, readonly, children }: Props = $props();
  /** Separate from `value`, so that a refetch cannot overwrite an edit in progress. */
  let inputText = $state<string>();
  let rejectedText = $state<string>();
  let pendingText: string | undefined;

  async function saveInput(): Promise<void> {
    const text = inputText;
    if (text === undefined || text === pendingText) return;
    pendingText = text;
    try {
      if (text !== value) await onsave(text);
      if (inputText === text) inputText = undefined;
    } catch (thrown) {
      rejectedText = text;
      showErrorToast(thrown);
    }
    pendingText = undefined;
  }

  function handleKeydown(event: KeyboardEvent): void {
    if (event.key === "Enter" && !event.isComposing) void saveInput();
    if (event.key === "Escape") inputText = undefined;
  }

  const invalid = $derived(inputText !== undefined && inputText === rejectedText);
</script>

<label class={{ narrow: numeric, invalid, readonly }}>
  <span class="row">
    <input
      class={{ numeric }}
      aria-label={label}
      aria-invalid={invalid}
      inputmode={numeric ? "decimal" : undefined}
      autocomplete="off"
      spellcheck="false"
      {placeholder}
      {readonly}
      onfocus={(event) => numeric && event.currentTarget.select()}
      onblur={() => invalid || saveInput()}
      onkeydown={handleKeydown}
      bind:value={() => inputText ?? value, (text) => (inputText = text)}
    />
    {#if suffix}<span class="suffix small muted">{suffix}</span>{/if}
  </span>
  {@render children?.()}
</label>

<style>
  label {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: center;
    min-height: var(--touch-target);
    margin: 0 calc(-1 * var(--space-2));
    padding: 0 var(--space-2);
    border-radius: var(--radius);
    line-height: 1.35;
    cursor: text;
  }

  .narrow {
    width: 112px;
    margin-left: auto;
  }

  label:hover:not(.readonly) {
    box-shadow: inset 0 0 0 1px var(--border-strong);
  }

  label:is(:focus-within, :hover:focus-within) {
    background: var(--surface);
    outline: 2px solid var(--accent);
    outline-offset: -2px;
  }

  label.invalid:is(*, :hover:focus-within) {
    outline: 2px dashed var(--danger);
    outline-offset: -2px;
  }

  input {
    width: 100%;
    min-width: 0;
    padding: 0;
    border: 0;
    outline: 0;
    background: none;
    font-weight: 560;
    text-overflow: ellipsis;
  }

  input::placeholder,
  .narrow input {
    font-weight: 400;
  }

  .row {
    gap: var(--space-1);
  }

  .suffix {
    flex: none;
    min-width: 1.5em;
  }
</style>
