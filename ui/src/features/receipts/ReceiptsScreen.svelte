<!--
@component Sales and refunds from every till. Route parameters: any member of `ReceiptFilter`; `uuid`, the receipt to
select; and `returning`, which opens the return dialog once a receipt is identified.
-->
<script lang="ts">
  import ArrowLeftRight from "@lucide/svelte/icons/arrow-left-right";
  import ReceiptText from "@lucide/svelte/icons/receipt-text";
  import ScanBarcode from "@lucide/svelte/icons/scan-barcode";
  import SearchIcon from "@lucide/svelte/icons/search";
  import Undo2 from "@lucide/svelte/icons/undo-2";
  import { onMount } from "svelte";
  import ReturnDialog from "@/features/returns/ReturnDialog.svelte";
  import { subscribeToScans } from "@/features/scanner/dispatch";
  import { playSound } from "@/features/scanner/sounds";
  import {
    createLiveQuery,
    createPagedQuery,
    runCommand,
    type ReceiptFilter,
    type ReceiptRow,
    type ReturnableSale,
  } from "@/lib/api";
  import {
    Button,
    EmptyState,
    ErrorNotice,
    isDialogOpen,
    List,
    MasterDetail,
    Notice,
    Page,
    SearchBox,
    showErrorToast,
  } from "@/lib/components";
  import { getLanguage, t } from "@/lib/i18n";
  import { getRoute, navigate } from "@/lib/router.svelte";
  import ReceiptDetail from "./ReceiptDetail.svelte";
  import ReceiptFilters from "./ReceiptFilters.svelte";
  import ReceiptListRow from "./ReceiptListRow.svelte";
  import TenderCorrectionDialog from "./TenderCorrectionDialog.svelte";

  type SaleAction = "return" | "exchange" | "correct";

  const {
    uuid,
    returning,
    number: initialNumber,
    customer,
    from,
    to,
    staff,
    till,
    product,
    kind,
  } = getRoute().parameters;

  let number = $state(initialNumber ?? "");
  let filter = $state.raw<ReceiptFilter>({
    customer,
    from,
    to,
    staff,
    till,
    product,
    kind: kind === "sale" || kind === "refund" ? kind : undefined,
  });
  let clickedUuid = $state(uuid);
  let awaitingReturn = $state(Boolean(returning));
  let activeAction = $state.raw<{ kind: SaleAction; sale: ReturnableSale }>();

  const isFiltered = $derived(number.trim() !== "" || Object.values(filter).some(Boolean));
  const rows = createPagedQuery<ReceiptRow, ReceiptFilter>(
    () => ({ ...filter, number }),
    async (filter, { offset, limit }) => (await runCommand("list_receipts", { filter, offset, limit })).receipts,
    ["books", "queue"],
  );
  const selectedUuid = $derived(clickedUuid ?? rows.value?.[0]?.uuid);

  // The document and its row are fetched together, so that the actions always apply to the displayed receipt.
  const receiptQuery = createLiveQuery(async () => {
    const uuid = selectedUuid;
    if (!uuid) return undefined;
    const [document, { receipts }] = await Promise.all([
      runCommand("get_document", { printable: { type: "record", uuid }, language: getLanguage() }),
      runCommand("list_receipts", { filter: { uuid }, offset: 0, limit: 1 }),
    ]);
    return { uuid, document, row: receipts[0] };
  }, ["books", "queue"]);
  const activeReceipt = $derived(receiptQuery.value?.row?.is_void === false ? receiptQuery.value.row : undefined);

  async function startAction(kind: SaleAction, uuid: string): Promise<void> {
    activeAction = { kind, sale: await runCommand("get_returnable_sale", { uuid }) };
    awaitingReturn = false;
  }

  /** Selects the first match without waiting for the list to render. */
  async function selectFirstMatch(): Promise<void> {
    const { receipts } = await runCommand("list_receipts", { filter: { ...filter, number }, offset: 0, limit: 2 });
    clickedUuid = receipts[0]?.uuid;
    if (clickedUuid && awaitingReturn && receipts.length === 1) await startAction("return", clickedUuid);
  }

  function clearFilters(): void {
    number = "";
    filter = {};
    clickedUuid = undefined;
  }

  function handleShortcut(event: KeyboardEvent): void {
    if (event.key !== "F7" || isDialogOpen()) return;
    event.preventDefault();
    if (selectedUuid) startAction("return", selectedUuid).catch(showErrorToast);
  }

  onMount(() => {
    if (uuid && returning) startAction("return", uuid).catch(showErrorToast);
    return subscribeToScans((code) => {
      if (isDialogOpen()) return playSound("error");
      clearFilters();
      number = code;
      selectFirstMatch().catch(showErrorToast);
    });
  });
