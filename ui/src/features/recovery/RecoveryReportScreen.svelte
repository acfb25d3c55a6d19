<!-- @component The report of a restore or a repair. It persists across restarts until dismissed. -->
<script lang="ts">
  import { runCommand, type RecoveryReport } from "@/lib/api";
  import { autofocus, Button, StandaloneLayout } from "@/lib/components";
  import { t } from "@/lib/i18n";
  import RecoverySummary from "./RecoverySummary.svelte";

  let { report }: { report: RecoveryReport } = $props();
  const wasDamaged = $derived(report.is_till_rebuilt || report.is_server_rebuilt || report.unreadable_count > 0);
  const outcome = $derived(report.is_restore ? "restored" : wasDamaged ? "repaired" : "merged");
</script>

<StandaloneLayout title={t(`recovery-${outcome}-title`)} description={t(`recovery-${outcome}-text`)}>
  <RecoverySummary summary={report} />
  {#if report.kept_in}
    <p class="small path"><span class="muted">{t("recovery-kept-in")}</span><br />{report.kept_in}</p>
  {/if}
  <Button variant="primary" large onclick={() => runCommand("dismiss_recovery_report")} {@attach autofocus}>
    {t("common-continue")}
  </Button>
</StandaloneLayout>

<style>
  .path {
    overflow-wrap: anywhere;
  }
</style>
