<!-- @component One queue list, beside the selected record and its actions. -->
<script lang="ts">
  import CircleCheck from "@lucide/svelte/icons/circle-check";
  import {
    createLiveQuery,
    runCommand,
    type QueueGroup,
    type QueueItem,
    type QueueList,
    type QueueSummary,
  } from "@/lib/api";
  import { Badge, EmptyState, List, ListRow, MasterDetail, RadioGroup } from "@/lib/components";
  import { formatDateTime, formatMoneyIn, t } from "@/lib/i18n";
  import type { ConnectionAction } from "../connection/actions";
  import { getCauseTitle } from "../connection/causes";
  import { formatQueueTotals, getQueueItemTitle } from "../labels";
  import DismissDialog from "../resolutions/DismissDialog.svelte";
  import FixDialog from "../resolutions/FixDialog.svelte";
  import QueueItemActions from "./QueueItemActions.svelte";
  import QueueItemDetail from "./QueueItemDetail.svelte";

  /** Only the oldest records are listed. Later ones appear as those clear. */
  const MAX_ROWS = 100;

  let {
    list,
    summary,
    onconnect,
  }: { list: QueueList; summary: QueueSummary; onconnect: (action: ConnectionAction) => void } = $props();

  let selectedCause = $state<string | null>(null);
  let selectedUuid = $state<string>();
  let resolution = $state.raw<{ resolutionType: "fix" | "dismiss"; item: QueueItem }>();

  const groups = $derived(summary.groups.filter((group) => group.list === list));
  /** Blocked records are listed one cause at a time, because each cause has its own recovery actions. */
  const causes = $derived(list === "blocked" ? [...new Set(groups.map(({ code }) => code))] : []);
  const code = $derived(causes.includes(selectedCause) ? selectedCause : (causes[0] ?? null));
  const visibleGroups = $derived(groups.filter((group) => code === null || group.code === code));
  const recordCount = $derived(visibleGroups.reduce((sum, { totals }) => sum + totals.records, 0));

  const itemsQuery = createLiveQuery(() => runCommand("list_queue_items", { list, code, limit: MAX_ROWS }), ["queue"]);
  const item = $derived(itemsQuery.value?.find(({ uuid }) => uuid === selectedUuid) ?? itemsQuery.value?.[0]);

  function describeGroup(group: QueueGroup): string {
    const totals = formatQueueTotals(group.totals, group.currency);
    return group.code === "WRONG_SHOP" ? `${group.shop}: ${totals}` : totals;
  }

  /** An item has no currency of its own, so its amount is hidden when the groups have several. */
  function formatItemAmount({ amount }: QueueItem): string | undefined {
    const currency = visibleGroups[0]?.currency;
    const hasSingleCurrency = currency && visibleGroups.every((group) => group.currency.code === currency.code);
    return hasSingleCurrency && amount !== 0 ? formatMoneyIn(amount, currency) : undefined;
  }
</script>

{#snippet emptyState()}
  <EmptyState icon={CircleCheck} title={t(`sync-${list}-none`)} description={t(`sync-${list}-none-text`)} />
{/snippet}

{#if groups.length === 0}
  <div class="panel stack grow">{@render emptyState()}</div>
{:else}
  <MasterDetail label={t("sync-chosen")}>
    {#snippet toolbar()}
      <div class="intro">
        <h2>{t(`sync-${list}-lead`)}</h2>
        <p class="small muted">{t(`sync-${list}-text`)}</p>
      </div>
      {#if causes.length > 0}
        <RadioGroup
          label={t("sync-cause")}
          hideLabel
          value={code}
          options={causes.map((cause) => ({
            value: cause,
            label: getCauseTitle(cause),
            hint: groups
              .filter((group) => group.code === cause)
              .map(describeGroup)
              .join(" · "),
          }))}
          onchange={(cause) => (selectedCause = cause)}
        />
      {/if}
    {/snippet}
    {#snippet master()}
      <List
        label={t(`sync-${list}`)}
        rows={itemsQuery}
        getKey={({ uuid }) => uuid}
        selectedKey={item?.uuid}
        onselect={({ uuid }) => (selectedUuid = uuid)}
        empty={emptyState}
      >
        {#snippet row(queueItem)}
          <ListRow
            title={getQueueItemTitle(queueItem)}
            note={list === "failed"
              ? getCauseTitle(queueItem.code)
              : queueItem.at
                ? formatDateTime(queueItem.at)
                : undefined}
            value={formatItemAmount(queueItem)}
          >
            {#if queueItem.stuck}<Badge tone="warning">{t("sync-stuck")}</Badge>{/if}
          </ListRow>
        {/snippet}
      </List>
      {#if recordCount > MAX_ROWS}<p class="overflow-note small muted">
          {t("sync-oldest", { shown: MAX_ROWS, records: recordCount })}
        </p>{/if}
    {/snippet}
    {#snippet detail()}
      {#if item}<QueueItemDetail {item} nextAttemptAt={summary.next_try} />{/if}
    {/snippet}
    {#snippet actions()}
      {#if item}<QueueItemActions
          {list}
          {item}
          {onconnect}
          onresolve={(resolutionType) => (resolution = { resolutionType, item })}
        />{/if}
    {/snippet}
  </MasterDetail>
{/if}

{#if resolution}
  {const { resolutionType, item: failedItem } = $derived(resolution)}
  {#if resolutionType === "fix"}
    <FixDialog item={failedItem} onclose={() => (resolution = undefined)} />
  {:else}
    <DismissDialog item={failedItem} onclose={() => (resolution = undefined)} />
  {/if}
{/if}

<style>
  .intro {
    padding-inline: var(--space-1);
  }

  h2 {
    font-size: var(--text-m);
  }

  .overflow-note {
    padding: var(--space-2) var(--space-4);
    border-top: 1px solid var(--border);
  }
</style>
