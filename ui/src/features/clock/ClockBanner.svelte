<!-- @component Prompts for the date when the core's clock is suspect, and reports a wrong system clock. -->
<script lang="ts">
  import CalendarClock from "@lucide/svelte/icons/calendar-clock";
  import type { ClockStatus } from "@/lib/api";
  import { Button, Notice } from "@/lib/components";
  import { formatDateTime, t } from "@/lib/i18n";

  let { clock }: { clock: ClockStatus } = $props();
  let isOpen = $state(false);

  const text = $derived.by(() => {
    if (clock.is_suspect) return t("clock-suspect", { time: formatDateTime(clock.now) });
    if (clock.peer_time !== null) {
      return t("clock-disagreement", { time: formatDateTime(clock.now), other: formatDateTime(clock.peer_time) });
    }
    if (clock.wrong_by !== null)
      return t(clock.wrong_by > 0 ? "clock-behind" : "clock-ahead", { time: formatDateTime(clock.now) });
    return undefined;
  });
</script>

{#if text}
  <Notice tone={clock.is_suspect ? "danger" : "warning"} icon={CalendarClock}>
    {text}
    {#snippet actions()}
      <Button variant={clock.is_suspect ? "primary" : "plain"} onclick={() => (isOpen = true)}>{t("clock-set")}</Button>
    {/snippet}
  </Notice>
{/if}
{#if isOpen}
  <!-- Loaded on demand, to keep Bits UI out of the entry chunk. -->
  {#await import("./SetTimeDialog.svelte") then { default: SetTimeDialog }}
    <SetTimeDialog onclose={() => (isOpen = false)} />
  {/await}
{/if}
