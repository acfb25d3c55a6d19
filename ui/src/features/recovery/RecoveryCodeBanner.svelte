<!--
@component Prompts the owner to confirm the recovery code, on a main computer or when a backup destination is set.
-->
<script lang="ts">
  import KeyRound from "@lucide/svelte/icons/key-round";
  import { getSession } from "@/features/session/session.svelte";
  import { createLiveQuery, runCommand } from "@/lib/api";
  import { Button, Notice } from "@/lib/components";
  import { t } from "@/lib/i18n";
  import RecoveryCodeDialog from "./RecoveryCodeDialog.svelte";

  const backups = createLiveQuery(() => runCommand("get_backup_status"), ["backups"]);
  let isOpen = $state(false);
</script>

{#if getSession().server === "built_in" || backups.value?.second_place}
  <Notice tone="warning" icon={KeyRound}>
    {t(`recovery-code-${getSession().key_state}`)}
    {#snippet actions()}<Button onclick={() => (isOpen = true)}>{t("recovery-code-enter")}</Button>{/snippet}
  </Notice>
{/if}
{#if isOpen}<RecoveryCodeDialog onclose={() => (isOpen = false)} />{/if}
