<!-- @component Prompts for a manager's PIN when a command needs approval. An approval covers one command. -->
<script lang="ts">
  import { onDestroy } from "svelte";
  import { listStaffWithRole } from "@/features/session/session.svelte";
  import { sendCommand, setApprovalHandler, type StaffId } from "@/lib/api";
  import { Dialog, Notice } from "@/lib/components";
  import { formatMoney, hasMessage, t } from "@/lib/i18n";
  import PinForm from "./PinForm.svelte";

  let resolveApproval = $state.raw<(approved: boolean) => void>();
  let action = $state("");
  let amount = $state("");

  // A concurrent request is declined, so that it cannot use the PIN entered for the first.
  setApprovalHandler(async ({ subject }) => {
    if (resolveApproval) return false;
    [action = "", amount = ""] = subject?.split(" ") ?? [];
    return new Promise<boolean>((resolve) => (resolveApproval = resolve));
  });
  onDestroy(() => {
    setApprovalHandler(undefined);
    finishApproval(false);
  });

  function finishApproval(approved: boolean): void {
    resolveApproval?.(approved);
    resolveApproval = undefined;
  }

  async function submitApproval(staff: StaffId, pin: string): Promise<void> {
    const pendingResolver = resolveApproval;
    await sendCommand("approve_action", { staff, pin });
    if (resolveApproval === pendingResolver) finishApproval(true);
  }
</script>

{#if resolveApproval}
  <Dialog title={t("approval-title")} onclose={() => finishApproval(false)}>
    {#if hasMessage(`approval-for-${action}`)}
      <Notice tone="info" title={t(`approval-for-${action}`, { amount: formatMoney(Number(amount)) })} />
    {/if}
    <p class="muted">{t("approval-text")}</p>
    <PinForm staff={listStaffWithRole("manager")} submitLabel={t("approval-approve")} onsubmit={submitApproval} />
  </Dialog>
{/if}
