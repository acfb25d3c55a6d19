<!-- @component A calendar in a dialog. Arrow keys move between the days, and Enter or a click selects one. -->
<script lang="ts">
  import { parseDate, type DateValue } from "@internationalized/date";
  import type { LucideIcon } from "@lucide/svelte";
  import ChevronLeft from "@lucide/svelte/icons/chevron-left";
  import ChevronRight from "@lucide/svelte/icons/chevron-right";
  import ChevronsLeft from "@lucide/svelte/icons/chevrons-left";
  import ChevronsRight from "@lucide/svelte/icons/chevrons-right";
  import { Calendar } from "bits-ui";
  import { untrack } from "svelte";
  import { formatBusinessDate, getLanguage, LOCALES, localizeDigits, t } from "@/lib/i18n";
  import Button from "./Button.svelte";
  import Dialog from "./Dialog.svelte";

  interface Props {
    title: string;
    /** YYYY-MM-DD, or "" for no selection. */
    value: string;
    /** The shop's business date, which may differ from the system's. */
    today: string;
    onselect: (date: string) => void;
    onclose: () => void;
  }

  let { title, value, today, onselect, onclose }: Props = $props();
  /** Determines the visible month. */
  let focusedDate = $state.raw<DateValue>(untrack(() => parseDate(value || today)));

  function getDayVariant(isoDate: string): "primary" | "plain" | "quiet" {
    if (isoDate === value) return "primary";
    return isoDate === today ? "plain" : "quiet";
  }
</script>

{#snippet pageButton(icon: LucideIcon, label: string, months: number)}
  <Button variant="quiet" {icon} {label} onclick={() => (focusedDate = focusedDate.add({ months }))} />
{/snippet}

{#snippet dayCell(date: DateValue, month: DateValue)}
  {const isoDate = $derived(date.toString())}
  <Calendar.Cell {date} {month}>
    {#snippet child({ props: cellProps })}
      <div {...cellProps} class="cell">
        <Calendar.Day>
          {#snippet child({ props: dayProps })}
            <Button
              {...dayProps}
              variant={getDayVariant(isoDate)}
              class={{ muted: date.month !== month.month }}
              aria-label={formatBusinessDate(isoDate)}
              aria-current={isoDate === today ? "date" : undefined}
              data-autofocus={isoDate === (value || today) || undefined}
            >
              {localizeDigits(date.day)}
            </Button>
          {/snippet}
        </Calendar.Day>
      </div>
    {/snippet}
  </Calendar.Cell>
{/snippet}

<Dialog {title} size="small" {onclose}>
  <Calendar.Root
    type="single"
    class="stack compact"
    calendarLabel={title}
    locale={LOCALES[getLanguage()]}
    weekStartsOn={0}
    fixedWeeks
    preventDeselect
    disableDaysOutsideMonth={false}
    value={value ? parseDate(value) : undefined}
    onValueChange={(date) => date && onselect(date.toString())}
    bind:placeholder={focusedDate}
  >
    {#snippet children({ months })}
      <div class="week">
        {@render pageButton(ChevronsLeft, t("date-previous-year"), -12)}
        {@render pageButton(ChevronLeft, t("date-previous-month"), -1)}
        <strong aria-live="polite">{formatBusinessDate(focusedDate.toString(), "month")}</strong>
        {@render pageButton(ChevronRight, t("date-next-month"), 1)}
        {@render pageButton(ChevronsRight, t("date-next-year"), 12)}
      </div>
      {#each months as month (month.value.toString())}
        <div class="week small muted" aria-hidden="true">
          {#each month.weeks[0] ?? [] as date (date.day)}
            <span>{formatBusinessDate(date.toString(), "weekday")}</span>
          {/each}
        </div>
        <!-- Not a table element, which would inherit the cell styles of a `DataTable` around the date field. -->
        <div role="grid" class="stack compact" aria-label={title}>
          {#each month.weeks as week, index (index)}
            <div role="row" class="week">
              {#each week as date (date.day)}{@render dayCell(date, month.value)}{/each}
            </div>
          {/each}
        </div>
      {/each}
    {/snippet}
  </Calendar.Root>
</Dialog>

<style>
  .week {
    display: grid;
    grid-template-columns: repeat(7, minmax(0, 1fr));
    align-items: center;
    text-align: center;
    white-space: nowrap;
  }

  .cell {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
  }

  strong {
    grid-column: span 3;
  }
</style>
