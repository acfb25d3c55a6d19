<!-- @component The lock screen. The open cart is preserved. -->
<script lang="ts">
  import { getSession, listStaffWithRole } from "@/features/session/session.svelte";
  import { createLiveQuery, createPreference, runCommand, type StaffId } from "@/lib/api";
  import { Button, Notice, StandaloneLayout } from "@/lib/components";
  import { t } from "@/lib/i18n";
  import PinForm from "./PinForm.svelte";

  const lastStaff = createPreference<StaffId | null>("last-staff", null);
  const staff = $derived(listStaffWithRole("cashier"));
  const hasOwner = $derived(listStaffWithRole("owner").length > 0);
  const isAwaitingStaff = $derived(getSession().may_lack_staff && staff.length === 0);
  const syncQuery = createLiveQuery(() => (isAwaitingStaff ? runCommand("get_sync_state") : undefined), ["queue"]);
  let dialog = $state<"pin" | "sign-in">();
  const onclose = (): void => (dialog = undefined);

  async function unlockTill(staff: StaffId, pin: string): Promise<void> {
    await runCommand("unlock_till", { staff, pin });
    lastStaff.value = staff;
  }
</script>

<StandaloneLayout title={getSession().shop_name}>
  {#if isAwaitingStaff}
    <Notice>{t("lock-awaiting-staff")}</Notice>
    {#await import("@/features/sync/InitialSyncProgress.svelte") then { default: InitialSyncProgress }}
      <InitialSyncProgress syncState={syncQuery.value} label={t("lock-fetching-staff")} />
    {/await}
  {:else if !hasOwner && !getSession().may_lack_staff}
    <Notice tone="warning">{t("lock-no-owner")}</Notice>
    <div class="row wrap">
      {#if getSession().has_recovery_code}
        <Button onclick={() => (dialog = "pin")}>{t("lock-restore-owner")}</Button>
      {/if}
      {#if getSession().server === "hosted"}
        <Button onclick={() => (dialog = "sign-in")}>{t("connection-sign-in")}</Button>
      {/if}
    </div>
  {/if}
  {#if staff.length > 0}<PinForm
      {staff}
      defaultStaffId={lastStaff.value}
      submitLabel={t("lock-unlock")}
      onsubmit={unlockTill}
    />{/if}
  {#if hasOwner && getSession().has_recovery_code}
    <div class="forgot-pin muted">
      <Button variant="quiet" onclick={() => (dialog = "pin")}>{t("lock-forgotten")}</Button>
    </div>
  {/if}
</StandaloneLayout>

{#if dialog === "pin"}
  {#await import("./ResetOwnerPinDialog.svelte") then { default: ResetOwnerPinDialog }}
    <ResetOwnerPinDialog {onclose} />
  {/await}
{:else if dialog === "sign-in"}
  {#await import("@/features/sync/connection/ConnectionDialog.svelte") then { default: ConnectionDialog }}
    <ConnectionDialog action="sign-in" {onclose} />
  {/await}
{/if}

<style>
  .forgot-pin {
    margin: calc(-1 * var(--space-2)) 0 calc(-1 * var(--space-5));
    text-align: end;
  }
</style>
