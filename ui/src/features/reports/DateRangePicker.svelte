<!-- @component Selects a report's date range: a preset or two dates. -->
<script lang="ts">
  import { DateField, Select } from "@/lib/components";
  import { t } from "@/lib/i18n";
  import { RANGE_PRESETS, resolveRange, type DateRange, type RangePreset } from "./periods";

  let {
    range,
    today,
    onchange,
  }: { range: RangePreset | DateRange; today: string; onchange: (range: RangePreset | DateRange) => void } = $props();

  const dates = $derived(resolveRange(range, today));
  const options = $derived(
    [...(Object.keys(RANGE_PRESETS) as RangePreset[]), ...(typeof range === "string" ? [] : (["other"] as const))].map(
      (value) => ({
        value,
        label: t(`reports-range-${value}`),
      }),
    ),
  );
</script>

{#snippet dateInput(bound: keyof DateRange)}
  <div>
    <DateField
      label={t(`reports-date-${bound}`)}
      hideLabel
      {today}
      bind:value={() => dates[bound], (date) => onchange({ ...dates, [bound]: date })}
    />
  </div>
{/snippet}

<div>
  <Select
    label={t("reports-dates")}
    hideLabel
    {options}
    value={typeof range === "string" ? range : "other"}
    onchange={(preset: RangePreset | "other") => preset !== "other" && onchange(preset)}
  />
</div>
{@render dateInput("from")}
<span class="muted" aria-hidden="true">–</span>
{@render dateInput("to")}

<style>
  div {
    flex: none;
    width: 170px;
  }
</style>
