<!-- @component The time of the latest backup or copy, toned by `isHealthy`. -->
<script lang="ts">
  import CircleCheck from "@lucide/svelte/icons/circle-check";
  import Clock from "@lucide/svelte/icons/clock";
  import { formatDateTime, formatTimeAgo, t } from "@/lib/i18n";

  let { label, timestamp, isHealthy }: { label: string; timestamp: number | null; isHealthy: boolean } = $props();
  const Icon = $derived(isHealthy ? CircleCheck : Clock);
</script>

<div class="backup-age" role="group" aria-label={label} data-tone={isHealthy ? "success" : "warning"}>
  <span class="row small tone-text"><Icon size={16} />{label}</span>
  <strong>{timestamp === null ? t("backups-never") : formatTimeAgo(timestamp)}</strong>
  {#if timestamp !== null}<span class="small muted">{formatDateTime(timestamp)}</span>{/if}
</div>

<style>
  .backup-age {
    padding: var(--space-3) var(--space-4);
    border-radius: var(--radius);
    background: var(--tone-soft);
  }

  strong {
    display: block;
    font-size: var(--text-xl);
  }

  strong::first-letter {
    text-transform: uppercase;
  }
</style>
