<!-- @component Displays scanned codes without adding them to the cart. -->
<script lang="ts">
  import ScanBarcode from "@lucide/svelte/icons/scan-barcode";
  import { Button, Card, Dialog, EmptyState } from "@/lib/components";
  import { t } from "@/lib/i18n";
  import { subscribeToScans } from "./dispatch";
  import { playSound } from "./sounds";

  let isTesting = $state(false);
  let scannedCode = $state<string>();

  $effect(() => {
    if (!isTesting) return;
    scannedCode = undefined;
    return subscribeToScans((code) => {
      scannedCode = code;
      playSound("added");
    });
  });
</script>

<Card title={t("settings-scanner")} description={t("settings-scanner-text")}>
  <Button icon={ScanBarcode} onclick={() => (isTesting = true)}>{t("settings-test-scan")}</Button>
</Card>

{#if isTesting}
  <Dialog title={t("settings-test-scan")} onclose={() => (isTesting = false)}>
    <div role="status">
      {#if scannedCode}
        <EmptyState icon={ScanBarcode} tone="success" title={scannedCode} description={t("settings-scan-works")} />
      {:else}
        <EmptyState icon={ScanBarcode} title={t("settings-scan-now")} description={t("settings-scan-help")} />
      {/if}
    </div>
  </Dialog>
{/if}
