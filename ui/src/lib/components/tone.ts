// Severity levels. Each has an icon as well as a colour, so that colour is never the only signal.
import type { LucideIcon } from "@lucide/svelte";
import CircleAlert from "@lucide/svelte/icons/circle-alert";
import CircleCheck from "@lucide/svelte/icons/circle-check";
import Info from "@lucide/svelte/icons/info";
import TriangleAlert from "@lucide/svelte/icons/triangle-alert";

export type Tone = "neutral" | "success" | "info" | "warning" | "danger";

export const TONE_ICONS: Record<Tone, LucideIcon> = {
  neutral: Info,
  success: CircleCheck,
  info: Info,
  warning: TriangleAlert,
  danger: CircleAlert,
};
