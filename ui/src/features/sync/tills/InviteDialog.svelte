<!-- @component Shows a pairing code for a new till. -->
<script lang="ts">
  import RefreshCw from "@lucide/svelte/icons/refresh-cw";
  import { getSession } from "@/features/session/session.svelte";
  import { createLiveQuery, runCommand } from "@/lib/api";
  import { Button, CodeDisplay, Dialog, ErrorNotice, Notice, Switch } from "@/lib/components";
  import { t } from "@/lib/i18n";
  import { createCountdown } from "../countdown.svelte";

  let { onclose }: { onclose: () => void } = $props();
  let grantsOwnerAccess = $state(false);

  const invitationQuery = createLiveQuery(async () => {
    const { code, seconds } = await runCommand("create_invitation", { owner: grantsOwnerAccess });
    return { code, expiresAt: Date.now() + seconds * 1000 };
  });
  const countdown = createCountdown(() => invitationQuery.value?.expiresAt ?? null);
  const addresses = $derived(getSession().sharing ?? [getSession().address].filter(Boolean));

  function closeDialog(): void {
    // Shows a newly paired till immediately, instead of after the next status report.
    runCommand("refresh_tills").catch(() => undefined);
    onclose();
  }
</script>

<Dialog title={t("tills-add")} onclose={closeDialog}>
  <p>{t("invite-text")}</p>
  <ErrorNotice error={invitationQuery.error} />
  {#if invitationQuery.value && countdown.seconds > 0}
    <CodeDisplay label={t("pairing-code")} code={invitationQuery.value.code} />
    <div class="small muted">
      <p>{t("invite-lasts", { minutes: Math.ceil(countdown.seconds / 60) })}</p>
      {#if addresses.length > 0}<p>{t("tills-addresses", { addresses: addresses.join(", ") })}</p>{/if}
    </div>
  {:else if invitationQuery.value}
    <Notice tone="warning">{t("invite-expired")}</Notice>
  {/if}
  <Switch label={t("invite-owner")} hint={t("invite-owner-hint")} bind:checked={grantsOwnerAccess} />
  {#snippet footer()}
    <Button icon={RefreshCw} onclick={invitationQuery.refresh}>{t("invite-again")}</Button>
    <Button variant="primary" onclick={closeDialog}>{t("common-done")}</Button>
  {/snippet}
</Dialog>
