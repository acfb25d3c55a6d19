<!-- @component This computer's language, theme and diagnostic information. -->
<script lang="ts">
  import { getSession } from "@/features/session/session.svelte";
  import { Card, DescriptionList, PathText, RadioGroup, theme, TwoColumnLayout, type Theme } from "@/lib/components";
  import { getLanguage, setLanguage, t } from "@/lib/i18n";
  import AutostartSetting from "./AutostartSetting.svelte";

  const THEMES: Theme[] = ["system", "light", "dark"];
</script>

<TwoColumnLayout>
  {#snippet left()}
    <Card title={t("settings-looks")} description={t("settings-looks-text")}>
      <RadioGroup
        label={t("settings-language")}
        options={[
          { value: "en", label: "English" },
          { value: "bn", label: "বাংলা" },
        ]}
        bind:value={getLanguage, setLanguage}
      />
      <RadioGroup
        label={t("settings-theme")}
        options={THEMES.map((value) => ({ value, label: t(`settings-theme-${value}`) }))}
        bind:value={theme.value}
      />
    </Card>
    <AutostartSetting />
  {/snippet}
  {#snippet right()}
    <Card title={t("settings-about")}>
      <DescriptionList
        rows={[
          { label: t("settings-version"), value: getSession().version },
          { label: t("settings-till-code"), value: getSession().till_code },
          { label: t("settings-currency"), value: getSession().settings.currency.code },
        ]}
      />
      <div class="stack compact">
        <span class="muted">{t("settings-folder")}</span>
        <PathText text={getSession().directory} />
      </div>
    </Card>
  {/snippet}
</TwoColumnLayout>
