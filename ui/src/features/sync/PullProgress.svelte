<!-- @component The progress of pulling the shop's catalog or history. -->
<script lang="ts">
  import type { SyncState } from "@/lib/api";
  import { ProgressBar } from "@/lib/components";
  import { t } from "@/lib/i18n";

  let { syncState }: { syncState: SyncState } = $props();
</script>

<ProgressBar
  label={t(syncState.catalogue_complete ? "banner-history" : "banner-catalogue")}
  value={syncState.pulled}
  max={syncState.logged}
/>
