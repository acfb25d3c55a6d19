<!-- @component The actions on a customer. The less common ones are under "More". -->
<script lang="ts">
  import Archive from "@lucide/svelte/icons/archive";
  import ArchiveRestore from "@lucide/svelte/icons/archive-restore";
  import Ellipsis from "@lucide/svelte/icons/ellipsis";
  import HandCoins from "@lucide/svelte/icons/hand-coins";
  import AccountEntryTiles from "@/features/accounts/AccountEntryTiles.svelte";
  import PaymentDialog from "@/features/accounts/PaymentDialog.svelte";
  import { runCommand, type CustomerView, type PaymentPurpose } from "@/lib/api";
  import { ActionTile, Button, Dialog, isDialogOpen, showToast } from "@/lib/components";
  import { t } from "@/lib/i18n";
  import { navigate } from "@/lib/router.svelte";
  import CustomerDialog from "./CustomerDialog.svelte";

  let { customer, onaction }: { customer: CustomerView; onaction: (id: string) => void } = $props();
  let dialog = $state<PaymentPurpose | "edit" | "more">();

  function openDialog(next: typeof dialog): void {
    onaction(customer.id);
    dialog = next;
  }

  const closeDialog = (): void => (dialog = undefined);

  async function toggleArchived(): Promise<void> {
    const form = { archived: !customer.archived };
    closeDialog();
    const { name } = await runCommand("save_customer", { uuid: crypto.randomUUID(), id: customer.id, form });
    showToast(t(form.archived ? "customers-was-archived" : "customers-was-restored", { name }));
  }

  function handleShortcut(event: KeyboardEvent): void {
    if (event.key !== "F6" || isDialogOpen()) return;
    event.preventDefault();
    openDialog("repayment");
  }
</script>

<svelte:window onkeydown={handleShortcut} />

<Button variant="primary" icon={HandCoins} shortcut="F6" onclick={() => openDialog("repayment")}>
  {t("customers-action-repayment")}
</Button>
<Button onclick={() => navigate("sales", { customer: customer.id })}>{t("customers-receipts")}</Button>
<Button onclick={() => openDialog("edit")}>{t("common-edit")}</Button>
<Button icon={Ellipsis} label={t("customers-more")} onclick={() => openDialog("more")} />

{#if dialog === "more"}
  <Dialog title={customer.name} onclose={closeDialog}>
    <AccountEntryTiles
      accountType="customers"
      purposes={["pay_back", "opening_balance", "write_off"]}
      due={customer.due}
      onselect={openDialog}
    />
    <ActionTile
      icon={customer.archived ? ArchiveRestore : Archive}
      title={t(customer.archived ? "customers-restore" : "customers-archive")}
      description={t(customer.archived ? "customers-about-restore" : "customers-about-archive")}
      onclick={toggleArchived}
    />
  </Dialog>
{:else if dialog === "edit"}
  <CustomerDialog {customer} onclose={closeDialog} />
{:else if dialog}
  <PaymentDialog {customer} purpose={dialog} onclose={closeDialog} />
{/if}
