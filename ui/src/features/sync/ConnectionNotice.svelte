<!-- @component A connection error that needs user action, when no blocked record reports it. -->
<script lang="ts">
  import { getSession } from "@/features/session/session.svelte";
  import { runCommand } from "@/lib/api";
  import { Button, Notice, TechnicalDetails } from "@/lib/components";
  import { formatError, formatErrorDetails, t } from "@/lib/i18n";
  import type { ConnectionAction } from "./connection/actions";
  import { getCauseText, getCauseTitle, listRecoveryActions } from "./connection/causes";
  import { getMainComputerWarning, getQueueSummary, getSyncState } from "./status.svelte";

  let { onconnect }: { onconnect: (action: ConnectionAction) => void } = $props();
  const serverError = $derived(getSession().server_error);
  const syncError = $derived(getSyncState()?.error);
</script>

{#if serverError}
  <Notice tone="danger" title={t("banner-server-stopped")}>
    {formatError(serverError)}
    <TechnicalDetails text={formatErrorDetails(serverError)} />
    {#snippet actions()}<Button onclick={() => onconnect("take-over")}>{t("sync-rebuild-server")}</Button>{/snippet}
  </Notice>
{:else if getMainComputerWarning()}
  <Notice tone="warning" title={getMainComputerWarning()}>
    {t("sync-two-mains-text")}
    {#snippet actions()}<Button onclick={() => onconnect("pair")}>{t("connection-pair")}</Button>{/snippet}
  </Notice>
{:else if syncError?.is_blocking && getQueueSummary()?.counts.blocked.records === 0}
  {const recoveryAction = $derived(listRecoveryActions(syncError.code, getSession())[0])}
  <Notice tone="warning" title={getCauseTitle(syncError.code)}>
    {getCauseText(syncError.code, syncError.subject)}
    {#snippet actions()}
      {#if recoveryAction}
        <Button onclick={() => onconnect(recoveryAction)}>{t(`connection-${recoveryAction}`)}</Button>
      {:else}
        <Button onclick={() => runCommand("request_sync")}>{t("sync-check-again")}</Button>
      {/if}
    {/snippet}
  </Notice>
{/if}
