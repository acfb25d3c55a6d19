<!-- @component Each other till's last contact and queue counts. -->
<script lang="ts">
  import { getSession } from "@/features/session/session.svelte";
  import { formatDateTime, t } from "@/lib/i18n";
  import { getSyncState } from "../status.svelte";
  import QueueCountBadges from "./QueueCountBadges.svelte";

  const otherTills = $derived(
    getSyncState()?.tills.filter(({ id, revoked }) => id !== getSession().till && !revoked) ?? [],
  );
</script>

{#if otherTills.length > 0}
  <ul class="row wrap small" aria-label={t("tills-others")}>
    {#each otherTills as till (till.id)}
      <li class="panel row wrap">
        <strong>{t("tills-till", { code: till.code })}</strong>
        <span class="muted">{till.last_contact ? formatDateTime(till.last_contact) : t("tills-never")}</span>
        {#if till.last_contact}<QueueCountBadges counts={till.queue} />{/if}
      </li>
    {/each}
  </ul>
{/if}

<style>
  li {
    padding: 6px var(--space-3);
  }
</style>
