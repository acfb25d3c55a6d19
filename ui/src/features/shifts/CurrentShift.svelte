<!-- @component The open shift. It shows no sales totals, so that the cash count stays blind. -->
<script lang="ts">
  import ArrowDownToLine from "@lucide/svelte/icons/arrow-down-to-line";
  import ArrowUpFromLine from "@lucide/svelte/icons/arrow-up-from-line";
  import Calculator from "@lucide/svelte/icons/calculator";
  import ClipboardList from "@lucide/svelte/icons/clipboard-list";
  import Inbox from "@lucide/svelte/icons/inbox";
  import { hasDrawer } from "@/features/printing/deviceSettings";
  import PrintButton from "@/features/printing/PrintButton.svelte";
  import { openDrawer } from "@/features/printing/printJobs";
  import { runCommand, type Document, type OpenShift, type Printable } from "@/lib/api";
  import { ActionTile, Button, Card, Dialog, DocumentPreview, Stat } from "@/lib/components";
  import {
    formatCount,
    formatDate,
    formatMoney,
    formatSigned,
    formatTime,
    getLanguage,
    joinDetails,
    t,
  } from "@/lib/i18n";
  import CashMovementDialog from "./CashMovementDialog.svelte";
  import { focusUnlessOnTabs } from "./focus";

  let { shift, oncount }: { shift: OpenShift; oncount: () => void } = $props();
  let cashDirection = $state<"in" | "out">();
  let report = $state.raw<Document>();
  const printable: Printable = $derived({ type: "shift", uuid: shift.uuid });

  async function showReport(): Promise<void> {
    report = await runCommand("get_document", { printable, language: getLanguage() });
  }
</script>

<Card>
  <div class="summary row wrap">
    <Stat
      label={t("shift-opened")}
      value={formatTime(shift.opened_at)}
      note={joinDetails([formatDate(shift.opened_at), shift.opened_by])}
    />
    <Stat label={t("shift-float")} value={formatMoney(shift.float)} />
    <Stat label={t("shift-sales")} value={formatCount(shift.sales)} />
    <div class="end">
      <Button variant="primary" large icon={Calculator} onclick={oncount} {@attach focusUnlessOnTabs}>
        {t("shift-count")}
      </Button>
    </div>
  </div>
</Card>

<div class="content">
  <div class="stack">
    <ActionTile
      icon={ArrowDownToLine}
      title={t("shift-cash-in")}
      description={t("shift-about-in")}
      onclick={() => (cashDirection = "in")}
    />
    <ActionTile
      icon={ArrowUpFromLine}
      title={t("shift-cash-out")}
      description={t("shift-about-out")}
      onclick={() => (cashDirection = "out")}
    />
    <ActionTile icon={ClipboardList} title={t("shift-x")} description={t("shift-about-x")} onclick={showReport} />
    {#if hasDrawer()}
      <ActionTile icon={Inbox} title={t("shift-drawer")} description={t("shift-about-drawer")} onclick={openDrawer} />
    {/if}
  </div>
  <Card
    title={t("shift-movements")}
    description={shift.cash_entries.length === 0 ? t("shift-no-movements") : undefined}
  >
    {#if shift.cash_entries.length > 0}
      <table class="table">
        <thead>
          <tr>
            <th>{t("shift-time")}</th>
            <th>{t("shift-reason")}</th>
            <th class="numeric">{t("customers-amount")}</th>
          </tr>
        </thead>
        <tbody>
          {#each [...shift.cash_entries].reverse() as entry, index (index)}
            <tr>
              <td class="muted time">{formatTime(entry.at)}</td>
              <td class="reason">
                {t(`shift-reason-${entry.reason}`)}
                {#if entry.note}<span class="muted">· {entry.note}</span>{/if}
              </td>
              <td class="numeric">{formatSigned(entry.amount, formatMoney)}</td>
            </tr>
          {/each}
        </tbody>
      </table>
    {/if}
  </Card>
</div>

{#if cashDirection}<CashMovementDialog direction={cashDirection} onclose={() => (cashDirection = undefined)} />{/if}

{#if report}
  <Dialog title={t("shift-x")} onclose={() => (report = undefined)}>
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (the arrow keys scroll a long report from here) -->
    <div tabindex="0" class="paper" data-autofocus><DocumentPreview document={report} /></div>
    {#snippet footer()}<PrintButton variant="primary" {printable} />{/snippet}
  </Dialog>
{/if}

<style>
  .summary {
    align-items: start;
    gap: var(--space-3) 40px;
  }

  .end {
    align-self: center;
    margin-left: auto;
  }

  .content {
    display: grid;
    flex: 1 0 auto;
    grid-template-columns: minmax(300px, 2fr) minmax(0, 3fr);
    gap: var(--space-4);
  }

  .time {
    white-space: nowrap;
  }

  .reason {
    width: 100%;
    overflow-wrap: anywhere;
  }

  tr > :first-child {
    padding-left: 0;
  }

  .paper {
    outline: 0;
  }
</style>
