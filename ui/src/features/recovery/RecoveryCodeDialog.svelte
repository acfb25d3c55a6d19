<!-- @component Confirms the shop's recovery code, or generates a new one and confirms that. -->
<script lang="ts">
  import { untrack } from "svelte";
  import { getSession } from "@/features/session/session.svelte";
  import { runCommand } from "@/lib/api";
  import { Button, FormDialog, showToast } from "@/lib/components";
  import { t } from "@/lib/i18n";
  import RecoveryCodeDisplay from "./RecoveryCodeDisplay.svelte";
  import RecoveryCodeField from "./RecoveryCodeField.svelte";

  interface Props {
    /** Generates a new code even if the shop has one. */
    isRenewal?: boolean;
    onclose: () => void;
    /** Replaces `onclose` once the code is confirmed. */
    onconfirm?: () => void;
  }

  let { isRenewal = false, onclose, onconfirm = onclose }: Props = $props();
  let step = $state<"propose" | "show" | "confirm">(
    untrack(() => (isRenewal || !getSession().has_recovery_code ? "propose" : "confirm")),
  );
  let proposedCode = $state<string>();
  let enteredCode = $state("");

  async function submitStep(): Promise<false> {
    if (step === "propose") {
      proposedCode = await runCommand("propose_recovery_code");
      step = "show";
    } else if (step === "show") {
      enteredCode = "";
      step = "confirm";
    } else {
      await runCommand("confirm_recovery_code", { code: enteredCode });
      showToast(t("recovery-code-confirmed"));
      onconfirm();
    }
    return false;
  }
</script>

{#key step}
  <FormDialog
    title={t(`recovery-code-${step}-title`)}
    submitLabel={t(`recovery-code-${step}-action`)}
    onsubmit={submitStep}
    {onclose}
  >
    {#if step === "propose"}
      <p>{t("recovery-code-purpose")}</p>
      <p>{t(getSession().has_recovery_code ? "recovery-code-renewal" : "recovery-code-pen")}</p>
    {:else if step === "show"}
      <RecoveryCodeDisplay code={proposedCode ?? ""} />
    {:else}
      <p>{t(proposedCode ? "recovery-code-type-back" : "recovery-code-confirm-text")}</p>
      <RecoveryCodeField bind:value={enteredCode} />
    {/if}
    {#snippet secondaryActions()}
      {#if step === "confirm" && proposedCode}
        <Button variant="quiet" onclick={() => (step = "show")}>{t("recovery-code-show-again")}</Button>
      {:else if step === "confirm" && getSession().server !== "paired"}
        <Button variant="quiet" onclick={() => (step = "propose")}>{t("recovery-code-missing")}</Button>
      {/if}
    {/snippet}
  </FormDialog>
{/key}
