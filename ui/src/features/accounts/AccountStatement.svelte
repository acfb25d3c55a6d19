<!-- @component The entries on a customer's or a supplier's account, newest first. -->
<script lang="ts">
  import PrintButton from "@/features/printing/PrintButton.svelte";
  import { createLiveQuery, runCommand, type Party, type StatementEntry } from "@/lib/api";
  import { Button, createArrowNavigation, ErrorNotice } from "@/lib/components";
  import { formatDate, formatMoney, formatSigned, joinDetails, t } from "@/lib/i18n";
  import { navigate } from "@/lib/router.svelte";

  /** About a month of a regular customer's entries, which also prints at a practical length. */
  const INITIAL_LIMIT = 30;
  /** The core's page size limit. */
  const MAX_LIMIT = 1000;

  let { party }: { party: Party } = $props();
  let limit = $state(INITIAL_LIMIT);

  const accountType = $derived("customer" in party ? "customers" : "suppliers");
  const statementQuery = createLiveQuery(() => runCommand("get_statement", { party, limit }), ["books"]);
  const entries = $derived([...(statementQuery.value?.entries ?? [])].reverse());

  function getEntryLabel({ kind, purpose, change }: StatementEntry): string {
    if (purpose) return t(`${accountType}-purpose-${purpose}`);
    if (kind === "stock_movement") return t(change > 0 ? "catalog-event-received" : "catalog-event-returned");
    return t(`customers-entry-${kind === "sale" || kind === "refund" ? kind : "correction"}`);
  }
</script>

{#snippet entryDescription(entry: StatementEntry)}
  <span class="entry-label">{getEntryLabel(entry)}</span>
  <span class="small muted">{joinDetails([formatDate(entry.at), entry.number, entry.note])}</span>
{/snippet}

<ErrorNotice error={statementQuery.error} />
{#if entries.length > 0}
  <div>
    <div class="row space-between">
      <h3>{t("customers-statement")}</h3>
      <PrintButton variant="quiet" printable={{ type: "statement", party, entries: limit }} />
    </div>
    <table class="table">
      <thead>
        <tr>
          <th>{t("customers-entry")}</th>
          <th class="numeric">{t("customers-change")}</th>
          <th class="numeric">{t("customers-due")}</th>
        </tr>
      </thead>
      <tbody {@attach createArrowNavigation("button", "ArrowUp", "ArrowDown", false)}>
        {#each entries as entry, index (entry.uuid)}
          <tr>
            <td>
              {#if "customer" in party}
                <button
                  type="button"
                  class="entry"
                  tabindex={index === 0 ? 0 : -1}
                  onclick={() => navigate("sales", { uuid: entry.uuid, ...party })}
                >
                  {@render entryDescription(entry)}
                </button>
              {:else}
                <div class="entry">{@render entryDescription(entry)}</div>
              {/if}
            </td>
            <td class={["numeric", { "tone-text": entry.change < 0 }]} data-tone="success">
              {formatSigned(entry.change, formatMoney)}
            </td>
            <td class="numeric">{formatMoney(entry.balance)}</td>
          </tr>
        {/each}
      </tbody>
      {#if statementQuery.value?.has_more}
        <tfoot>
          <tr>
            <td colspan="2">{t("customers-brought-forward")}</td>
            <td class="numeric">{formatMoney(statementQuery.value.brought_forward)}</td>
          </tr>
        </tfoot>
      {/if}
    </table>
  </div>
  {#if statementQuery.value?.has_more && limit < MAX_LIMIT}
    <div><Button onclick={() => (limit = Math.min(MAX_LIMIT, 3 * limit))}>{t("customers-earlier")}</Button></div>
  {/if}
{:else if statementQuery.value}
  <p class="muted">{t(`${accountType}-no-entries`)}</p>
{/if}

<style>
  /* With a sticky header, rows would show through the pane's padding. */
  thead th {
    position: static;
  }

  tr > :first-child {
    padding-left: 0;
  }

  .entry {
    display: grid;
    width: 100%;
    min-height: var(--touch-target);
    overflow-wrap: anywhere;
    text-align: start;
  }

  td button:hover .entry-label {
    text-decoration: underline;
  }
</style>
