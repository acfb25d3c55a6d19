<!-- @component A customer's contact details, balance and statement. -->
<script lang="ts">
  import AccountStatement from "@/features/accounts/AccountStatement.svelte";
  import type { CustomerView } from "@/lib/api";
  import { Badge, Notice, Stat } from "@/lib/components";
  import { formatMoney, joinDetails, t } from "@/lib/i18n";

  let { customer }: { customer: CustomerView } = $props();
  const contact = $derived(joinDetails([customer.nickname, customer.phone, customer.address]));
</script>

<div>
  <div class="row">
    <h2>{customer.name}</h2>
    {#if customer.archived}<Badge>{t("customers-archived")}</Badge>{/if}
  </div>
  {#if contact}<p class="muted">{contact}</p>{/if}
</div>

<div class="balance columns">
  <Stat
    label={t(customer.due < 0 ? "customers-advance" : "customers-due")}
    value={formatMoney(Math.abs(customer.due))}
    tone={customer.due > 0 ? "warning" : customer.due < 0 ? "success" : undefined}
  />
  <Stat
    label={t("customers-limit")}
    value={customer.credit_limit === null ? t("customers-no-limit") : formatMoney(customer.credit_limit)}
  />
</div>
{#if customer.credit_limit !== null && customer.due > customer.credit_limit}
  <Notice tone="warning">{t("customers-over-limit")}</Notice>
{/if}

<AccountStatement party={{ customer: customer.id }} />

<style>
  h2 {
    min-width: 0;
    font-size: var(--text-xl);
  }

  .balance {
    padding: var(--space-3) var(--space-4);
    border-radius: var(--radius);
    background: var(--background);
  }
</style>
