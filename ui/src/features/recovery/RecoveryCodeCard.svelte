<!-- @component Creates or renews the shop's recovery code. -->
<script lang="ts">
  import { getSession } from "@/features/session/session.svelte";
  import { Button, Card, Notice } from "@/lib/components";
  import { t } from "@/lib/i18n";
  import RecoveryCodeDialog from "./RecoveryCodeDialog.svelte";

  let isOpen = $state(false);
</script>

<Card title={t("recovery-code")} description={t("recovery-code-purpose")}>
  {#if getSession().has_recovery_code}
    <Button onclick={() => (isOpen = true)}>{t("settings-renew-code")}</Button>
  {:else}
    <Notice tone="warning">{t("settings-no-code")}</Notice>
    <Button variant="primary" onclick={() => (isOpen = true)}>{t("settings-make-code")}</Button>
  {/if}
</Card>

{#if isOpen}<RecoveryCodeDialog isRenewal onclose={() => (isOpen = false)} />{/if}
