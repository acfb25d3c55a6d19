<!-- @component The progress of a till's initial sync, or the error that blocks it. -->
<script lang="ts">
  import { runCommand, type SyncState } from "@/lib/api";
  import { Button, Notice, ProgressBar, TechnicalDetails } from "@/lib/components";
  import { formatErrorDetails, t } from "@/lib/i18n";
  import type { ConnectionAction } from "./connection/actions";
  import { getCauseText, getCauseTitle } from "./connection/causes";
  import ConnectionDialog from "./connection/ConnectionDialog.svelte";

  let { syncState, label }: { syncState: SyncState | undefined; label: string } = $props();
  let connectionAction = $state<ConnectionAction>();
</script>

{#if syncState?.error}
  {const { code, subject } = $derived(syncState.error)}
  <Notice tone="warning" title={getCauseTitle(code)}>
    {getCauseText(code, subject)}
    <TechnicalDetails text={formatErrorDetails(syncState.error)} />
  </Notice>
  <div class="row wrap">
    <Button variant="primary" onclick={() => runCommand("request_sync")}>{t("common-try-again")}</Button>
    <Button onclick={() => (connectionAction = "sign-in")}>{t("connection-sign-in")}</Button>
    <Button onclick={() => (connectionAction = "pair")}>{t("connection-pair")}</Button>
  </div>
{/if}
{#if !syncState?.error || syncState.pulled > 0}<ProgressBar
    {label}
    value={syncState?.pulled}
    max={syncState?.logged}
  />{/if}
{#if connectionAction}<ConnectionDialog action={connectionAction} onclose={() => (connectionAction = undefined)} />{/if}
