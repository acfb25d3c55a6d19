<!-- @component Previews a restore and then runs it. Without `backup`, it prompts for the file. -->
<script lang="ts">
  import ShieldCheck from "@lucide/svelte/icons/shield-check";
  import { onMount, untrack } from "svelte";
  import RecoveryCodeField from "@/features/recovery/RecoveryCodeField.svelte";
  import RecoverySummary from "@/features/recovery/RecoverySummary.svelte";
  import {
    runCommand,
    toCommandError,
    type Backup,
    type CommandArgs,
    type CoreError,
    type RecoveryPreview,
  } from "@/lib/api";
  import { ErrorNotice, FormDialog, Notice, ProgressBar, showErrorToast } from "@/lib/components";
  import { t } from "@/lib/i18n";
  import PathField from "./PathField.svelte";

  let { backup, onclose }: { backup?: Backup; onclose: () => void } = $props();
  let file = $state(untrack(() => backup?.path ?? ""));
  let recoveryCode = $state<string>();
  let previewed = $state.raw<{ request: CommandArgs<"restore_backup">; preview: RecoveryPreview }>();
  let previewError = $state.raw<CoreError>();
  let activity = $state<"reading" | "restoring">();

  async function loadPreview(): Promise<void> {
    const request = { file, recovery_code: recoveryCode ?? null };
    activity = "reading";
    previewError = undefined;
    try {
      previewed = { request, preview: await runCommand("preview_restore", request) };
    } catch (thrown) {
      const error = toCommandError(thrown);
      if (error.code === "RECOVERY_CODE_REQUIRED") recoveryCode = "";
      else previewError = error;
    }
    activity = undefined;
  }

  async function handleSubmit(): Promise<boolean> {
    if (!previewed) {
      await loadPreview();
      return false;
    }
    activity = "restoring";
    // The progress screen unmounts this dialog, so an error is shown as a toast.
    await runCommand("restore_backup", previewed.request).catch(showErrorToast);
    activity = undefined;
    return true;
  }

  function closeUnlessRestoring(): void {
    if (activity !== "restoring") onclose();
  }

  onMount(() => {
    if (backup) void loadPreview();
  });
</script>

<FormDialog
  title={t("backups-restore-title")}
  submitLabel={t(previewed ? "backups-restore" : "common-continue")}
  disabled={activity !== undefined}
  onsubmit={handleSubmit}
  onclose={closeUnlessRestoring}
>
  {#if previewed}
    <RecoverySummary summary={previewed.preview} />
    {#if previewed.preview.becomes_main_computer}<Notice>{t("recovery-becomes-main")}</Notice>{/if}
    <Notice tone="success" icon={ShieldCheck} title={t("backups-restore-safe")}>
      {t("backups-restore-safe-text")}
    </Notice>
  {:else}
    {#if !backup}<PathField hint={t("backups-file-hint")} bind:value={file} />{/if}
    {#if recoveryCode !== undefined}
      <Notice>{t("error-RECOVERY_CODE_REQUIRED")}</Notice>
      <RecoveryCodeField bind:value={recoveryCode} />
    {/if}
    <ErrorNotice error={previewError} />
  {/if}
  {#if activity}<ProgressBar label={t(`backups-${activity}`)} />{/if}
</FormDialog>
