<!--
@component Stock and suppliers. Route parameters: `tab`, and `id`, the product to count or the supplier to select.
-->
<script lang="ts">
  import Suppliers from "@/features/suppliers/Suppliers.svelte";
  import { createLiveQuery, runCommand, type StockReason, type SupplierId } from "@/lib/api";
  import { Page, Tabs } from "@/lib/components";
  import { t } from "@/lib/i18n";
  import { getRoute } from "@/lib/router.svelte";
  import ExpiringBatches from "./ExpiringBatches.svelte";
  import LowStock from "./LowStock.svelte";
  import { MovementDraft } from "./movementDraft";
  import MovementEditor from "./MovementEditor.svelte";
  import StockCount from "./StockCount.svelte";

  const TABS = ["receive", "return", "wastage", "count", "low", "expiry", "suppliers"] as const;
  const TAB_BY_REASON = { received: "receive", returned: "return", wasted: "wastage" } as const;
  /** Enough time to sell a batch or return it to the supplier. */
  const DEFAULT_EXPIRY_DAYS = 30;

  type Tab = (typeof TABS)[number];

  let tab = $state<Tab>(TABS.find((candidate) => candidate === getRoute().parameters.tab) ?? "receive");
  let id = $state(getRoute().parameters.id);
  let days = $state(DEFAULT_EXPIRY_DAYS);

  const drafts = {
    receive: new MovementDraft("received"),
    return: new MovementDraft("returned"),
    wastage: new MovementDraft("wasted"),
  };
  const lowStockQuery = createLiveQuery(
    () => runCommand("list_products", { filter: { status: "low_stock" }, offset: 0, limit: 0 }),
    ["books", "catalogue"],
  );
  const expiringQuery = createLiveQuery(() => runCommand("list_expiring_batches", { days }), ["books", "catalogue"]);

  const counts: Partial<Record<Tab, number>> = $derived({
    receive: drafts.receive.lines.length,
    return: drafts.return.lines.length,
    wastage: drafts.wastage.lines.length,
    low: lowStockQuery.value?.count,
    expiry: expiringQuery.value?.length,
  });

  function selectTab(next: Tab): void {
    tab = next;
    id = undefined;
  }

  const openDraft = (reason: StockReason): void => selectTab(TAB_BY_REASON[reason]);

  /** A draft that already has lines and a supplier keeps that supplier. */
  function startDelivery(supplier: SupplierId): void {
    const delivery = drafts.receive;
    if (delivery.lines.length === 0 || !delivery.form.supplier) delivery.updateDraft({ supplier });
    openDraft("received");
  }
</script>

<Page title={t("stock-title")} subtitle={t(`stock-about-${tab}`)}>
  <Tabs
    label={t("stock-title")}
    tabs={TABS.map((tabId) => ({
      id: tabId,
      label: t(`stock-tab-${tabId}`),
      count: counts[tabId],
      tone: tabId in drafts ? "info" : "warning",
    }))}
    bind:value={() => tab, selectTab}
  >
    {#if tab === "count"}
      <StockCount initialId={id} />
    {:else if tab === "low"}
      <LowStock />
    {:else if tab === "expiry"}
      <ExpiringBatches batchesQuery={expiringQuery} ondraft={openDraft} bind:days />
    {:else if tab === "suppliers"}
      <Suppliers initialId={id} onreceive={startDelivery} />
    {:else}
      {#key tab}<MovementEditor draft={drafts[tab]} />{/key}
    {/if}
  </Tabs>
</Page>
