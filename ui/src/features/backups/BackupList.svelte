<!-- @component This computer's backups, newest first. -->
<script lang="ts">
  import type { Backup } from "@/lib/api";
  import { Badge, Button, ListRow } from "@/lib/components";
  import { formatDateTime, formatQuantity, formatTimeAgo, t } from "@/lib/i18n";
  import RestoreDialog from "./RestoreDialog.svelte";

  let { backups, canRestore }: { backups: Backup[]; canRestore: boolean } = $props();
  let selectedBackup = $state.raw<Backup>();

  /** Rounds up to 0.1 MB, so that a small backup does not show as 0. */
  const formatMegabytes = (bytes: number): string => formatQuantity(Math.ceil(bytes / 100_000) * 100);
</script>

<ul aria-label={t("backups-list")}>
  {#each backups as backup (backup.path)}
    <li class="row">
      <ListRow title={formatDateTime(backup.at)} note="{formatTimeAgo(backup.at)} · {formatMegabytes(backup.bytes)} MB">
        {#if backup.reason === "upgrade"}<Badge>{t("backups-before-upgrade")}</Badge>{/if}
      </ListRow>
      {#if canRestore}
        <Button
          aria-label="{t('backups-restore')}: {formatDateTime(backup.at)}"
          onclick={() => (selectedBackup = backup)}
        >
          {t("backups-restore")}
        </Button>
      {/if}
    </li>
  {/each}
</ul>
{#if selectedBackup}<RestoreDialog backup={selectedBackup} onclose={() => (selectedBackup = undefined)} />{/if}

<style>
  li {
    padding: var(--space-2) 0;
    border-top: 1px solid var(--border);
  }

  li:last-child {
    padding-bottom: 0;
  }
</style>
