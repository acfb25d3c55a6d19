// Bundles every Bengali message file into one chunk, so that a launch loads only the current language.
export default import.meta.glob<string>("./bn/*.ftl", { query: "?raw", import: "default", eager: true });
