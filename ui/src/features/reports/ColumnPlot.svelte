<!-- @component The axes and columns of a `ColumnChart`. -->
<script lang="ts">
  import { scaleBand } from "d3-scale";
  import { Axis, ChartCore, Rect, Svg } from "layerchart/svg";
  import { getSession } from "@/features/session/session.svelte";
  import { formatCount } from "@/lib/i18n";
  import { getValueTicks } from "./axisTicks";
  import type { Bar } from "./series";

  /** The number of labels that fit under the narrowest chart. */
  const MAX_X_LABELS = 12;
  const X_AXIS_HEIGHT_PX = 22;
  const LABEL_CHARACTER_WIDTH_PX = 7;
  const LABEL_GAP_PX = 8;
  const MAX_COLUMN_WIDTH_PX = 64;
  const MIN_COLUMN_HEIGHT_PX = 2;
  const CORNER_RADIUS_PX = 4;

  let { bars, activeIndex = $bindable() }: { bars: Bar[]; activeIndex: number | undefined } = $props();

  const minorUnitsPerMajor = $derived(10 ** getSession().settings.currency.decimals);
  const values = $derived(bars.flatMap(({ value, comparison }) => [value, comparison ?? 0]));
  const valueTicks = $derived(getValueTicks(values, minorUnitsPerMajor));
  const formatValueTick = (tick: number): string => formatCount(tick / minorUnitsPerMajor);
  const yAxisWidth = $derived.by(() => {
    const labelLengths = valueTicks.map((tick) => formatValueTick(tick).length);
    return Math.max(...labelLengths) * LABEL_CHARACTER_WIDTH_PX + LABEL_GAP_PX;
  });

  const indexes = $derived([...bars.keys()]);
  const labelledIndexes = $derived.by(() => {
    const interval = Math.ceil(bars.length / MAX_X_LABELS);
    return indexes.filter((index) => index % interval === Math.floor((interval - 1) / 2));
  });

  /** Returns a column's offset and width in its band. A bar with a comparison overlaps the comparison's right edge. */
  function getColumnSpan(bar: Bar, isComparison: boolean, bandWidth: number): { offset: number; width: number } {
    const inset = Math.max(0.14 * bandWidth, (bandWidth - MAX_COLUMN_WIDTH_PX) / 2);
    const start = bar.comparison === undefined || isComparison ? inset : 0.44 * bandWidth;
    const end = isComparison ? 0.4 * bandWidth : bandWidth - inset;
    return { offset: start, width: Math.max(0, end - start) };
  }

  // By coordinates rather than by event target, because a touch stays captured by the element where it began.
  function trackPointer(event: PointerEvent & { currentTarget: HTMLElement }): void {
    const { left, width } = event.currentTarget.getBoundingClientRect();
    const fraction = (event.clientX - left - yAxisWidth) / (width - yAxisWidth);
    activeIndex = Math.floor(fraction * bars.length);
  }

  function handlePointerLeave(event: PointerEvent): void {
    if (event.pointerType === "mouse") activeIndex = undefined;
  }
</script>

<div
  class="plot muted numeric"
  role="presentation"
  onpointerdown={trackPointer}
  onpointermove={trackPointer}
  onpointerleave={handlePointerLeave}
>
  <ChartCore
    data={indexes}
    x={(index: number) => index}
    xScale={scaleBand()}
    xDomain={indexes}
    y={(index: number) => bars[index]?.value}
    yDomain={[valueTicks[0] ?? 0, valueTicks.at(-1) ?? 0]}
    padding={{ left: yAxisWidth, bottom: X_AXIS_HEIGHT_PX }}
    position="absolute"
  >
    {#snippet children({ context })}
      {const bandWidth = $derived(context.width / bars.length)}
      {const baseline = $derived(context.yScale(0))}

      {#snippet column(bar: Bar, index: number, isComparison: boolean)}
        {const value = $derived((isComparison ? bar.comparison : bar.value) ?? 0)}
        {const span = $derived(getColumnSpan(bar, isComparison, bandWidth))}
        {const height = $derived(Math.max(MIN_COLUMN_HEIGHT_PX, Math.abs(context.yScale(value) - baseline)))}
        {const topRadius = $derived(value > 0 ? CORNER_RADIUS_PX : 0)}
        {const bottomRadius = $derived(CORNER_RADIUS_PX - topRadius)}
        <g class={["column", { negative: value < 0, comparison: isComparison }]}>
          <Rect
            x={context.xScale(index) + span.offset}
            y={value > 0 ? baseline - height : baseline}
            width={span.width}
            {height}
            corners={[topRadius, topRadius, bottomRadius, bottomRadius]}
          />
        </g>
      {/snippet}

      <Svg>
        <Axis
          placement="left"
          ticks={valueTicks}
          format={formatValueTick}
          tickMarks={false}
          tickLength={LABEL_GAP_PX - 2}
          grid
        />
        <Axis
          placement="bottom"
          ticks={labelledIndexes}
          format={(index: number) => bars[index]?.shortLabel ?? ""}
          tickMarks={false}
          tickLength={LABEL_GAP_PX}
        />
        <line class="baseline" x2={context.width} y1={baseline} y2={baseline} />
        {#each bars as bar, index (index)}
          <g data-bar={bar.value}>
            <rect
              class={["band", { active: index === activeIndex }]}
              x={context.xScale(index)}
              width={bandWidth}
              height={context.height}
            />
            {#if bar.comparison}{@render column(bar, index, true)}{/if}
            {#if bar.value}{@render column(bar, index, false)}{/if}
          </g>
        {/each}
      </Svg>
    {/snippet}
  </ChartCore>
</div>

<style>
  .plot {
    position: relative;
    touch-action: pan-y;
  }

  .plot :global(.lc-axis-tick-label) {
    stroke: none;
    font-size: var(--text-xs);
    font-weight: 400;
  }

  .plot :global(line) {
    stroke: var(--border);
    shape-rendering: crispEdges;
  }

  .plot .baseline {
    stroke: var(--border-strong);
  }

  .band {
    fill: transparent;
  }

  .band.active {
    fill: color-mix(in srgb, var(--accent) 12%, transparent);
  }

  .column > :global(*) {
    fill: var(--accent);
  }

  .negative > :global(*) {
    fill: var(--danger);
  }

  .comparison > :global(*) {
    fill: var(--surface-inset);
    stroke: var(--border-strong);
  }
</style>
