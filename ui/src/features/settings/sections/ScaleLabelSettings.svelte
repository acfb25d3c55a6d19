<!-- @component The barcode layout of the labels from the shop's scale. -->
<script lang="ts">
  import { Card, Select, TextField } from "@/lib/components";
  import { formatCount, t, toLatinDigits } from "@/lib/i18n";
  import { SettingsDraft } from "../settingsDraft.svelte";
  import SettingsDraftForm from "../SettingsDraftForm.svelte";

  /** An EAN-13 has twelve digits before its check digit, for the prefix, the item and the value. */
  const DIGIT_COUNTS = [3, 4, 5, 6, 7];

  /** Barcodes have Latin digits, whichever keyboard the prefixes were typed on. */
  const parsePrefixes = (inputText: string): string[] => toLatinDigits(inputText).match(/[^\s,]+/g) ?? [];

  const draft = new SettingsDraft(
    ({ labels: { weight_prefixes, price_prefixes, ...lengths } }) => ({
      layout: { weight: weight_prefixes.join(", "), price: price_prefixes.join(", "), ...lengths },
    }),
    ({ layout }) => {
      if (!layout) return {};
      const { weight, price, ...lengths } = layout;
      return { labels: { weight_prefixes: parsePrefixes(weight), price_prefixes: parsePrefixes(price), ...lengths } };
    },
  );
  const options = $derived(DIGIT_COUNTS.map((value) => ({ value, label: formatCount(value) })));
</script>

<SettingsDraftForm {draft}>
  <Card title={t("settings-scale")} description={t("settings-scale-text")}>
    <div class="fields">
      <TextField label={t("settings-weight-prefixes")} bind:value={draft.fields.layout.weight} />
      <TextField label={t("settings-price-prefixes")} bind:value={draft.fields.layout.price} />
      <Select label={t("settings-item-digits")} {options} bind:value={draft.fields.layout.item_digits} />
      <Select label={t("settings-value-digits")} {options} bind:value={draft.fields.layout.value_digits} />
    </div>
    <p class="small muted">{t("settings-scale-hint")}</p>
  </Card>
</SettingsDraftForm>

<style>
  .fields {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    align-items: end;
    gap: var(--space-4);
  }
</style>
