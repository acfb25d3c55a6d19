<!-- @component A reminder shown while there is no recent backup copy on another disk. -->
<script lang="ts">
  import HardDrive from "@lucide/svelte/icons/hard-drive";
  import { getSession } from "@/features/session/session.svelte";
  import { Reminder } from "@/lib/components";
  import { navigate } from "@/lib/router.svelte";
  import { createBackupStatusQuery, getBackupWarning } from "./status";

  const statusQuery = createBackupStatusQuery();
  const warning = $derived(statusQuery.value && !getSession().demo && getBackupWarning(statusQuery.value));
</script>

{#if warning}
  <Reminder icon={HardDrive} tone="info" text={warning} onclick={() => navigate("settings", { section: "backups" })} />
{/if}
