// Display text for the queue.
import { getSession } from "@/features/session/session.svelte";
import type { Currency, QueueTotals, QueueItem } from "@/lib/api";
import { formatMoneyIn, hasMessage, t } from "@/lib/i18n";

/** "12 sales, ৳8,450.00", or a count of the other records when no sale is among them. */
export function formatQueueTotals(
  { records, sales, amount }: QueueTotals,
  currency: Currency = getSession().settings.currency,
): string {
  return sales > 0
    ? t("sync-sales", { sales, amount: formatMoneyIn(amount, currency) })
    : t("sync-changes", { records });
}

export function getQueueItemTitle({ kind, number }: QueueItem): string {
  const name = t(hasMessage(`sync-kind-${kind}`) ? `sync-kind-${kind}` : "sync-kind-unknown");
  return number ? `${name} ${number}` : name;
}
