<!-- @component Shown when the shop's database cannot be opened. It never replaces the data with an empty shop. -->
<script lang="ts">
  import RefreshCw from "@lucide/svelte/icons/refresh-cw";
  import RestoreOptions from "@/features/backups/RestoreOptions.svelte";
  import type { CoreError } from "@/lib/api";
  import { Button, ErrorNotice, StandaloneLayout } from "@/lib/components";
  import { hasMessage, t } from "@/lib/i18n";

  let { error, dataDirectory, onretry }: { error: CoreError; dataDirectory?: string; onretry: () => unknown } =
    $props();
</script>

<StandaloneLayout title={t("broken-title")} description={t("broken-text")}>
  <ErrorNotice {error} />
  {#if hasMessage(`broken-${error.code}`)}<p>{t(`broken-${error.code}`)}</p>{/if}
  {#if dataDirectory}
    <p class="small"><span class="muted">{t("broken-folder")}</span><br />{dataDirectory}</p>
  {/if}
  <div class="row">
    <Button variant="primary" icon={RefreshCw} onclick={onretry}>{t("common-try-again")}</Button>
  </div>
  {#if dataDirectory && error.code !== "DATABASE_TOO_NEW"}<RestoreOptions />{/if}
</StandaloneLayout>
