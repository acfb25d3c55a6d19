<!-- @component Creates or edits a customer. -->
<script lang="ts">
  import { untrack } from "svelte";
  import { runCommand, type CustomerView } from "@/lib/api";
  import { FormDialog, getChangedFields, TextField } from "@/lib/components";
  import { formatAmountInput, t } from "@/lib/i18n";

  interface Props {
    customer?: CustomerView;
    /** A search with no results. It prefills the phone number if it looks like one, and otherwise the name. */
    searchText?: string;
    onsaved?: (customer: CustomerView) => void;
    onclose: () => void;
  }

  let { customer, searchText = "", onsaved, onclose }: Props = $props();

  const uuid = crypto.randomUUID();
  const initialValues = untrack(() => ({
    name: customer?.name ?? "",
    nickname: customer?.nickname ?? "",
    phone: customer?.phone ?? "",
    address: customer?.address ?? "",
    tax_id: customer?.tax_id ?? "",
    credit_limit: customer?.credit_limit == null ? "" : formatAmountInput(customer.credit_limit),
  }));
  const prefill = untrack(() => {
    if (!searchText) return {};
    const isPhoneNumber = /^[\p{Nd}\s+-]+$/u.test(searchText);
    return isPhoneNumber ? { phone: searchText } : { name: searchText };
  });
  const form = $state({ ...initialValues, ...prefill });

  async function saveCustomer(): Promise<void> {
    const saved = await runCommand("save_customer", {
      uuid,
      id: customer?.id,
      form: getChangedFields(initialValues, form),
    });
    onsaved?.(saved);
  }
</script>

<FormDialog title={t(customer ? "customers-edit" : "customers-new")} onsubmit={saveCustomer} {onclose}>
  <TextField label={t("common-name")} bind:value={form.name} />
  <div class="columns">
    <TextField label={t("customers-phone")} inputmode="tel" bind:value={form.phone} />
    <TextField label={t("customers-nickname")} bind:value={form.nickname} />
  </div>
  <TextField label={t("customers-address")} bind:value={form.address} />
  <div class="columns">
    <TextField
      label={t("customers-limit")}
      hint={t("customers-limit-hint")}
      kind="money"
      bind:value={form.credit_limit}
    />
    <TextField label={t("customers-tax-id")} hint={t("customers-tax-id-hint")} bind:value={form.tax_id} />
  </div>
</FormDialog>
