<!-- @component The staff list, the idle lock timeout and the recovery code. -->
<script lang="ts">
  import Pencil from "@lucide/svelte/icons/pencil";
  import ShieldAlert from "@lucide/svelte/icons/shield-alert";
  import UserPlus from "@lucide/svelte/icons/user-plus";
  import RecoveryCodeCard from "@/features/recovery/RecoveryCodeCard.svelte";
  import { getSession } from "@/features/session/session.svelte";
  import { runCommand, type StaffView } from "@/lib/api";
  import {
    Badge,
    Button,
    Card,
    EmptyState,
    Select,
    showErrorToast,
    showToast,
    TwoColumnLayout,
  } from "@/lib/components";
  import { t } from "@/lib/i18n";
  import StaffDialog from "./StaffDialog.svelte";

  const LOCK_MINUTES = [0, 1, 2, 5, 10, 15, 30, 60];

  let editor = $state.raw<{ member?: StaffView }>();
  const staff = $derived(getSession().staff);
  const savedMinutes = $derived(getSession().settings.lock_minutes);
  const minuteOptions = $derived(LOCK_MINUTES.includes(savedMinutes) ? LOCK_MINUTES : [...LOCK_MINUTES, savedMinutes]);

  function saveLockTimeout(lock_minutes: number): void {
    runCommand("save_settings", { form: { lock_minutes } }).then(() => showToast(t("common-saved")), showErrorToast);
  }
</script>

{#if staff.length === 0}
  <Card>
    <EmptyState
      icon={ShieldAlert}
      tone="warning"
      title={t("settings-no-staff")}
      description={t("settings-no-staff-text")}
    >
      <Button variant="primary" onclick={() => (editor = {})}>{t("settings-set-owner")}</Button>
    </EmptyState>
  </Card>
{:else}
  <TwoColumnLayout>
    {#snippet left()}
      <Card title={t("settings-people")} description={t("settings-people-text")}>
        {#snippet actions()}
          <Button variant="primary" icon={UserPlus} onclick={() => (editor = {})}>{t("settings-add-staff")}</Button>
        {/snippet}
        <ul>
          {#each staff as member (member.id)}
            <li>
              <button type="button" class={["row", { muted: member.archived }]} onclick={() => (editor = { member })}>
                <strong class="grow truncate">{member.name}</strong>
                {#if member.archived}
                  <Badge>{t("customers-archived")}</Badge>
                {:else}
                  <Badge tone={member.role === "cashier" ? "neutral" : "info"}>{t(`role-${member.role}`)}</Badge>
                {/if}
                <Pencil size={16} class="muted" />
              </button>
            </li>
          {/each}
        </ul>
      </Card>
    {/snippet}
    {#snippet right()}
      <Card title={t("settings-lock")}>
        <Select
          label={t("settings-lock-after")}
          options={minuteOptions.map((count) => ({
            value: count,
            label: count === 0 ? t("settings-never") : t("settings-minutes", { count }),
          }))}
          value={savedMinutes}
          onchange={saveLockTimeout}
        />
      </Card>
      <RecoveryCodeCard />
    {/snippet}
  </TwoColumnLayout>
{/if}

{#if editor}<StaffDialog member={editor.member} onclose={() => (editor = undefined)} />{/if}

<style>
  button {
    gap: var(--space-3);
    width: 100%;
    min-height: 56px;
    padding: 0 var(--space-2);
    border-top: 1px solid var(--border);
    text-align: start;
  }

  button:hover {
    background: var(--hover);
  }
</style>
