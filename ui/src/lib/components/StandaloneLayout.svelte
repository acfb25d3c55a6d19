<!-- @component The layout of the screens outside the shell: one centred panel under the app's name. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import { t } from "@/lib/i18n";
  import AppearanceControls from "./AppearanceControls.svelte";
  import icon from "../../../../icons/icon.svg";

  let { title, description, children }: { title: string; description?: string; children: Snippet } = $props();
</script>

<div class="standalone">
  <header class="row">
    <img src={icon} alt="" width="36" height="36" />
    <strong class="grow">{t("app-name")}</strong>
    <AppearanceControls />
  </header>
  <main class="panel stack">
    <div class="stack compact">
      <h1>{title}</h1>
      {#if description}<p class="muted">{description}</p>{/if}
    </div>
    {@render children()}
  </main>
</div>

<style>
  .standalone {
    display: grid;
    grid-template-rows: 1fr auto 1fr;
    height: 100%;
    overflow-y: auto;
  }

  header {
    align-self: start;
    padding: var(--space-2) var(--space-4);
    font-size: var(--text-l);
  }

  main {
    width: min(620px, 94vw);
    margin: 0 auto var(--space-4);
    padding: var(--space-5) var(--space-6) var(--space-6);
  }

  h1 {
    font-size: 1.625rem;
  }
</style>
