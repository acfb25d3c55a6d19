<!-- @component The root component: the shell, or the screen that the session's stage requires first. -->
<script lang="ts">
  import LockScreen from "@/features/auth/LockScreen.svelte";
  import RecoveryProgressScreen from "@/features/recovery/RecoveryProgressScreen.svelte";
  import { watchSession } from "@/features/session/session.svelte";
  import { runCommand } from "@/lib/api";
  import { isDarkTheme, Toasts } from "@/lib/components";
  import Shell from "./shell/Shell.svelte";

  const sessionQuery = watchSession();
  const session = $derived(sessionQuery.value);
  let isSetupInProgress = $state(false);

  /** True from joining a shop until its catalog has synced or the user skips the wait. */
  let isAwaitingInitialSync = $state(false);

  $effect.pre(() => {
    if (session?.stage === "open" && !session.ready) isAwaitingInitialSync = true;
  });

  $effect.pre(() => {
    document.documentElement.dataset.theme = isDarkTheme() ? "dark" : "light";
  });
</script>

{#if session?.stage === "recovering"}
  <RecoveryProgressScreen progress={session.progress} />
{:else if session?.stage === "first_run" || isSetupInProgress}
  {#await import("@/features/onboarding/FirstRunScreen.svelte") then { default: FirstRunScreen }}<FirstRunScreen
      bind:isSetupInProgress
    />{/await}
{:else if session?.stage === "broken" || sessionQuery.error}
  {#await import("./StartupErrorScreen.svelte") then { default: StartupErrorScreen }}
    {#if session?.stage === "broken"}
      <StartupErrorScreen
        error={session.error}
        dataDirectory={session.directory}
        onretry={() => runCommand("reopen_data").finally(sessionQuery.refresh)}
      />
    {:else if sessionQuery.error}
      <StartupErrorScreen error={sessionQuery.error} onretry={sessionQuery.refresh} />
    {/if}
  {/await}
{:else if session?.stage === "open"}
  {#if session.recovery_report}
    {const report = $derived(session.recovery_report)}
    {#await import("@/features/recovery/RecoveryReportScreen.svelte") then { default: RecoveryReportScreen }}<RecoveryReportScreen
        {report}
      />{/await}
  {:else if !session.ready || isAwaitingInitialSync}
    {#await import("@/features/onboarding/InitialSyncScreen.svelte") then { default: InitialSyncScreen }}<InitialSyncScreen
        onready={() => (isAwaitingInitialSync = false)}
      />{/await}
  {:else if session.role === null}
    <LockScreen />
  {:else}
    {#key session.shop}<Shell />{/key}
  {/if}
{/if}
<Toasts />
