// The UI's interface to the core and the operating system. No other directory imports Tauri.
export { encodeBase64 } from "./base64";
export {
  isApprovalDeclined,
  runCommand,
  sendCommand,
  setApprovalHandler,
  toCommandError,
  type CommandArgs,
  type CommandName,
  type CommandReply,
} from "./commands";
export { subscribeToEvents } from "./events";
export { connectToHost, getDesktopApi, saveFile } from "./host";
export { createLiveQuery, type LiveQuery } from "./liveQuery.svelte";
export { createPagedQuery, type PagedQuery } from "./pagedQuery.svelte";
export { createPreference } from "./preferences.svelte";
export type * from "./generated/api";
