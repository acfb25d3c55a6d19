<!--
@component A date input with day-first parsing and a calendar. `value` is YYYY-MM-DD, or "" while blank or invalid. The
native date input is unsuitable: it follows the system locale and rejects Bengali digits.
-->
<script lang="ts">
  import CalendarDays from "@lucide/svelte/icons/calendar-days";
  import { formatDateInput, parseDateInput, t } from "@/lib/i18n";
  import Button from "./Button.svelte";
  import CalendarDialog from "./CalendarDialog.svelte";
  import TextField from "./TextField.svelte";

  interface Props {
    label: string;
    hideLabel?: boolean;
    value: string;
    /** The calendar's initial date while `value` is blank. */
    today: string;
  }

  let { label, hideLabel, value = $bindable(), today }: Props = $props();
  /** The raw input, kept until the field blurs with a valid date. */
  let inputText = $state("");
  let hasBlurred = $state(false);
  let isCalendarOpen = $state(false);
  const displayText = $derived(parseDateInput(inputText) === value ? inputText : formatDateInput(value));

  function handleInput(text = ""): void {
    inputText = text;
    hasBlurred = false;
    value = parseDateInput(text);
  }

  function handleBlur(): void {
    hasBlurred = true;
    if (value) inputText = "";
  }

  function selectDate(date: string): void {
    inputText = "";
    isCalendarOpen = false;
    value = date;
  }
</script>

<TextField
  {label}
  {hideLabel}
  kind="number"
  placeholder={t("date-shape")}
  error={hasBlurred && !value && displayText.trim() ? t("date-unreadable") : undefined}
  onblur={handleBlur}
  bind:value={() => displayText, handleInput}
>
  {#snippet trailingButton()}
    <Button
      variant="quiet"
      icon={CalendarDays}
      label={t("date-calendar")}
      tabindex={-1}
      onclick={() => (isCalendarOpen = true)}
    />
  {/snippet}
</TextField>

{#if isCalendarOpen}<CalendarDialog
    title={label}
    {value}
    {today}
    onselect={selectDate}
    onclose={() => (isCalendarOpen = false)}
  />{/if}
