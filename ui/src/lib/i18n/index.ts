// Localized messages, numbers and times. Every function reacts to a change of language.
export * from "./dates";
export * from "./format.svelte";
export * from "./language.svelte";
export * from "./messages";
export * from "./names";
export * from "./numbers";
export * from "./times";
