<!-- @component The shop's receipt details, beside a live receipt preview. -->
<script lang="ts">
  import ImagePlus from "@lucide/svelte/icons/image-plus";
  import { getSession } from "@/features/session/session.svelte";
  import { createLiveQuery, runCommand, type Download } from "@/lib/api";
  import {
    Button,
    Card,
    DocumentPreview,
    ErrorNotice,
    FileButton,
    Select,
    showToast,
    TextArea,
    TextField,
    TwoColumnLayout,
  } from "@/lib/components";
  import { getLanguage, t } from "@/lib/i18n";
  import { SettingsDraft } from "../settingsDraft.svelte";
  import SettingsDraftForm from "../SettingsDraftForm.svelte";
  import { resizeLogo } from "./logo";

  /** Enough for a photograph from any phone. */
  const MAX_IMAGE_MEGABYTES = 20;

  const draft = new SettingsDraft(
    ({ name, address, phone, tax_id, footer, logo, timezone }) => ({
      name,
      address,
      phone,
      tax_id,
      footer,
      logo,
      timezone,
    }),
    (changes) => changes,
  );
  const previewQuery = createLiveQuery(
    () => runCommand("preview_receipt", { form: draft.form, language: getLanguage() }),
    ["session"],
  );

  const supportedZones = Intl.supportedValuesOf("timeZone");
  const savedZone = $derived(getSession().settings.timezone);
  const zoneOptions = $derived(
    (supportedZones.includes(savedZone) ? supportedZones : [savedZone, ...supportedZones]).map((value) => ({
      value,
      label: value.replaceAll("_", " "),
    })),
  );

  async function setLogo({ name, base64 }: Download): Promise<void> {
    try {
      draft.fields.logo = await resizeLogo(base64);
    } catch (thrown) {
      showToast(t("settings-not-a-picture", { name }), { tone: "danger", details: String(thrown) });
    }
  }
</script>

<SettingsDraftForm {draft}>
  <TwoColumnLayout>
    {#snippet left()}
      <Card>
        <TextField label={t("settings-shop-name")} bind:value={draft.fields.name} />
        <TextArea label={t("customers-address")} rows={2} bind:value={draft.fields.address} />
        <div class="columns">
          <TextField label={t("customers-phone")} inputmode="tel" bind:value={draft.fields.phone} />
          <TextField label={t("customers-tax-id")} bind:value={draft.fields.tax_id} />
        </div>
        <TextArea label={t("settings-footer")} rows={2} bind:value={draft.fields.footer} />
        <div class="row wrap">
          <FileButton
            icon={ImagePlus}
            accept="image/png,image/jpeg,image/webp"
            maxMegabytes={MAX_IMAGE_MEGABYTES}
            onfile={setLogo}
          >
            {t(draft.fields.logo ? "settings-change-logo" : "settings-add-logo")}
          </FileButton>
          {#if draft.fields.logo}
            <Button variant="quiet" onclick={() => (draft.fields.logo = "")}>{t("settings-remove-logo")}</Button>
          {/if}
        </div>
        <Select
          label={t("settings-zone")}
          hint={t("settings-zone-hint")}
          options={zoneOptions}
          bind:value={draft.fields.timezone}
        />
      </Card>
    {/snippet}
    {#snippet right()}
      <section class="preview stack" aria-label={t("settings-preview")}>
        <ErrorNotice error={previewQuery.error} />
        {#if previewQuery.value}<DocumentPreview document={previewQuery.value} />{/if}
        <p class="small muted">{t("settings-preview")}</p>
      </section>
    {/snippet}
  </TwoColumnLayout>
</SettingsDraftForm>

<style>
  .preview {
    flex: 1;
    gap: var(--space-3);
    padding: var(--space-4);
    border-radius: var(--radius-large);
    background: var(--surface-inset);
  }

  p {
    text-align: center;
  }
</style>
