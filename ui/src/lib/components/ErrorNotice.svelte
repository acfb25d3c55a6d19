<!-- @component A localized error message, with the code under "Details". Renders nothing without `error`. -->
<script lang="ts">
  import type { CoreError } from "@/lib/api";
  import { formatError, formatErrorDetails, t } from "@/lib/i18n";
  import Button from "./Button.svelte";
  import Notice from "./Notice.svelte";
  import TechnicalDetails from "./TechnicalDetails.svelte";

  let { error, onretry }: { error: CoreError | undefined; onretry?: () => unknown } = $props();
</script>

{#snippet retryButton()}
  <Button onclick={onretry}>{t("common-try-again")}</Button>
{/snippet}

{#if error}
  <Notice tone="danger" actions={onretry && retryButton}>
    {formatError(error)}
    <TechnicalDetails text={formatErrorDetails(error)} />
  </Notice>
{/if}
