<!--
@component The customer picker's search input and results. Focus stays in the input while arrow keys move the active
result.
-->
<script lang="ts">
  import SearchIcon from "@lucide/svelte/icons/search";
  import UserPlus from "@lucide/svelte/icons/user-plus";
  import Users from "@lucide/svelte/icons/users";
  import { onDestroy } from "svelte";
  import { createLiveQuery, runCommand, type CustomerView } from "@/lib/api";
  import {
    Button,
    Dialog,
    EmptyState,
    ErrorNotice,
    Form,
    ListboxOption,
    moveActiveIndex,
    TextField,
  } from "@/lib/components";
  import { t } from "@/lib/i18n";
  import CustomerRow from "./CustomerRow.svelte";

  /** The number of results that fit without scrolling. */
  const MAX_RESULTS = 6;

  interface Props {
    onselect: (customer: CustomerView) => void;
    onadd: (inputText: string) => void;
    onclose: () => void;
  }

  let { onselect, onadd, onclose }: Props = $props();
  const id = $props.id();
  let inputText = $state("");
  let isDestroyed = false;
  onDestroy(() => (isDestroyed = true));

  const trimmedText = $derived(inputText.trim());
  /** No result is active until there is input, so that a stray Enter assigns no debt. */
  let activeIndex = $derived(trimmedText ? 0 : -1);

  async function searchCustomers(searchText: string): Promise<{ searchText: string; customers: CustomerView[] }> {
    const { customers } = await runCommand("list_customers", {
      text: searchText,
      filter: "all",
      offset: 0,
      limit: MAX_RESULTS,
    });
    return { searchText, customers };
  }

  const searchQuery = createLiveQuery(() => searchCustomers(trimmedText), ["books", "catalogue"]);
  const customers = $derived(searchQuery.value?.customers ?? []);

  async function selectActiveCustomer(): Promise<void> {
    const searchText = trimmedText;
    const submittedIndex = activeIndex;
    if (submittedIndex < 0) return;
    // The rendered results may be for earlier input.
    const matches =
      searchQuery.value?.searchText === searchText ? customers : (await searchCustomers(searchText)).customers;
    if (isDestroyed) return;
    const customer = matches[submittedIndex] ?? matches[0];
    if (customer) onselect(customer);
    else onadd(searchText);
  }
</script>

<Dialog title={t("customers-choose")} {onclose}>
  <Form onsubmit={selectActiveCustomer}>
    <TextField
      label={t("customers-search")}
      placeholder={t("customers-search")}
      hideLabel
      icon={SearchIcon}
      role="combobox"
      aria-expanded={customers.length > 0}
      aria-controls={id}
      aria-activedescendant={customers[activeIndex] && `${id}-${activeIndex}`}
      onkeydown={(event) => (activeIndex = moveActiveIndex(event, activeIndex, customers.length))}
      bind:value={inputText}
    />
  </Form>
  <div class="results">
    <ErrorNotice error={searchQuery.error} />
    <div {id} role="listbox" aria-label={t("customers-title")} hidden={customers.length === 0}>
      {#each customers as customer, index (customer.id)}
        <ListboxOption id="{id}-{index}" active={index === activeIndex} onselect={() => onselect(customer)}>
          <CustomerRow {customer} />
        </ListboxOption>
      {/each}
    </div>
    {#if searchQuery.value?.customers.length === 0}
      <EmptyState
        icon={Users}
        title={t(trimmedText ? "customers-empty-search" : "customers-empty-all")}
        description={t("customers-add-below")}
      />
    {/if}
  </div>
  {#snippet footer()}
    <Button icon={UserPlus} wide onclick={() => onadd(trimmedText)}>
      <span class="truncate">{trimmedText ? t("customers-add-named", { name: trimmedText }) : t("customers-new")}</span>
    </Button>
  {/snippet}
</Dialog>

<style>
  /* A fixed height, so that the input does not move as the results change. */
  .results {
    --option-height: 58px;
    display: flex;
    flex: none;
    flex-direction: column;
    height: calc(6 * var(--option-height));
  }
</style>