</script>

<svelte:window onkeydown={handleShortcut} />

{#snippet actions()}
  {#if activeReceipt?.kind === "sale"}
    <Button variant="primary" icon={Undo2} shortcut="F7" onclick={() => startAction("return", activeReceipt.uuid)}>
      {t("sales-return")}
    </Button>
    <Button icon={ArrowLeftRight} onclick={() => startAction("exchange", activeReceipt.uuid)}>
      {t("sales-exchange")}
    </Button>
    <Button onclick={() => startAction("correct", activeReceipt.uuid)}>{t("sales-correct")}</Button>
  {:else if activeReceipt}
    <Button
      icon={ReceiptText}
      onclick={async () => (clickedUuid = (await runCommand("get_returnable_sale", { uuid: activeReceipt.uuid })).sale)}
    >
      {t("sales-original")}
    </Button>
  {/if}
{/snippet}

<Page title={t("sales-title")}>
  {#if awaitingReturn}<Notice icon={ScanBarcode}>{t("sales-find-to-return")}</Notice>{/if}
  <ReceiptFilters
    bind:filter={
      () => filter,
      (next) => {
        filter = next;
        clickedUuid = undefined;
      }
    }
  />
  <MasterDetail label={t("sales-receipt")} actions={activeReceipt && actions}>
    {#snippet toolbar()}
      <SearchBox
        label={t("sales-search")}
        bind:value={
          () => number,
          (inputText) => {
            number = inputText;
            clickedUuid = undefined;
          }
        }
        onenter={selectFirstMatch}
      />
    {/snippet}
    {#snippet master()}
      <List
        label={t("sales-receipts")}
        {rows}
        getKey={(row) => row.uuid}
        selectedKey={selectedUuid}
        onselect={(row) => (clickedUuid = row.uuid)}
      >
        {#snippet row(sale)}<ReceiptListRow {sale} />{/snippet}
        {#snippet empty()}
          {#if isFiltered}
            <EmptyState icon={SearchIcon} title={t("sales-no-match")} description={t("sales-no-match-text")}>
              <Button onclick={clearFilters}>{t("sales-show-all")}</Button>
            </EmptyState>
          {:else}
            <EmptyState icon={ReceiptText} title={t("sales-none")} description={t("sales-none-text")}>
              <Button variant="primary" onclick={() => navigate("sell")}>{t("sales-start")}</Button>
            </EmptyState>
          {/if}
        {/snippet}
      </List>
    {/snippet}
    {#snippet detail()}
      <ErrorNotice error={receiptQuery.error} />
      {#if receiptQuery.value}
        <ReceiptDetail {...receiptQuery.value} />
      {:else if rows.value && !selectedUuid}
        <EmptyState icon={ScanBarcode} title={t("sales-scan")} description={t("sales-scan-text")} />
      {/if}
    {/snippet}
  </MasterDetail>
</Page>

{#if activeAction?.kind === "correct"}
  <TenderCorrectionDialog sale={activeAction.sale} onclose={() => (activeAction = undefined)} />
{:else if activeAction}
  <ReturnDialog
    sale={activeAction.sale}
    isExchange={activeAction.kind === "exchange"}
    onrefunded={(refund) => {
      clearFilters();
      clickedUuid = refund;
    }}
    onclose={() => (activeAction = undefined)}
  />
{/if}
