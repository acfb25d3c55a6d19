<!-- @component The Backups settings tab: status, destination, restore and exports. -->
<script lang="ts">
  import FileArchive from "@lucide/svelte/icons/file-archive";
  import LifeBuoy from "@lucide/svelte/icons/life-buoy";
  import DiskHealthCard from "@/features/recovery/DiskHealthCard.svelte";
  import RecoveryCodeDialog from "@/features/recovery/RecoveryCodeDialog.svelte";
  import { getSession, hasRole } from "@/features/session/session.svelte";
  import { runCommand, type BackupStatus } from "@/lib/api";
  import {
    ActionTile,
    Button,
    Card,
    ErrorNotice,
    Notice,
    PathText,
    ProgressBar,
    saveFileWithToast,
    TwoColumnLayout,
  } from "@/lib/components";
  import { t } from "@/lib/i18n";
  import BackupAge from "./BackupAge.svelte";
  import BackupList from "./BackupList.svelte";
  import { createBackup } from "./destination";
  import DestinationDialog from "./DestinationDialog.svelte";
  import ExportAllDialog from "./ExportAllDialog.svelte";
  import RestoreFromFileButton from "./RestoreFromFileButton.svelte";
  import { createBackupStatusQuery, getBackupWarning, isOnThisDiskOnly } from "./status";

  const statusQuery = createBackupStatusQuery();
  const canRestore = $derived(hasRole("owner") && !getSession().demo);
  let dialog = $state<"code-then-destination" | "destination" | "export">();
  let isBackingUp = $state(false);
  const onclose = (): void => (dialog = undefined);

  async function runBackup(): Promise<void> {
    isBackingUp = true;
    await createBackup().finally(() => (isBackingUp = false));
  }

  /** Copies are encrypted with the recovery code, so the owner must confirm it first. */
  function openDestinationDialog({ second_place }: BackupStatus): void {
    dialog =
      getSession().key_state === "confirmed" || getSession().demo || second_place
        ? "destination"
        : "code-then-destination";
  }
</script>

<ErrorNotice error={statusQuery.error} onretry={statusQuery.refresh} />
{#if statusQuery.value}
  {const status = $derived(statusQuery.value)}
  <TwoColumnLayout>
    {#snippet left()}
      <Card title={t("backups-daily")} description={t("backups-daily-text")}>
        {#snippet actions()}<Button variant="primary" onclick={runBackup}>{t("backups-now")}</Button>{/snippet}
        <div class="columns">
          <BackupAge
            label={t("backups-last")}
            timestamp={status.backups[0]?.at ?? null}
            isHealthy={status.backups.length > 0}
          />
          <BackupAge
            label={t("backups-last-copy")}
            timestamp={isOnThisDiskOnly(status) ? null : status.copied}
            isHealthy={!getBackupWarning(status)}
          />
        </div>
        {#if isBackingUp}<ProgressBar label={t("backups-working")} />{/if}
        <ErrorNotice error={status.fault ?? undefined} />
      </Card>
      <Card title={t("backups-place")} description={t("backups-place-text")}>
        {#snippet actions()}
          {#if hasRole("owner")}
            <Button onclick={() => openDestinationDialog(status)}>
              {t(status.second_place ? "backups-change-place" : "backups-choose-place")}
            </Button>
          {/if}
        {/snippet}
        <PathText text={status.second_place ?? t(hasRole("owner") ? "backups-no-place" : "backups-no-place-ask")} />
        {#if isOnThisDiskOnly(status)}<Notice tone="warning">{t("backups-same-disk")}</Notice>{/if}
        {#if status.second_place && getSession().key_state === "confirmed"}
          <p class="small muted">{t("backups-encrypted")}</p>
        {/if}
      </Card>
      <div class="columns">
        {#if hasRole("owner")}
          <ActionTile
            icon={FileArchive}
            title={t("backups-export")}
            description={t("backups-export-text")}
            onclick={() => (dialog = "export")}
          />
        {/if}
        <ActionTile
          icon={LifeBuoy}
          title={t("backups-support")}
          description={t("backups-support-text")}
          onclick={() => runCommand("export_support_bundle").then(saveFileWithToast)}
        />
      </div>
    {/snippet}
    {#snippet right()}
      <DiskHealthCard />
      <Card title={t("backups-list")} description={t("backups-list-text")}>
        {#if status.backups.length > 0}
          <BackupList backups={status.backups} {canRestore} />
          <PathText text={status.directory} />
        {:else}
          <p class="muted">{t("backups-none")}</p>
        {/if}
        {#if canRestore}<RestoreFromFileButton />{/if}
      </Card>
    {/snippet}
  </TwoColumnLayout>
  {#if dialog === "destination"}<DestinationDialog {status} {onclose} />{/if}
  {#if dialog === "code-then-destination"}<RecoveryCodeDialog
      onconfirm={() => (dialog = "destination")}
      {onclose}
    />{/if}
  {#if dialog === "export"}<ExportAllDialog {onclose} />{/if}
{/if}
