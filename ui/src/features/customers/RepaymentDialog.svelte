<!-- @component Records a repayment or an advance. Without `customer`, it opens the customer picker first. -->
<script lang="ts">
  import PaymentDialog from "@/features/accounts/PaymentDialog.svelte";
  import type { CustomerView } from "@/lib/api";
  import CustomerPicker from "./CustomerPicker.svelte";

  let { open = $bindable(), customer }: { open: boolean; customer: CustomerView | null } = $props();

  let selectedCustomer = $derived.by((): CustomerView | null => {
    void open;
    return null;
  });
  const payer = $derived(customer ?? selectedCustomer);
</script>

{#if open && payer}
  <PaymentDialog customer={payer} purpose="repayment" onclose={() => (open = false)} />
{:else if open}
  <CustomerPicker
    bind:open={() => true, () => (open = selectedCustomer !== null)}
    onselect={(selection) => (selectedCustomer = selection)}
  />
{/if}
