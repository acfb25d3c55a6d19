// The current language and its message bundle.
import { FluentBundle, FluentResource } from "@fluent/bundle";
import { createPreference, type Language } from "@/lib/api";

const MESSAGE_LOADERS = { en: () => import("./locales/en"), bn: () => import("./locales/bn") };
const languagePreference = createPreference<string | null>("language", null);

// Both languages run left to right, and isolation marks would end up in copied text.
const createBundle = (code: Language): FluentBundle => new FluentBundle(code, { useIsolating: false });

let loaded = $state.raw({ code: "en" as Language, bundle: createBundle("en") });

export const getLanguage = (): Language => loaded.code;
export const getBundle = (): FluentBundle => loaded.bundle;

export async function loadLanguage(): Promise<void> {
  const code = (languagePreference.value ?? navigator.language).startsWith("bn") ? "bn" : "en";
  const messages = createBundle(code);
  for (const source of Object.values((await MESSAGE_LOADERS[code]()).default)) {
    messages.addResource(new FluentResource(source));
  }
  loaded = { code, bundle: messages };
  document.documentElement.lang = code;
}

export function setLanguage(code: Language): Promise<void> {
  languagePreference.value = code;
  return loadLanguage();
}
