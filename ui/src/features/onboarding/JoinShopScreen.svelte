<!-- @component Joins an existing shop, on its main computer or on a hosted server. -->
<script lang="ts">
  import AccountFields from "@/features/sync/connection/AccountFields.svelte";
  import PairingFields from "@/features/sync/connection/PairingFields.svelte";
  import { runCommand } from "@/lib/api";
  import { Form, RadioGroup, StandaloneLayout } from "@/lib/components";
  import { t } from "@/lib/i18n";
  import StepButtons from "./StepButtons.svelte";

  let { onback }: { onback: () => void } = $props();
  let isHosted = $state(false);
  let account = $state({ address: "", login: "", password: "" });
  let pairing = $state({ address: "", code: "" });
</script>

<StandaloneLayout title={t("first-join")}>
  <RadioGroup
    label={t("join-where")}
    options={[
      { value: false, label: t("join-main") },
      { value: true, label: t("join-hosted") },
    ]}
    bind:value={isHosted}
  />
  {#key isHosted}
    <Form onsubmit={() => (isHosted ? runCommand("sign_in", account) : runCommand("pair_till", pairing))}>
      {#if isHosted}<AccountFields bind:account />{:else}<PairingFields bind:pairing />{/if}
      {#snippet actions(busy)}<StepButtons
          submitLabel={t(isHosted ? "connection-sign-in" : "join-action")}
          {busy}
          {onback}
        />{/snippet}
    </Form>
  {/key}
</StandaloneLayout>
