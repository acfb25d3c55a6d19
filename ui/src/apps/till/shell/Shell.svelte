<!-- @component The unlocked till: the sidebar beside the current screen. -->
<script lang="ts">
  import { onDestroy } from "svelte";
  import ApprovalDialog from "@/features/auth/ApprovalDialog.svelte";
  import { migrateDeviceSettings } from "@/features/printing/deviceSettings";
  import { getSession, hasRole } from "@/features/session/session.svelte";
  import { watchSyncStatus } from "@/features/sync/status.svelte";
  import { toCommandError } from "@/lib/api";
  import { ErrorNotice } from "@/lib/components";
  import { getRoute, HOME_SCREEN, navigate } from "@/lib/router.svelte";
  import { SCREENS } from "../screens";
  import Banners from "./Banners.svelte";
  import LockButton from "./LockButton.svelte";
  import Sidebar from "./Sidebar.svelte";

  watchSyncStatus();
  migrateDeviceSettings();
  // The next unlock starts on the checkout screen.
  onDestroy(() => navigate(HOME_SCREEN));

  const screens = $derived(SCREENS.filter((screen) => hasRole(screen.minimumRole ?? "cashier")));
  const currentScreen = $derived(screens.find((screen) => screen.id === getRoute().screen) ?? screens[0]);
</script>

<div class="shell">
  <Sidebar {screens} {currentScreen}>
    {#if getSession().current_staff !== null}<LockButton />{/if}
  </Sidebar>
  <main>
    <Banners showsSharedData={currentScreen?.showsSharedData ?? false} />
    {#key getRoute()}
      {#await currentScreen?.load() then module}
        {#if module}<module.default />{/if}
      {:catch thrown}
        <ErrorNotice error={toCommandError(thrown)} />
      {/await}
    {/key}
  </main>
</div>
<ApprovalDialog />

<style>
  .shell {
    display: flex;
    height: 100%;
  }

  main {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-width: 0;
  }
</style>
