<!-- @component A button that restores from a backup file at any path. -->
<script lang="ts">
  import ArchiveRestore from "@lucide/svelte/icons/archive-restore";
  import { Button } from "@/lib/components";
  import { t } from "@/lib/i18n";
  import RestoreDialog from "./RestoreDialog.svelte";

  let { variant = "plain", disabled = false }: { variant?: "plain" | "quiet"; disabled?: boolean } = $props();
  let isDialogOpen = $state(false);
</script>

<Button {variant} icon={ArchiveRestore} {disabled} onclick={() => (isDialogOpen = true)}>
  {t("backups-restore-file")}
</Button>
{#if isDialogOpen}<RestoreDialog onclose={() => (isDialogOpen = false)} />{/if}
