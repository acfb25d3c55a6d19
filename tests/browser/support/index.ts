// The fixtures and helpers that the browser tests share.
export * from "./accessibility";
export * from "./actions";
export * from "./catalog";
export * from "./checkout";
export * from "./fixtures";
export * from "./locators";
export * from "./printer";
export * from "./processes";
export * from "./scanner";
export * from "./server";
export * from "./shop";
export * from "./till";
