<!-- @component The "Needs attention" tab: data issues by kind, each with the actions that resolve it. -->
<script lang="ts">
  import CircleCheck from "@lucide/svelte/icons/circle-check";
  import Copy from "@lucide/svelte/icons/copy";
  import HandCoins from "@lucide/svelte/icons/hand-coins";
  import PackageMinus from "@lucide/svelte/icons/package-minus";
  import ScanBarcode from "@lucide/svelte/icons/scan-barcode";
  import Undo2 from "@lucide/svelte/icons/undo-2";
  import Users from "@lucide/svelte/icons/users";
  import PaymentDialog from "@/features/accounts/PaymentDialog.svelte";
  import CustomerDialog from "@/features/customers/CustomerDialog.svelte";
  import { runCommand, type DataIssues, type CustomerView, type LiveQuery, type ProductView } from "@/lib/api";
  import { Button, EmptyState, ErrorNotice } from "@/lib/components";
  import { formatMoney, formatQuantity, getProductName, t } from "@/lib/i18n";
  import { navigate } from "@/lib/router.svelte";
  import CompleteProductDialog from "./CompleteProductDialog.svelte";
  import IssueGroup from "./IssueGroup.svelte";
  import { describeCustomer, describeProduct, formatStock } from "./labels";
  import MergeDialog, { type MergeCandidate } from "./MergeDialog.svelte";
  import MergeIntoProductDialog from "./MergeIntoProductDialog.svelte";
  import { countDataIssues } from "./queries";
  import StockCorrectionDialog from "./StockCorrectionDialog.svelte";

  type IssueDialog =
    | { type: "count" | "name" | "merge-into"; product: ProductView }
    | { type: "repay" | "limit"; customer: CustomerView }
    | { type: "merge"; entityType: "products" | "customers"; candidates: [MergeCandidate, MergeCandidate] };

  let { query }: { query: LiveQuery<DataIssues> } = $props();
  let dialog = $state.raw<IssueDialog>();
  const onclose = (): void => (dialog = undefined);

  const toProductCandidate = (product: ProductView): MergeCandidate => ({
    value: product.id,
    label: getProductName(product),
    hint: describeProduct(product),
  });
  const toCustomerCandidate = (customer: CustomerView): MergeCandidate => ({
    value: customer.id,
    label: customer.name,
    hint: describeCustomer(customer),
  });
</script>

{#snippet duplicateActions(
  key: string,
  entityType: "products" | "customers",
  candidates: [MergeCandidate, MergeCandidate],
)}
  <Button variant="quiet" onclick={() => runCommand("acknowledge_issue", { key })}>{t("attention-keep-both")}</Button>
  <Button onclick={() => (dialog = { type: "merge", entityType, candidates })}>{t("attention-merge")}</Button>
{/snippet}

<ErrorNotice error={query.error} onretry={query.refresh} />
{#if query.value && countDataIssues(query.value) === 0}
  <div class="issues panel stack">
    <EmptyState icon={CircleCheck} tone="success" title={t("attention-none")} description={t("attention-none-text")} />
  </div>
{:else if query.value}
  {const issues = $derived(query.value)}
  <div class="issues stack">
    <IssueGroup
      kind="oversold"
      icon={PackageMinus}
      items={issues.oversold}
      describeItem={(product) => ({
        key: product.id,
        title: getProductName(product),
        note: t("attention-books-say", { stock: formatStock(product) }),
      })}
    >
      {#snippet actions(product)}
        <Button onclick={() => (dialog = { type: "count", product })}>{t("attention-count-it")}</Button>
      {/snippet}
    </IssueGroup>
    <IssueGroup
      kind="refunded"
      icon={Undo2}
      items={issues.over_refunded}
      describeItem={(refund) => ({
        key: `${refund.key} ${issues.over_refunded.indexOf(refund)}`,
        title: getProductName(refund),
        note: t("attention-excess", { number: refund.number, excess: formatQuantity(refund.excess) }),
      })}
    >
      {#snippet actions({ key, sale })}
        <Button variant="quiet" onclick={() => navigate("sales", { uuid: sale })}>{t("attention-see-sale")}</Button>
        <Button onclick={() => runCommand("acknowledge_issue", { key })}>{t("attention-noted")}</Button>
      {/snippet}
    </IssueGroup>
    <IssueGroup
      kind="over-limit"
      icon={HandCoins}
      items={issues.over_limit}
      describeItem={({ id, name, due, credit_limit }) => ({
        key: id,
        title: name,
        note: t("attention-owes", { due: formatMoney(due), limit: formatMoney(credit_limit ?? 0) }),
      })}
    >
      {#snippet actions(customer)}
        <Button variant="quiet" onclick={() => (dialog = { type: "limit", customer })}>{t("attention-limit")}</Button>
        <Button onclick={() => (dialog = { type: "repay", customer })}>{t("attention-repay")}</Button>
      {/snippet}
    </IssueGroup>
    <IssueGroup
      kind="added"
      icon={ScanBarcode}
      items={issues.provisional}
      describeItem={(product) => ({ key: product.id, title: getProductName(product), note: describeProduct(product) })}
    >
      {#snippet actions(product)}
        <Button variant="quiet" onclick={() => (dialog = { type: "merge-into", product })}>
          {t("attention-same")}
        </Button>
        <Button onclick={() => (dialog = { type: "name", product })}>{t("attention-name")}</Button>
      {/snippet}
    </IssueGroup>
    <IssueGroup
      kind="products"
      icon={Copy}
      items={issues.duplicate_products}
      describeItem={({ key, first, second }) => ({
        key,
        title: t("attention-pair", { first: getProductName(first), second: getProductName(second) }),
        note: `${describeProduct(first)} — ${describeProduct(second)}`,
      })}
    >
      {#snippet actions({ key, first, second })}
        {@render duplicateActions(key, "products", [toProductCandidate(first), toProductCandidate(second)])}
      {/snippet}
    </IssueGroup>
    <IssueGroup
      kind="customers"
      icon={Users}
      items={issues.duplicate_customers}
      describeItem={({ key, first, second }) => ({
        key,
        title: t("attention-pair", { first: first.name, second: second.name }),
        note: first.phone,
      })}
    >
      {#snippet actions({ key, first, second })}
        {@render duplicateActions(key, "customers", [toCustomerCandidate(first), toCustomerCandidate(second)])}
      {/snippet}
    </IssueGroup>
  </div>
{/if}

{#if dialog?.type === "count"}
  <StockCorrectionDialog product={dialog.product} {onclose} />
{:else if dialog?.type === "name"}
  <CompleteProductDialog product={dialog.product} {onclose} />
{:else if dialog?.type === "merge-into"}
  <MergeIntoProductDialog product={dialog.product} {onclose} />
{:else if dialog?.type === "repay"}
  <PaymentDialog customer={dialog.customer} purpose="repayment" {onclose} />
{:else if dialog?.type === "limit"}
  <CustomerDialog customer={dialog.customer} {onclose} />
{:else if dialog?.type === "merge"}
  <MergeDialog entityType={dialog.entityType} candidates={dialog.candidates} {onclose} />
{/if}

<style>
  .issues {
    flex: 1;
    gap: var(--space-3);
    min-height: 200px;
    overflow-y: auto;
  }
</style>
