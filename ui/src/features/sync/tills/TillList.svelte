<!-- @component The shop's tills, and this till's server and connection actions. -->
<script lang="ts">
  import Plus from "@lucide/svelte/icons/plus";
  import { getSession, hasRole } from "@/features/session/session.svelte";
  import { runCommand, type TillStatus } from "@/lib/api";
  import { Badge, Button, Card, FormDialog, Switch } from "@/lib/components";
  import { formatDateTime, t } from "@/lib/i18n";
  import type { ConnectionAction } from "../connection/actions";
  import { listRecoveryActions } from "../connection/causes";
  import { getQueueSummary, getSyncState } from "../status.svelte";
  import InviteDialog from "./InviteDialog.svelte";
  import QueueCountBadges from "./QueueCountBadges.svelte";

  let { onconnect }: { onconnect: (action: ConnectionAction) => void } = $props();
  let isInviteOpen = $state(false);
  let tillToRevoke = $state.raw<TillStatus>();

  const session = $derived(getSession());
  const canManageTills = $derived(hasRole("owner") && session.authorised && !session.demo);

  const connectionActions = $derived.by((): ConnectionAction[] => {
    if (session.demo) return [];
    const candidates: [ConnectionAction, boolean][] = [
      ...listRecoveryActions(session.signed_in ? "OWNER_REQUIRED" : "SIGNED_OUT", session).map(
        (action): [ConnectionAction, boolean] => [action, !session.signed_in || !session.authorised],
      ),
      ["change-server", session.server === "hosted" && session.signed_in],
      // After the shop has moved to a hosted server.
      ["sign-in", session.server === "paired"],
      ["follow", session.server === "paired"],
      // After another till has taken over, this one joins it, whatever its server was.
      ["pair", true],
      ["take-over", session.server !== "built_in" && session.has_recovery_code],
      ["move", hasRole("owner")],
      ["sign-out", session.server !== "built_in" && session.signed_in],
    ];
    return [...new Set(candidates.filter(([, isAvailable]) => isAvailable).map(([action]) => action))];
  });

  async function setSharing(enabled: boolean): Promise<void> {
    await runCommand("set_sharing", { on: enabled });
    isInviteOpen = enabled;
  }
</script>

<div class="cards stack">
  <Card title={t("tills-title")} description={t(session.demo ? "tills-text-demo" : `tills-text-${session.server}`)}>
    {#snippet actions()}
      {#if canManageTills && session.server !== "hosted"}
        <Button variant="primary" icon={Plus} onclick={() => (isInviteOpen = true)}>{t("tills-add")}</Button>
      {/if}
    {/snippet}
    <table class="table">
      <thead>
        <tr>
          <th>{t("common-name")}</th>
          <th>{t("tills-last-contact")}</th>
          <th>{t("tills-holds")}</th>
          <td></td>
        </tr>
      </thead>
      <tbody>
        {#each getSyncState()?.tills ?? [] as till (till.id)}
          {const isThisTill = $derived(till.id === session.till)}
          <tr>
            <th scope="row">
              <strong>{t("tills-till", { code: till.code })}</strong>
              <span class="small muted">{till.name}</span>
            </th>
            <td>{till.last_contact ? formatDateTime(till.last_contact) : t("tills-never")}</td>
            <td>
              {#if isThisTill || till.last_contact}<QueueCountBadges
                  counts={(isThisTill && getQueueSummary()?.counts) || till.queue}
                />{/if}
            </td>
            <td class="numeric">
              {#if till.revoked}
                <Badge tone="warning">{t("tills-revoked")}</Badge>
              {:else if isThisTill}
                <Badge tone="success">{t("tills-this")}</Badge>
              {:else if canManageTills}
                <Button variant="danger" onclick={() => (tillToRevoke = till)}>{t("tills-revoke")}</Button>
              {/if}
            </td>
          </tr>
        {/each}
      </tbody>
    </table>
  </Card>

  {#if !session.demo}
    <Card title={t("tills-server")} description={t(`tills-server-${session.server}`, { address: session.address })}>
      {#if session.server === "built_in"}
        <Switch
          label={t("tills-sharing")}
          hint={session.sharing?.length
            ? t("tills-addresses", { addresses: session.sharing.join(", ") })
            : t("tills-sharing-hint")}
          checked={session.sharing !== null}
          disabled={!hasRole("owner")}
          onchange={setSharing}
        />
      {/if}
      <ul>
        {#each connectionActions as action (action)}
          <li class="row">
            <span class="grow small muted">{t(`connection-${action}-when`)}</span>
            <Button onclick={() => onconnect(action)}>{t(`connection-${action}`)}</Button>
          </li>
        {/each}
      </ul>
    </Card>
  {/if}
</div>

{#if isInviteOpen}<InviteDialog onclose={() => (isInviteOpen = false)} />{/if}
{#if tillToRevoke}
  {const { id, code } = $derived(tillToRevoke)}
  <FormDialog
    title={t("tills-revoke-title", { code })}
    submitLabel={t("tills-revoke")}
    danger
    onsubmit={() => runCommand("revoke_till", { id })}
    onclose={() => (tillToRevoke = undefined)}
  >
    <p>{t("tills-revoke-text")}</p>
  </FormDialog>
{/if}

<style>
  .cards {
    overflow-y: auto;
  }

  li {
    padding-block: var(--space-2);
    border-top: 1px solid var(--border);
  }

  li:last-child {
    padding-bottom: 0;
  }

  thead td {
    width: 1%;
  }
</style>
