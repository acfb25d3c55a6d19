// The ticks of a chart's value axis.
import { scaleLinear } from "d3-scale";

/** A hint: the scale picks the nearest round step, which gives about three to six intervals. */
const TICK_COUNT = 3.5;

/** Returns round values in ascending order that span zero and all `values`. Each is a multiple of `unit`. */
export function getValueTicks(values: number[], unit: number): number[] {
  const min = Math.floor(Math.min(0, ...values) / unit);
  const max = Math.ceil(Math.max(unit, ...values) / unit);
  const ticks = scaleLinear().domain([min, max]).nice(TICK_COUNT).ticks(TICK_COUNT);
  return ticks.filter(Number.isInteger).map((tick) => tick * unit);
}
