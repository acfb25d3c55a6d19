<!-- @component The label, hint and error of one control. `children` spreads `controlProps` on that control. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  interface Props {
    label: string;
    hint?: string;
    error?: string;
    hideLabel?: boolean;
    children: Snippet<[ties: { id: string; "aria-describedby"?: string; "aria-invalid": boolean }]>;
  }

  let { label, hint, error, hideLabel = false, children }: Props = $props();
  const id = $props.id();
  const description = $derived(error || hint);
</script>

<div class="form-field stack compact">
  <label for={id} class={hideLabel ? "visually-hidden" : "label"}>{label}</label>
  {@render children({ id, "aria-describedby": description ? `${id}-note` : undefined, "aria-invalid": Boolean(error) })}
  {#if description}
    <p
      id="{id}-note"
      class="small tone-text"
      data-tone={error ? "danger" : "neutral"}
      role={error ? "alert" : undefined}
    >
      {description}
    </p>
  {/if}
</div>

<style>
  .form-field {
    position: relative;
    min-width: 0;
  }
</style>
