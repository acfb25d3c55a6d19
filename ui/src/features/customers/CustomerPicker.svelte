<!-- @component Selects a customer by name, nickname or phone, or creates one. It closes on selection. -->
<script lang="ts">
  import type { CustomerView } from "@/lib/api";
  import { showErrorToast } from "@/lib/components";
  import CustomerDialog from "./CustomerDialog.svelte";
  import CustomerSearchDialog from "./CustomerSearchDialog.svelte";

  let { open = $bindable(), onselect }: { open: boolean; onselect: (customer: CustomerView) => unknown } = $props();

  /** The search text while the create dialog is open. It resets whenever `open` changes. */
  let newCustomerText = $derived.by((): string | null => {
    void open;
    return null;
  });

  function selectCustomer(customer: CustomerView): void {
    Promise.resolve(onselect(customer)).catch(showErrorToast);
    open = false;
  }
</script>

{#if open && newCustomerText !== null}
  <CustomerDialog searchText={newCustomerText} onsaved={selectCustomer} onclose={() => (newCustomerText = null)} />
{:else if open}
  <CustomerSearchDialog
    onselect={selectCustomer}
    onadd={(searchText) => (newCustomerText = searchText)}
    onclose={() => (open = false)}
  />
{/if}
