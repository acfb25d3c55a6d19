<!-- @component Tax, cash, tender and discount limit settings. -->
<script lang="ts">
  import Plus from "@lucide/svelte/icons/plus";
  import { tick } from "svelte";
  import { Button, Card, RadioGroup, TextField, TwoColumnLayout } from "@/lib/components";
  import { formatAmountInput, formatQuantityInput, t } from "@/lib/i18n";
  import { SettingsDraft } from "../settingsDraft.svelte";
  import SettingsDraftForm from "../SettingsDraftForm.svelte";
  import TenderSettings from "./TenderSettings.svelte";

  const draft = new SettingsDraft(
    (settings) => ({
      tax_included: settings.tax_included,
      tax_rate: formatQuantityInput(settings.tax_rate),
      cash_step: settings.cash_step === 0 ? "" : formatAmountInput(settings.cash_step),
      denominations: settings.denominations.map(formatAmountInput),
      tenders: settings.tenders,
      weight_unit: settings.weight_unit,
      cashier_discount: formatQuantityInput(settings.cashier_discount),
    }),
    (changes) => ({
      ...changes,
      denominations: changes.denominations?.filter((inputText) => inputText.trim()),
      tenders: changes.tenders?.filter(({ method, name }) => method || name.trim()),
    }),
  );
  let denominationsElement: HTMLElement;

  async function addDenomination(): Promise<void> {
    draft.fields.denominations.push("");
    await tick();
    [...denominationsElement.querySelectorAll("input")].at(-1)?.focus();
  }
</script>

<SettingsDraftForm {draft}>
  <TwoColumnLayout>
    {#snippet left()}
      <Card title={t("settings-tax")}>
        <RadioGroup
          label={t("settings-tax")}
          hideLabel
          options={[
            { value: true, label: t("settings-tax-included") },
            { value: false, label: t("settings-tax-added") },
          ]}
          bind:value={draft.fields.tax_included}
        />
        <TextField
          label={t("settings-rate")}
          hint={t("settings-rate-hint")}
          kind="number"
          suffix="%"
          bind:value={draft.fields.tax_rate}
        />
      </Card>
      <Card title={t("tender-cash")}>
        <TextField
          label={t("settings-step")}
          hint={t("settings-step-hint")}
          kind="money"
          bind:value={draft.fields.cash_step}
        />
        <fieldset class="stack compact">
          <legend class="label">{t("settings-notes")}</legend>
          <div class="denominations" bind:this={denominationsElement}>
            {#each draft.fields.denominations, index (index)}
              <TextField
                label={t("settings-note", { position: index + 1 })}
                hideLabel
                kind="money"
                bind:value={draft.fields.denominations[index]}
              />
            {/each}
            <Button icon={Plus} label={t("settings-add-note")} wide onclick={addDenomination} />
          </div>
          <p class="small muted">{t("settings-notes-hint")}</p>
        </fieldset>
      </Card>
    {/snippet}
    {#snippet right()}
      <TenderSettings bind:tenders={draft.fields.tenders} />
      <Card title={t("settings-counter")}>
        <TextField
          label={t("settings-discount")}
          hint={t("settings-discount-hint")}
          kind="number"
          suffix="%"
          bind:value={draft.fields.cashier_discount}
        />
        <RadioGroup
          label={t("settings-weight")}
          options={[
            { value: "kilogram", label: t("settings-kilograms") },
            { value: "pound", label: t("settings-pounds") },
          ]}
          bind:value={draft.fields.weight_unit}
        />
      </Card>
    {/snippet}
  </TwoColumnLayout>
</SettingsDraftForm>

<style>
  legend {
    margin-bottom: var(--space-1);
    padding: 0;
  }

  .denominations {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(108px, 1fr));
    gap: var(--space-2);
  }

  .denominations > :global(button.button) {
    width: 100%;
  }
</style>
