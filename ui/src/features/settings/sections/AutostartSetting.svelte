<!-- @component The autostart toggle. Renders nothing outside the desktop window. -->
<script lang="ts">
  import { createLiveQuery, getDesktopApi } from "@/lib/api";
  import { Card, ErrorNotice, showErrorToast, Switch } from "@/lib/components";
  import { t } from "@/lib/i18n";

  const desktopApi = getDesktopApi();
  const autostartQuery = createLiveQuery(() => desktopApi?.isAutostartEnabled());
</script>

{#if desktopApi}
  <Card>
    <Switch
      label={t("startup-label")}
      hint={t("startup-hint")}
      checked={autostartQuery.value ?? false}
      onchange={(enabled) => desktopApi.setAutostartEnabled(enabled).then(autostartQuery.refresh, showErrorToast)}
    />
    <ErrorNotice error={autostartQuery.error} onretry={autostartQuery.refresh} />
  </Card>
{/if}
