<!-- @component Shown after joining a shop, until its settings and catalog have synced. -->
<script lang="ts">
  import { getSession } from "@/features/session/session.svelte";
  import InitialSyncProgress from "@/features/sync/InitialSyncProgress.svelte";
  import { createLiveQuery, runCommand } from "@/lib/api";
  import { Button, StandaloneLayout } from "@/lib/components";
  import { t } from "@/lib/i18n";

  let { onready }: { onready: () => void } = $props();
  const syncQuery = createLiveQuery(() => runCommand("get_sync_state"), ["queue"]);

  $effect(() => {
    if (getSession().ready && syncQuery.value?.catalogue_complete) onready();
  });
</script>

<StandaloneLayout title={t("joining-title", { shop: getSession().shop_name })}>
  <InitialSyncProgress
    syncState={syncQuery.value}
    label={t(getSession().ready ? "banner-catalogue" : "joining-progress")}
  />
  {#if getSession().ready}<div class="row"><Button onclick={onready}>{t("joining-skip")}</Button></div>{/if}
</StandaloneLayout>
