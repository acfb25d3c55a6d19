<!-- @component Shown while a restore or a repair is running. -->
<script lang="ts">
  import type { RecoveryProgress } from "@/lib/api";
  import { ProgressBar, StandaloneLayout } from "@/lib/components";
  import { t } from "@/lib/i18n";

  let { progress }: { progress: RecoveryProgress } = $props();
</script>

<StandaloneLayout title={t("recovery-running-title")} description={t("recovery-running-text")}>
  <ProgressBar label={t("recovery-running")} value={progress.done_count} max={progress.total_count} />
</StandaloneLayout>
