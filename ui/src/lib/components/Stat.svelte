<!-- @component A large value under its label. -->
<script lang="ts">
  import type { Tone } from "./tone";

  let { label, value, note, tone }: { label: string; value: string; note?: string; tone?: Tone } = $props();
</script>

<div class="stat">
  <span class="small muted">{label}</span>
  <strong class={["numeric", { "tone-text": tone }]} data-tone={tone}>{value}</strong>
  {#if note}<span class="small muted">{note}</span>{/if}
</div>

<style>
  .stat {
    display: grid;
    align-content: start;
  }

  strong {
    font-size: var(--text-2xl);
    line-height: 1.25;
  }
</style>
