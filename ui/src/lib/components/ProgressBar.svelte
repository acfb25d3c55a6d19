<!-- @component A labelled progress bar, indeterminate without `max`. -->
<script lang="ts">
  import { t } from "@/lib/i18n";
  import Button from "./Button.svelte";

  interface Props {
    label: string;
    value?: number;
    max?: number;
    oncancel?: () => unknown;
  }

  let { label, value = 0, max, oncancel }: Props = $props();
  const id = $props.id();
  const percent = $derived(max ? Math.min(100, Math.round((100 * value) / max)) : undefined);
</script>

<div class="row">
  <div class="stack compact grow">
    <span {id} class="small">{label}</span>
    <div class="track" role="progressbar" aria-labelledby={id} aria-valuenow={percent}>
      <div class={["bar", { indeterminate: percent === undefined }]} style:width="{percent ?? 30}%"></div>
    </div>
  </div>
  {#if oncancel}<Button onclick={oncancel}>{t("common-cancel")}</Button>{/if}
</div>

<style>
  .track {
    overflow: hidden;
    border-radius: 3px;
    background: var(--border);
  }

  .bar {
    height: 6px;
    border-radius: 3px;
    background: var(--accent);
  }

  .indeterminate {
    animation: slide 1.2s ease-in-out infinite alternate;
  }

  @keyframes slide {
    to {
      transform: translateX(233%);
    }
  }
</style>
