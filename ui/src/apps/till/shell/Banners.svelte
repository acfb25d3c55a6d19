<!-- @component Non-blocking notices shown above every screen. -->
<script lang="ts">
  import ClockBanner from "@/features/clock/ClockBanner.svelte";
  import RecoveryCodeBanner from "@/features/recovery/RecoveryCodeBanner.svelte";
  import { getSession, hasRole } from "@/features/session/session.svelte";
  import PullProgress from "@/features/sync/PullProgress.svelte";
  import { getMainComputerWarning, getSyncState } from "@/features/sync/status.svelte";
  import { Button, Notice } from "@/lib/components";
  import { t } from "@/lib/i18n";
  import { getRoute, navigate } from "@/lib/router.svelte";

  /** A smaller backlog syncs so quickly that a progress bar would only shift the layout. */
  const MIN_BACKLOG_FOR_PROGRESS = 500;

  let { showsSharedData }: { showsSharedData: boolean } = $props();
  const syncState = $derived(getSyncState());
</script>

<div class="banners">
  {#if getSession().server_error && getRoute().screen !== "sync"}
    <Notice tone="warning">
      {t("banner-server-stopped")}
      {#snippet actions()}<Button onclick={() => navigate("sync")}>{t("sync-title")}</Button>{/snippet}
    </Notice>
  {/if}
  {#if getMainComputerWarning() && getRoute().screen !== "sync"}
    <Notice tone="warning">
      {getMainComputerWarning()}
      {#snippet actions()}<Button onclick={() => navigate("sync")}>{t("sync-title")}</Button>{/snippet}
    </Notice>
  {/if}
  {#if syncState}<ClockBanner clock={syncState.clock} />{/if}
  {#if syncState?.disk.damage_count && hasRole("manager") && getRoute().screen !== "settings"}
    <Notice tone="danger">
      {t("disk-failing")}
      {#snippet actions()}
        <Button onclick={() => navigate("settings", { section: "backups" })}>{t("disk-advice")}</Button>
      {/snippet}
    </Notice>
  {/if}
  {#if getSession().key_state !== "confirmed" && hasRole("owner") && !getSession().demo}<RecoveryCodeBanner />{/if}
  {#if syncState?.update_needed}<Notice tone="warning">{t("banner-update")}</Notice>{/if}
  {#if syncState?.connected && (!syncState.catalogue_complete || syncState.logged - syncState.pulled > MIN_BACKLOG_FOR_PROGRESS)}
    <PullProgress {syncState} />
  {:else if syncState?.stale && showsSharedData}
    <Notice tone="info">{t("banner-stale")}</Notice>
  {/if}
</div>

<style>
  .banners:has(> :global(*)) {
    display: grid;
    gap: var(--space-1);
    padding: var(--space-2) var(--space-3) 0;
  }
</style>
