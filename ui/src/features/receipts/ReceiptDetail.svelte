<!-- @component A receipt's preview, its sync status, and its print and PDF actions. -->
<script lang="ts">
  import CloudCheck from "@lucide/svelte/icons/cloud-check";
  import CloudOff from "@lucide/svelte/icons/cloud-off";
  import FileDown from "@lucide/svelte/icons/file-down";
  import FileText from "@lucide/svelte/icons/file-text";
  import PrinterIcon from "@lucide/svelte/icons/printer";
  import { getPrinter } from "@/features/printing/deviceSettings";
  import { printDocument, savePdf } from "@/features/printing/printJobs";
  import { runCommand, type Document, type ReceiptRow } from "@/lib/api";
  import { Badge, Button, DocumentPreview, Notice, saveFileWithToast } from "@/lib/components";
  import { getLanguage, t } from "@/lib/i18n";

  /** A record that is neither a sale nor a refund has no `row`. */
  let { uuid, document, row }: { uuid: string; document: Document; row: ReceiptRow | undefined } = $props();

  async function saveInvoice(): Promise<void> {
    await saveFileWithToast(await runCommand("export_tax_invoice", { uuid, language: getLanguage() }));
  }
</script>

<div class="row wrap space-between">
  <div>
    {#if row?.is_queued}
      <Badge tone="warning" icon={CloudOff}>{t("sales-here-only")}</Badge>
    {:else if row}
      <Badge tone="success" icon={CloudCheck}>{t("sales-synced")}</Badge>
    {/if}
  </div>
  <div class="row">
    {#if getPrinter()}
      <Button icon={PrinterIcon} onclick={() => printDocument({ type: "record", uuid })}>
        {t("hardware-reprint")}
      </Button>
    {/if}
    <Button icon={FileDown} onclick={() => savePdf({ type: "record", uuid })}>{t("sales-pdf")}</Button>
    {#if row}
      <Button icon={FileText} onclick={saveInvoice}>
        {t(row.kind === "refund" ? "sales-credit-note" : "sales-invoice")}
      </Button>
    {/if}
  </div>
</div>
{#if row?.is_void}<Notice tone="warning">{t("sales-void-text")}</Notice>{/if}
<DocumentPreview {document} />
