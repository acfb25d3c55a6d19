<!-- @component A labelled multi-line input. -->
<script lang="ts">
  import type { HTMLTextareaAttributes } from "svelte/elements";
  import FormField from "./FormField.svelte";

  interface Props extends Omit<HTMLTextareaAttributes, "value"> {
    label: string;
    value: string;
    hint?: string;
  }

  let { label, value = $bindable(), hint, ...restProps }: Props = $props();
</script>

<FormField {label} {hint}>
  {#snippet children(controlProps)}
    <textarea class="control" rows="3" spellcheck="false" {...controlProps} {...restProps} bind:value></textarea>
  {/snippet}
</FormField>

<style>
  textarea {
    padding-block: var(--space-2);
    resize: vertical;
  }
</style>
