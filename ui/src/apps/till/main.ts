// The till's entry point: connects to the host, loads the language and mounts the app.
import { mount } from "svelte";
import "@/lib/styles/fonts.css";
import "@/lib/styles/tokens.css";
import "@/lib/styles/base.css";
import { listenForScans } from "@/features/scanner/dispatch";
import { connectToHost } from "@/lib/api";
import { showErrorToast } from "@/lib/components";
import { loadLanguage } from "@/lib/i18n";
import App from "./App.svelte";

async function startApp(): Promise<void> {
  // Loading the fonts first avoids a second layout of the first screen.
  await Promise.all([
    connectToHost().then(loadLanguage),
    Promise.allSettled([...document.fonts].map((font) => font.load())),
  ]);
  // Reports every error that a screen does not handle.
  window.addEventListener("unhandledrejection", (event) => {
    event.preventDefault();
    showErrorToast(event.reason);
  });
  mount(App, { target: document.body });
}

listenForScans();
void startApp();
