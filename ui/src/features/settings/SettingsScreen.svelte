<!-- @component The settings tabs that the current role may use. Route parameter: `section`, the tab to open. -->
<script lang="ts">
  import { SvelteSet } from "svelte/reactivity";
  import { getSession, hasRole } from "@/features/session/session.svelte";
  import { toCommandError } from "@/lib/api";
  import { ErrorNotice, Notice, Page, Tabs } from "@/lib/components";
  import { t } from "@/lib/i18n";
  import { getRoute } from "@/lib/router.svelte";
  import { SECTIONS } from "./sections";

  let requestedId = $state(getRoute().parameters.section);
  const allowedSections = $derived(SECTIONS.filter(({ minimumRole }) => !minimumRole || hasRole(minimumRole)));
  const currentSection = $derived(allowedSections.find(({ id }) => id === requestedId) ?? allowedSections[0]);

  /** Visited sections stay mounted, so that switching tabs preserves unsaved input. */
  const visitedIds = new SvelteSet<string>();

  function selectSection(id: string): void {
    if (currentSection) visitedIds.add(currentSection.id);
    requestedId = id;
  }
</script>

<Page title={t("settings-title")}>
  <Tabs
    label={t("settings-title")}
    tabs={allowedSections.map(({ id, icon, label }) => ({ id, icon, label: t(label) }))}
    bind:value={() => currentSection?.id ?? "", selectSection}
  >
    {#if currentSection?.minimumRole === "owner" && !getSession().authorised}
      <Notice tone="warning">{t("settings-unauthorised")}</Notice>
    {/if}
    {#each allowedSections as section (section.id)}
      {#if section === currentSection || visitedIds.has(section.id)}
        <div class="section stack" hidden={section !== currentSection}>
          {#await section.load() then module}
            <module.default />
          {:catch thrown}
            <ErrorNotice error={toCommandError(thrown)} />
          {/await}
        </div>
      {/if}
    {/each}
  </Tabs>
</Page>

<style>
  .section {
    position: relative;
    flex: 1;
    min-height: 0;
    overflow-y: auto;
  }

  [hidden] {
    display: none;
  }
</style>
