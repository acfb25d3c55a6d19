// The light or dark theme preference.
import { MediaQuery } from "svelte/reactivity";
import { createPreference } from "@/lib/api";

export type Theme = "system" | "light" | "dark";

export const theme = createPreference<Theme>("theme", "system");
const systemIsDark = new MediaQuery("prefers-color-scheme: dark");

export function isDarkTheme(): boolean {
  return theme.value === "system" ? systemIsDark.current : theme.value === "dark";
}
