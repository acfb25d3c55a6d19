<!-- @component The backup destination's directory, and whether another program syncs it off this computer. -->
<script lang="ts">
  import { Switch } from "@/lib/components";
  import { t } from "@/lib/i18n";
  import type { BackupDestination } from "./destination";
  import PathField from "./PathField.svelte";

  let { destination = $bindable() }: { destination: BackupDestination } = $props();
</script>

<PathField isDirectory hint={t("backups-place-hint")} bind:value={destination.directory} />
<Switch label={t("backups-synced")} hint={t("backups-synced-hint")} bind:checked={destination.is_synced} />
