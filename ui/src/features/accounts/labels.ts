// Display text for account balances. A negative due is shown as an advance, never with a minus sign.
import { formatMoney, t } from "@/lib/i18n";

/** Also the prefix of the account's message keys. */
export type AccountType = "customers" | "suppliers";

/** "Owes ৳250.00", "Advance ৳50.00" or "Nothing due". */
export function formatDue(due: number, accountType: AccountType = "customers"): string {
  if (due === 0) return t("customers-settled");
  return t(due > 0 ? `${accountType}-owes` : "customers-in-advance", { amount: formatMoney(Math.abs(due)) });
}

/** A `DescriptionList` row for the balance before or after a payment. */
export function getDueEntry(when: "previous" | "new", due: number): { label: string; value: string } {
  return { label: t(`customers-${when}-${due < 0 ? "advance" : "due"}`), value: formatMoney(Math.abs(due)) };
}
