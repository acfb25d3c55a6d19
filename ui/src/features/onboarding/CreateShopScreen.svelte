<!--
@component Creates a shop on this computer, then shows and confirms its recovery code and sets the backup destination.
-->
<script lang="ts">
  import NewPinFields from "@/features/auth/NewPinFields.svelte";
  import DestinationStep from "@/features/backups/DestinationStep.svelte";
  import RecoveryCodeDisplay from "@/features/recovery/RecoveryCodeDisplay.svelte";
  import RecoveryCodeField from "@/features/recovery/RecoveryCodeField.svelte";
  import { createLiveQuery, runCommand } from "@/lib/api";
  import { autofocus, Button, ErrorNotice, Form, Select, StandaloneLayout, TextField } from "@/lib/components";
  import { getLanguage, t } from "@/lib/i18n";
  import StepButtons from "./StepButtons.svelte";

  let { isSetupInProgress = $bindable(), onback }: { isSetupInProgress: boolean; onback: () => void } = $props();

  const form = $state({ name: "", owner: "", pin: "" });
  let recoveryCode = $state<string>();
  let enteredCode = $state("");
  let step = $state<"show" | "confirm" | "destination">("show");

  const countries = createLiveQuery(() => runCommand("list_countries"));
  const systemTimeZone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  let country = $derived(
    (countries.value?.find(({ timezone }) => timezone === systemTimeZone) ?? countries.value?.[0])?.code ?? "",
  );
  const options = $derived.by(() => {
    const regionNames = new Intl.DisplayNames(getLanguage(), { type: "region" });
    return (countries.value ?? [])
      .map(({ code, currency }) => ({ value: code, label: `${regionNames.of(code)} (${currency})` }))
      .sort((left, right) => left.label.localeCompare(right.label, getLanguage()));
  });

  async function createShop(): Promise<void> {
    isSetupInProgress = true;
    try {
      recoveryCode = await runCommand("start_shop", { ...form, country });
    } finally {
      isSetupInProgress = recoveryCode !== undefined;
    }
  }

  async function confirmCode(): Promise<void> {
    await runCommand("confirm_recovery_code", { code: enteredCode });
    step = "destination";
  }
</script>

{#if step === "destination"}
  <StandaloneLayout title={t("backups-first-title")} description={t("backups-first-text")}>
    <DestinationStep ondone={() => (isSetupInProgress = false)} />
  </StandaloneLayout>
{:else if step === "confirm"}
  <StandaloneLayout title={t("recovery-code-confirm-title")} description={t("recovery-code-type-back")}>
    <Form onsubmit={confirmCode}>
      <RecoveryCodeField bind:value={enteredCode} />
      {#snippet actions(busy)}
        <StepButtons submitLabel={t("recovery-code-confirm-action")} {busy} onback={() => (step = "show")} />
      {/snippet}
    </Form>
  </StandaloneLayout>
{:else if recoveryCode}
  <StandaloneLayout title={t("recovery-code-show-title")}>
    <RecoveryCodeDisplay code={recoveryCode} />
    <Button variant="primary" large onclick={() => (step = "confirm")}>{t("recovery-code-show-action")}</Button>
  </StandaloneLayout>
{:else}
  <StandaloneLayout title={t("first-start")} description={t("start-text")}>
    <Form onsubmit={createShop}>
      <TextField label={t("start-name")} required bind:value={form.name} {@attach autofocus} />
      <Select label={t("start-country")} hint={t("start-country-hint")} {options} bind:value={country} />
      <ErrorNotice error={countries.error} onretry={countries.refresh} />
      <TextField label={t("start-owner")} required bind:value={form.owner} />
      <NewPinFields label={t("start-pin")} bind:value={form.pin} />
      {#snippet actions(busy)}<StepButtons submitLabel={t("start-action")} {busy} {onback} />{/snippet}
    </Form>
  </StandaloneLayout>
{/if}
