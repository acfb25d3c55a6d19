<!--
@component Prompts for the date and time. The fields start blank, so that a wrong default cannot be accepted unread.
-->
<script lang="ts">
  import { getSession } from "@/features/session/session.svelte";
  import { runCommand } from "@/lib/api";
  import { DateField, FormDialog, Notice, Select, showToast } from "@/lib/components";
  import { formatBusinessDate, formatHour, getCurrentTime, localizeDigits, t } from "@/lib/i18n";

  let { onclose }: { onclose: () => void } = $props();
  let date = $state("");
  let hour = $state("");
  let minute = $state("00");

  const padNumber = (value: number): string => String(value).padStart(2, "0");
  const hours = $derived(
    Array.from({ length: 24 }, (_, hour) => ({ value: padNumber(hour), label: formatHour(hour) })),
  );
  const minutes = $derived(
    Array.from({ length: 60 }, (_, minute) => ({ value: padNumber(minute), label: localizeDigits(padNumber(minute)) })),
  );

  /** A date this far from both the core's and the system's needs confirmation, as it may be mistyped. */
  const CONFIRMATION_THRESHOLD_MS = 20 * 86_400_000;
  let dateToConfirm = $state<string>();

  async function setTime(): Promise<false | undefined> {
    const isFar = (time: number): boolean => Math.abs(Date.parse(date) - time) > CONFIRMATION_THRESHOLD_MS;
    if (isFar(getCurrentTime()) && isFar(Date.now()) && dateToConfirm !== date) {
      dateToConfirm = date;
      return false;
    }
    await runCommand("set_time", { date, time: `${hour}:${minute}:00` });
    showToast(t("clock-saved"));
  }
</script>

<FormDialog
  title={t("clock-title")}
  submitLabel={t(dateToConfirm === date ? "clock-confirm" : "clock-set")}
  disabled={!date || !hour}
  onsubmit={setTime}
  {onclose}
>
  <p class="muted">{t("clock-text")}</p>
  <DateField label={t("clock-date")} today={getSession().today} bind:value={date} />
  <div class="columns">
    <Select label={t("clock-hour")} options={hours} bind:value={hour} />
    <Select label={t("clock-minute")} options={minutes} bind:value={minute} />
  </div>
  {#if dateToConfirm === date}
    <Notice tone="warning">
      {t("clock-question", { date: formatBusinessDate(date), last: formatBusinessDate(getSession().today) })}
    </Notice>
  {/if}
</FormDialog>
