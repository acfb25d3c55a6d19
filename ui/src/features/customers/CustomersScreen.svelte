<!-- @component Customers and their accounts. Route parameter: `id`, the customer to select. -->
<script lang="ts">
  import DownloadIcon from "@lucide/svelte/icons/download";
  import Upload from "@lucide/svelte/icons/upload";
  import UserPlus from "@lucide/svelte/icons/user-plus";
  import Users from "@lucide/svelte/icons/users";
  import { hasRole } from "@/features/session/session.svelte";
  import { createLiveQuery, createPagedQuery, runCommand, type CustomerFilter, type CustomerView } from "@/lib/api";
  import {
    Button,
    EmptyState,
    ErrorNotice,
    ExportDialog,
    List,
    MasterDetail,
    Page,
    SearchBox,
    SPREADSHEET_FORMATS,
    Tabs,
  } from "@/lib/components";
  import { formatMoney, t } from "@/lib/i18n";
  import { getRoute, navigate } from "@/lib/router.svelte";
  import CustomerActions from "./CustomerActions.svelte";
  import CustomerDetail from "./CustomerDetail.svelte";
  import CustomerDialog from "./CustomerDialog.svelte";
  import CustomerRow from "./CustomerRow.svelte";

  const TOPICS = ["books", "catalogue"] as const;

  let searchText = $state("");
  let filter = $state<CustomerFilter>("all");
  let clickedId = $state(getRoute().parameters.id);
  let dialog = $state<"new" | "export">();

  const rows = createPagedQuery<CustomerView, { text: string; filter: CustomerFilter }>(
    () => ({ text: searchText, filter }),
    async (criteria, { offset, limit }) =>
      (await runCommand("list_customers", { ...criteria, offset, limit })).customers,
    TOPICS,
  );
  const receivablesQuery = createLiveQuery(() => runCommand("get_receivables_total"), TOPICS);
  const selectedId = $derived(clickedId ?? rows.value?.[0]?.id);
  const customerQuery = createLiveQuery(
    () => (selectedId ? runCommand("get_customer", { id: selectedId }) : undefined),
    TOPICS,
  );
  const emptyStateKey = $derived(searchText.trim() ? "search" : filter);

  function applySearch(inputText: string, nextFilter: CustomerFilter): void {
    searchText = inputText;
    filter = nextFilter;
    clickedId = undefined;
  }
</script>

{#snippet accountActions()}
  {#if customerQuery.value}
    <!-- An action pins the selection, so that it survives a change in the list's order. -->
    <CustomerActions customer={customerQuery.value} onaction={(id) => (clickedId = id)} />
  {/if}
{/snippet}

<Page
  title={t("customers-title")}
  subtitle={receivablesQuery.value?.customers
    ? t("customers-owed", {
        count: receivablesQuery.value.customers,
        amount: formatMoney(receivablesQuery.value.amount),
      })
    : t("customers-empty-owing")}
>
  {#snippet actions()}
    {#if hasRole("manager")}
      <Button icon={Upload} onclick={() => navigate("products", { import: "customers" })}>
        {t("customers-import")}
      </Button>
      <Button icon={DownloadIcon} onclick={() => (dialog = "export")}>{t("common-export")}</Button>
    {/if}
    <Button variant="primary" icon={UserPlus} onclick={() => (dialog = "new")}>{t("customers-new")}</Button>
  {/snippet}
  <Tabs
    label={t("customers-which")}
    tabs={[
      { id: "all", label: t("common-all") },
      { id: "owing", label: t("customers-owing"), count: receivablesQuery.value?.customers, tone: "warning" },
      { id: "archived", label: t("customers-archived") },
    ]}
    bind:value={() => filter, (nextFilter) => applySearch("", nextFilter)}
  >
    <MasterDetail label={t("customers-account")} actions={customerQuery.value && accountActions}>
      {#snippet toolbar()}
        <SearchBox
          label={t("customers-search")}
          bind:value={() => searchText, (inputText) => applySearch(inputText, filter === "archived" ? filter : "all")}
        />
      {/snippet}
      {#snippet master()}
        <List
          label={t("customers-title")}
          {rows}
          getKey={(row) => row.id}
          selectedKey={selectedId}
          onselect={({ id }) => (clickedId = id)}
        >
          {#snippet row(customer)}<CustomerRow {customer} />{/snippet}
          {#snippet empty()}
            <EmptyState icon={Users} title={t(`customers-empty-${emptyStateKey}`)}>
              {#if filter === "all"}<Button onclick={() => (dialog = "new")}>{t("customers-add")}</Button>{/if}
            </EmptyState>
          {/snippet}
        </List>
      {/snippet}
      {#snippet detail()}
        <ErrorNotice error={customerQuery.error} />
        {#if customerQuery.value}
          {#key customerQuery.value.id}<CustomerDetail customer={customerQuery.value} />{/key}
        {:else if rows.value && !selectedId}
          <EmptyState icon={UserPlus} title={t("customers-pitch")} description={t("customers-pitch-text")} />
        {/if}
      {/snippet}
    </MasterDetail>
  </Tabs>
</Page>

{#if dialog === "new"}
  <CustomerDialog
    searchText={rows.value?.length ? "" : searchText.trim()}
    onsaved={({ id }) => {
      searchText = "";
      filter = "all";
      clickedId = id;
    }}
    onclose={() => (dialog = undefined)}
  />
{:else if dialog === "export"}
  <ExportDialog
    title={t("customers-export")}
    formats={SPREADSHEET_FORMATS}
    createFile={(format) => runCommand("export_customers", { format })}
    onclose={() => (dialog = undefined)}
  />
{/if}
