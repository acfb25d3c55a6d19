<!-- @component Sets or clears the backup destination. -->
<script lang="ts">
  import { untrack } from "svelte";
  import { runCommand, type BackupStatus } from "@/lib/api";
  import { Button, FormDialog } from "@/lib/components";
  import { t } from "@/lib/i18n";
  import { saveBackupDestination } from "./destination";
  import DestinationFields from "./DestinationFields.svelte";

  let { status, onclose }: { status: BackupStatus; onclose: () => void } = $props();
  let destination = $state(untrack(() => ({ directory: status.second_place ?? "", is_synced: status.is_synced })));

  const clearDestination = (): Promise<void> =>
    runCommand("set_second_place", { directory: null, is_synced: false }).then(onclose);
</script>

<FormDialog
  title={t("backups-place")}
  submitLabel={t("backups-use-place")}
  onsubmit={() => saveBackupDestination(destination)}
  {onclose}
>
  <DestinationFields bind:destination />
  {#snippet secondaryActions()}
    {#if status.second_place}<Button variant="quiet" onclick={clearDestination}>
        {t("backups-stop-copying")}
      </Button>{/if}
  {/snippet}
</FormDialog>
