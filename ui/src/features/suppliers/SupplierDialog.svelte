<!-- @component Creates or edits a supplier. -->
<script lang="ts">
  import { untrack } from "svelte";
  import { runCommand, type SupplierId, type SupplierView } from "@/lib/api";
  import { FormDialog, getChangedFields, Switch, TextField } from "@/lib/components";
  import { t } from "@/lib/i18n";

  let {
    supplier,
    onsaved,
    onclose,
  }: { supplier?: SupplierView; onsaved?: (id: SupplierId) => void; onclose: () => void } = $props();

  const uuid = crypto.randomUUID();
  const { id, name = "", phone = "", address = "", archived = false } = untrack(() => ({ ...supplier }));
  const initialValues = { name, phone, address, archived };
  const form = $state({ ...initialValues });

  async function saveSupplier(): Promise<void> {
    const saved = await runCommand("save_supplier", { uuid, id, form: getChangedFields(initialValues, form) });
    onsaved?.(saved);
  }
</script>

<FormDialog title={t(id ? "suppliers-edit" : "suppliers-new")} onsubmit={saveSupplier} {onclose}>
  <TextField label={t("common-name")} bind:value={form.name} />
  <TextField label={t("catalog-field-phone")} inputmode="tel" bind:value={form.phone} />
  <TextField label={t("catalog-field-address")} bind:value={form.address} />
  {#if id}
    <Switch label={t("catalog-field-archived")} hint={t("suppliers-archive-hint")} bind:checked={form.archived} />
  {/if}
</FormDialog>
