<!-- @component The printer, drawer and scanner of this computer, and the labels of the shop's scale. -->
<script lang="ts">
  import PrinterSettings from "@/features/printing/PrinterSettings.svelte";
  import ScannerTest from "@/features/scanner/ScannerTest.svelte";
  import { hasRole } from "@/features/session/session.svelte";
  import { TwoColumnLayout } from "@/lib/components";
  import ScaleLabelSettings from "./ScaleLabelSettings.svelte";
</script>

<TwoColumnLayout>
  {#snippet left()}<PrinterSettings />{/snippet}
  {#snippet right()}
    <ScannerTest />
    {#if hasRole("owner")}<ScaleLabelSettings />{/if}
  {/snippet}
</TwoColumnLayout>
