<!-- @component Resets an owner's PIN with the recovery code. If the shop has no owner, it also selects one. -->
<script lang="ts">
  import { getSession, listStaffWithRole } from "@/features/session/session.svelte";
  import { runCommand } from "@/lib/api";
  import { FormDialog, Select, TextField } from "@/lib/components";
  import { t } from "@/lib/i18n";
  import NewPinFields from "./NewPinFields.svelte";

  let { onclose }: { onclose: () => void } = $props();
  const hasOwner = listStaffWithRole("owner").length > 0;
  const candidates = hasOwner
    ? listStaffWithRole("owner")
    : getSession().staff.toSorted((left, right) => Number(right.role === "owner") - Number(left.role === "owner"));
  const form = $state({ staff: candidates[0]?.id ?? null, recovery_code: "", pin: "" });
</script>

<FormDialog
  title={t(hasOwner ? "lock-reset-title" : "lock-restore-owner")}
  submitLabel={t("lock-reset")}
  {onclose}
  onsubmit={() => runCommand("reset_owner_pin", form)}
>
  {#if hasOwner}<p class="muted">{t("lock-reset-text")}</p>{/if}
  {#if candidates.length > 1}
    <Select
      label={t("role-owner")}
      options={candidates.map(({ id, name }) => ({ value: id, label: name }))}
      bind:value={form.staff}
    />
  {/if}
  <TextField label={t("recovery-code")} hint={t("recovery-code-hint")} required bind:value={form.recovery_code} />
  <NewPinFields label={t("lock-new-pin")} bind:value={form.pin} />
</FormDialog>
