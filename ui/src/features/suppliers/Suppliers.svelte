<!-- @component Suppliers, their balances and their statements. -->
<script lang="ts">
  import Ellipsis from "@lucide/svelte/icons/ellipsis";
  import HandCoins from "@lucide/svelte/icons/hand-coins";
  import Plus from "@lucide/svelte/icons/plus";
  import Truck from "@lucide/svelte/icons/truck";
  import { untrack } from "svelte";
  import AccountEntryTiles from "@/features/accounts/AccountEntryTiles.svelte";
  import AccountStatement from "@/features/accounts/AccountStatement.svelte";
  import DueBadge from "@/features/accounts/DueBadge.svelte";
  import PaymentDialog from "@/features/accounts/PaymentDialog.svelte";
  import { createLiveQuery, runCommand, type PaymentPurpose, type SupplierId } from "@/lib/api";
  import { Button, Dialog, EmptyState, List, ListRow, MasterDetail, Stat, TextField } from "@/lib/components";
  import { formatMoney, joinDetails, t } from "@/lib/i18n";
  import SupplierDialog from "./SupplierDialog.svelte";

  let { initialId, onreceive }: { initialId?: SupplierId; onreceive: (supplier: SupplierId) => void } = $props();
  let searchText = $state("");
  let clickedId = $state(untrack(() => initialId));
  let dialog = $state<PaymentPurpose | "new" | "edit" | "more">();

  const rows = createLiveQuery(async () => {
    const normalizedText = searchText.trim().toLowerCase();
    return (await runCommand("list_suppliers")).filter(({ name, phone }) =>
      `${name} ${phone}`.toLowerCase().includes(normalizedText),
    );
  }, ["books", "catalogue"]);
  const selectedSupplier = $derived(rows.value?.find(({ id }) => id === clickedId) ?? rows.value?.[0]);

  const closeDialog = (): void => (dialog = undefined);

  /** An action pins the selection, so that it survives a change in the list's order. */
  function openDialog(next: typeof dialog): void {
    clickedId = selectedSupplier?.id;
    dialog = next;
  }
</script>

{#snippet supplierActions()}
  {#if selectedSupplier}
    <Button variant="primary" icon={HandCoins} onclick={() => openDialog("repayment")}>
      {t("suppliers-action-repayment")}
    </Button>
    <Button icon={Truck} onclick={() => onreceive(selectedSupplier.id)}>{t("stock-tab-receive")}</Button>
    <Button onclick={() => openDialog("edit")}>{t("common-edit")}</Button>
    <Button icon={Ellipsis} label={t("customers-more")} onclick={() => openDialog("more")} />
  {/if}
{/snippet}

<MasterDetail label={t("customers-account")} actions={selectedSupplier && supplierActions}>
  {#snippet toolbar()}
    <div class="row">
      <div class="grow">
        <TextField
          label={t("suppliers-search")}
          placeholder={t("suppliers-search")}
          hideLabel
          bind:value={searchText}
        />
      </div>
      <Button icon={Plus} label={t("suppliers-new")} onclick={() => openDialog("new")} />
    </div>
  {/snippet}
  {#snippet master()}
    <List
      label={t("stock-tab-suppliers")}
      {rows}
      getKey={({ id }) => id}
      selectedKey={selectedSupplier?.id}
      onselect={({ id }) => (clickedId = id)}
    >
      {#snippet row({ name, phone, due, archived })}
        <ListRow title={name} note={archived ? t("catalog-field-archived") : phone}>
          <DueBadge {due} accountType="suppliers" />
        </ListRow>
      {/snippet}
      {#snippet empty()}
        <EmptyState icon={Truck} title={t(searchText.trim() ? "customers-empty-search" : "suppliers-none")}>
          <Button onclick={() => openDialog("new")}>{t("suppliers-add")}</Button>
        </EmptyState>
      {/snippet}
    </List>
  {/snippet}
  {#snippet detail()}
    {#if selectedSupplier}
      <div class="header row space-between">
        <div class="grow">
          <h2>{selectedSupplier.name}</h2>
          <p class="muted">{joinDetails([selectedSupplier.phone, selectedSupplier.address])}</p>
        </div>
        <div class="balance">
          <Stat
            label={t(selectedSupplier.due < 0 ? "suppliers-advance" : "suppliers-due")}
            value={formatMoney(Math.abs(selectedSupplier.due))}
            tone={selectedSupplier.due > 0 ? "warning" : undefined}
          />
        </div>
      </div>
      {#key selectedSupplier.id}<AccountStatement party={{ supplier: selectedSupplier.id }} />{/key}
    {:else if rows.value}
      <EmptyState icon={HandCoins} title={t("suppliers-pitch")} description={t("suppliers-pitch-text")} />
    {/if}
  {/snippet}
</MasterDetail>

{#if dialog === "new"}
  <SupplierDialog
    onsaved={(id) => {
      searchText = "";
      clickedId = id;
    }}
    onclose={closeDialog}
  />
{:else if selectedSupplier && dialog === "edit"}
  <SupplierDialog supplier={selectedSupplier} onclose={closeDialog} />
{:else if selectedSupplier && dialog === "more"}
  <Dialog title={selectedSupplier.name} onclose={closeDialog}>
    <AccountEntryTiles
      accountType="suppliers"
      purposes={["opening_balance", "pay_back", "write_off"]}
      due={selectedSupplier.due}
      onselect={openDialog}
    />
  </Dialog>
{:else if selectedSupplier && dialog && dialog !== "edit" && dialog !== "more"}
  <PaymentDialog supplier={selectedSupplier} purpose={dialog} onclose={closeDialog} />
{/if}

<style>
  h2 {
    font-size: var(--text-xl);
  }

  .header {
    align-items: start;
  }

  .balance {
    padding: var(--space-3) var(--space-4);
    border-radius: var(--radius);
    background: var(--background);
  }
</style>
