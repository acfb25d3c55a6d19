<!-- @component Runs a `ConnectionAction`. No action modifies a queued record. -->

<script lang="ts">
  import { getSession } from "@/features/session/session.svelte";
  import { runCommand } from "@/lib/api";
  import { FormDialog, TextField } from "@/lib/components";
  import { t } from "@/lib/i18n";
  import { getSyncState } from "../status.svelte";
  import AccountFields from "./AccountFields.svelte";
  import type { ConnectionAction } from "./actions";
  import PairingFields from "./PairingFields.svelte";

  let { action, onclose }: { action: ConnectionAction; onclose: () => void } = $props();

  function getKnownAddress(): string {
    const syncError = getSyncState()?.error;
    if (action === "sign-in" && syncError?.code === "SHOP_MOVED") return syncError.subject ?? "";
    return action !== "move" && getSession().server === "hosted" ? getSession().address : "";
  }

  let account = $state({ address: getKnownAddress(), login: "", password: "" });
  let pairing = $state({ address: "", code: "" });
  let recoveryCode = $state("");

  const COMMANDS: Record<ConnectionAction, () => Promise<unknown>> = {
    "sign-in": () => runCommand("sign_in", account),
    "change-server": () => runCommand("sign_in", account),
    move: () => runCommand("move_shop", account),
    pair: () => runCommand("pair_till", pairing),
    follow: () => runCommand("set_server_address", { address: pairing.address }),
    authorise: () => runCommand("authorize_till", { recovery_code: recoveryCode }),
    "take-over": () => runCommand("take_over", { recovery_code: recoveryCode }),
    "sign-out": () => runCommand("sign_out"),
    "leave-demo": () => runCommand("leave_demo"),
  };
</script>

<FormDialog
  title={t(`connection-${action}`)}
  submitLabel={t(`connection-${action}`)}
  onsubmit={COMMANDS[action]}
  {onclose}
>
  <p class="muted">{t(`connection-${action}-text`)}</p>
  {#if action === "sign-in" || action === "change-server" || action === "move"}
    <AccountFields bind:account />
  {:else if action === "pair"}
    <PairingFields bind:pairing />
  {:else if action === "follow"}
    <TextField label={t("pairing-address")} required bind:value={pairing.address} />
  {:else if action === "authorise" || action === "take-over"}
    <TextField label={t("recovery-code")} hint={t("recovery-code-hint")} required bind:value={recoveryCode} />
  {/if}
</FormDialog>
