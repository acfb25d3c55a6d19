<!-- @component The language and theme toggles. The language toggle is labelled in its target language. -->
<script lang="ts">
  import Moon from "@lucide/svelte/icons/moon";
  import Sun from "@lucide/svelte/icons/sun";
  import { getLanguage, setLanguage, t } from "@/lib/i18n";
  import Button from "./Button.svelte";
  import { isDarkTheme, theme } from "./theme.svelte";

  const otherLanguage = $derived(getLanguage() === "en" ? "bn" : "en");
</script>

<div class="appearance muted">
  <Button variant="quiet" lang={otherLanguage} onclick={() => setLanguage(otherLanguage)}>
    {t("shell-other-language")}
  </Button>
  <Button
    variant="quiet"
    icon={isDarkTheme() ? Sun : Moon}
    label={t(isDarkTheme() ? "shell-light" : "shell-dark")}
    onclick={() => (theme.value = isDarkTheme() ? "light" : "dark")}
  />
</div>

<style>
  .appearance {
    display: contents;
  }

  .appearance > :global(button.quiet) {
    padding: 0 var(--space-2);
    font-size: var(--text-s);
  }
</style>
