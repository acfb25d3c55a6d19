<!-- @component Creates or edits a staff member. A shop's first member is its owner. -->
<script lang="ts">
  import { untrack } from "svelte";
  import NewPinFields from "@/features/auth/NewPinFields.svelte";
  import { getSession } from "@/features/session/session.svelte";
  import { runCommand, type Role, type StaffForm, type StaffView } from "@/lib/api";
  import { FormDialog, RadioGroup, showToast, Switch, TextField } from "@/lib/components";
  import { t } from "@/lib/i18n";

  const ROLES: Role[] = ["cashier", "manager", "owner"];

  let { member, onclose }: { member: StaffView | undefined; onclose: () => void } = $props();

  const uuid = crypto.randomUUID();
  const isFirstMember = getSession().staff.length === 0;
  const form = $state<StaffForm>(
    untrack(() => ({
      name: member?.name ?? "",
      role: member?.role ?? (isFirstMember ? "owner" : "cashier"),
      pin: "",
      archived: member?.archived ?? false,
    })),
  );

  async function saveStaff(): Promise<void> {
    await runCommand("save_staff", { uuid, id: member?.id, form });
    showToast(t("common-saved"));
  }
</script>

<FormDialog
  title={member?.name ?? t(isFirstMember ? "settings-set-owner" : "settings-add-staff")}
  onsubmit={saveStaff}
  {onclose}
>
  <TextField label={t("common-name")} bind:value={form.name} />
  <NewPinFields
    label={t(member ? "lock-new-pin" : "lock-pin")}
    blankHint={member && t("settings-new-pin-hint")}
    bind:value={form.pin}
  />
  {#if !isFirstMember}
    <RadioGroup
      label={t("settings-role")}
      options={ROLES.map((value) => ({ value, label: t(`role-${value}`), hint: t(`settings-about-${value}`) }))}
      bind:value={form.role}
    />
  {/if}
  {#if member}
    <Switch label={t("customers-archived")} hint={t("settings-archived-hint")} bind:checked={form.archived} />
  {/if}
</FormDialog>
