<!-- @component The results of disk verification, and a button that runs it. -->
<script lang="ts">
  import { hasRole } from "@/features/session/session.svelte";
  import { getSyncState } from "@/features/sync/status.svelte";
  import { runCommand } from "@/lib/api";
  import { Button, Card, Notice, ProgressBar, showToast } from "@/lib/components";
  import { formatDateTime, t } from "@/lib/i18n";

  const disk = $derived(getSyncState()?.disk);
  let isVerifying = $state(false);

  async function verifyDisk(): Promise<void> {
    isVerifying = true;
    const { record_count, repaired_count, unreadable_count } = await runCommand("verify_data").finally(
      () => (isVerifying = false),
    );
    if (unreadable_count > 0) showToast(t("disk-unreadable", { count: unreadable_count }), { tone: "warning" });
    else if (repaired_count > 0) showToast(t("disk-repaired"), { tone: "warning" });
    else showToast(t("disk-intact", { count: record_count }));
  }
</script>

<Card
  title={t("disk-title")}
  description={disk?.verified_at ? t("disk-verified", { when: formatDateTime(disk.verified_at) }) : t("disk-text")}
>
  {#snippet actions()}<Button onclick={verifyDisk}>{t("disk-verify")}</Button>{/snippet}
  {#if isVerifying}<ProgressBar label={t("disk-verifying")} />{/if}
  {#if disk?.damage_count}
    <Notice tone="danger" title={t("disk-failing")}>{t("disk-failing-advice")}</Notice>
    {#if hasRole("owner")}<Button onclick={() => runCommand("acknowledge_damage")}>{t("disk-acknowledge")}</Button>{/if}
  {/if}
  {#if disk?.unreadable_count}
    <Notice tone="warning" title={t("disk-unreadable", { count: disk.unreadable_count })}>
      {t("recovery-unreadable-text")}
    </Notice>
  {/if}
</Card>
