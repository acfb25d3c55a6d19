<!-- @component The Back and submit buttons of an onboarding form. -->
<script lang="ts">
  import ArrowLeft from "@lucide/svelte/icons/arrow-left";
  import { Button } from "@/lib/components";
  import { t } from "@/lib/i18n";

  let { submitLabel, busy, onback }: { submitLabel: string; busy: boolean; onback: () => void } = $props();
</script>

<div class="row space-between">
  <Button icon={ArrowLeft} disabled={busy} onclick={onback}>{t("common-back")}</Button>
  <Button type="submit" variant="primary" large {busy}>{submitLabel}</Button>
</div>
