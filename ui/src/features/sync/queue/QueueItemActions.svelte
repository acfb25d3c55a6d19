<!-- @component The actions on a queued record, by list. Only a failed record can be dismissed. -->
<script lang="ts">
  import DownloadIcon from "@lucide/svelte/icons/download";
  import RefreshCw from "@lucide/svelte/icons/refresh-cw";
  import Wrench from "@lucide/svelte/icons/wrench";
  import { getSession, hasRole } from "@/features/session/session.svelte";
  import { runCommand, type QueueItem, type QueueList } from "@/lib/api";
  import { Button, saveFileWithToast, showToast } from "@/lib/components";
  import { t } from "@/lib/i18n";
  import type { ConnectionAction } from "../connection/actions";
  import { listRecoveryActions } from "../connection/causes";

  interface Props {
    list: QueueList;
    item: QueueItem;
    onconnect: (action: ConnectionAction) => void;
    onresolve: (resolutionType: "fix" | "dismiss") => void;
  }

  let { list, item, onconnect, onresolve }: Props = $props();
  const recoveryActions = $derived(listRecoveryActions(item.code, getSession()));

  /** A retry with the same result changes little on screen, so a toast confirms it. */
  async function retryDelivery(): Promise<void> {
    await (list === "failed" ? runCommand("retry_record", { uuid: item.uuid }) : runCommand("request_sync"));
    showToast(t("sync-trying"), { tone: "info" });
  }

  async function searchForCopy(): Promise<void> {
    const { unreadable_count: count } = await runCommand("verify_data");
    if (count > 0) showToast(t("disk-unreadable", { count }), { tone: "warning" });
  }
</script>

{#snippet recoveryButtons(firstVariant: "primary" | "plain")}
  {#each recoveryActions as action, index (action)}
    <Button variant={index === 0 ? firstVariant : "plain"} onclick={() => onconnect(action)}>
      {t(`connection-${action}`)}
    </Button>
  {/each}
{/snippet}

{#if list === "failed" && item.code === "DAMAGED"}
  {#if hasRole("manager")}
    <Button variant="primary" icon={RefreshCw} onclick={searchForCopy}>{t("sync-search-copy")}</Button>
  {/if}
  <span class="grow"></span>
  <Button variant="danger" onclick={() => onresolve("dismiss")}>{t("sync-dismiss")}</Button>
{:else if list === "failed"}
  <Button variant="primary" icon={Wrench} onclick={() => onresolve("fix")}>{t("sync-fix")}</Button>
  <Button icon={RefreshCw} onclick={retryDelivery}>{t("sync-retry")}</Button>
  <span class="grow"></span>
  <Button variant="danger" onclick={() => onresolve("dismiss")}>{t("sync-dismiss")}</Button>
{:else if list === "blocked"}
  {@render recoveryButtons("primary")}
  <Button variant={recoveryActions.length > 0 ? "plain" : "primary"} icon={RefreshCw} onclick={retryDelivery}>
    {t("sync-check-again")}
  </Button>
  <Button icon={DownloadIcon} onclick={async () => saveFileWithToast(await runCommand("export_queue", { list }))}>
    {t("common-export")}
  </Button>
{:else}
  <Button variant="primary" icon={RefreshCw} onclick={retryDelivery}>{t("sync-now")}</Button>
  {@render recoveryButtons("plain")}
{/if}
