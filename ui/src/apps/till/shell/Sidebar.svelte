<!-- @component The navigation sidebar and its Ctrl+digit shortcuts. `children` are rendered at the bottom. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import { AppearanceControls, isDialogOpen } from "@/lib/components";
  import { t } from "@/lib/i18n";
  import { navigate } from "@/lib/router.svelte";
  import { getShortcutDigit, type Screen } from "../screens";
  import SidebarButton from "./SidebarButton.svelte";

  let { screens, currentScreen, children }: { screens: Screen[]; currentScreen?: Screen; children?: Snippet } =
    $props();

  function handleShortcut(event: KeyboardEvent): void {
    if (!event.ctrlKey || event.altKey || isDialogOpen()) return;
    // `event.code` is independent of the keyboard layout.
    const screen = screens.find((candidate) => event.code === `Digit${getShortcutDigit(candidate)}`);
    if (!screen) return;
    event.preventDefault();
    navigate(screen.id);
  }
</script>

<svelte:window onkeydown={handleShortcut} />

<nav aria-label={t("shell-screens")}>
  {#each screens as screen (screen.id)}
    <SidebarButton
      icon={screen.icon}
      badge={screen.badge}
      aria-current={screen === currentScreen ? "page" : undefined}
      aria-keyshortcuts="Control+{getShortcutDigit(screen)}"
      title="Ctrl+{getShortcutDigit(screen)}"
      onclick={() => navigate(screen.id)}
    >
      {t(screen.label)}
    </SidebarButton>
  {/each}
  <span class="grow"></span>
  <AppearanceControls />
  {@render children?.()}
</nav>

<style>
  nav {
    display: flex;
    flex: none;
    flex-direction: column;
    width: 80px;
    padding: var(--space-2) var(--space-1);
    overflow-y: auto;
    border-right: 1px solid var(--border);
    background: var(--surface);
  }
</style>
