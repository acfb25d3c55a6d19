<!-- @component A new recovery code, with an explanation and a warning. -->
<script lang="ts">
  import { CodeDisplay, Notice } from "@/lib/components";
  import { t } from "@/lib/i18n";

  let { code }: { code: string } = $props();
</script>

<p>{t("recovery-code-purpose")}</p>
<CodeDisplay label={t("recovery-code")} {code} />
<Notice tone="warning">{t("recovery-code-once")}</Notice>
