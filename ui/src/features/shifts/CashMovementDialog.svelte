<!-- @component Records cash put into the drawer, or taken out of it, that is not a sale. -->
<script lang="ts">
  import { printAfterSaving } from "@/features/printing/printJobs";
  import { runCommand, type CashReason } from "@/lib/api";
  import { FormDialog, KeypadLayout, RadioGroup, showToast, TextField } from "@/lib/components";
  import { t } from "@/lib/i18n";

  const REASONS = {
    in: ["owner", "bank", "other"],
    out: ["expense", "supplier", "owner", "bank", "other"],
  } as const satisfies Record<string, CashReason[]>;

  let { direction, onclose }: { direction: "in" | "out"; onclose: () => void } = $props();

  const uuid = crypto.randomUUID();
  let amount = $state("");
  let reason: CashReason = $derived(REASONS[direction][0]);
  let note = $state("");
  let input = $state<HTMLInputElement>();

  async function recordMovement(): Promise<void> {
    await runCommand("move_cash", { uuid, form: { into_drawer: direction === "in", amount, reason, note } });
    showToast(t("common-saved"));
    printAfterSaving({ type: "record", uuid }, true);
  }
</script>

<FormDialog title={t(`shift-cash-${direction}`)} size="large" onsubmit={recordMovement} {onclose}>
  <KeypadLayout bind:value={amount} {input}>
    <TextField label={t("customers-amount")} kind="money" large bind:value={amount} bind:input />
    <RadioGroup
      label={t("shift-reason")}
      equalWidth
      options={REASONS[direction].map((value) => ({ value, label: t(`shift-reason-${value}`) }))}
      bind:value={reason}
    />
    <TextField label={t("customers-note")} bind:value={note} />
  </KeypadLayout>
</FormDialog>
