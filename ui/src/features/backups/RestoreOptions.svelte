<!-- @component Restore options for a database that cannot be opened: the local backups, or a backup file. -->
<script lang="ts">
  import { ErrorNotice } from "@/lib/components";
  import { t } from "@/lib/i18n";
  import BackupList from "./BackupList.svelte";
  import RestoreFromFileButton from "./RestoreFromFileButton.svelte";
  import { createBackupStatusQuery } from "./status";

  const statusQuery = createBackupStatusQuery();
</script>

<div class="row space-between">
  <h2>{t("backups-title")}</h2>
  <RestoreFromFileButton />
</div>
<ErrorNotice error={statusQuery.error} onretry={statusQuery.refresh} />
{#if statusQuery.value?.backups.length}
  <BackupList backups={statusQuery.value.backups} canRestore />
{:else if statusQuery.value}
  <p class="muted">{t("backups-rescue-none")}</p>
{/if}
