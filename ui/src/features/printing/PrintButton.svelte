<!-- @component Prints `printable`, or saves it as a PDF if no printer is configured. -->
<script lang="ts">
  import FileDown from "@lucide/svelte/icons/file-down";
  import PrinterIcon from "@lucide/svelte/icons/printer";
  import type { ComponentProps } from "svelte";
  import type { Printable } from "@/lib/api";
  import { Button } from "@/lib/components";
  import { t } from "@/lib/i18n";
  import { getPrinter } from "./deviceSettings";
  import { printDocument } from "./printJobs";

  let { printable, ...restProps }: { printable: Printable } & ComponentProps<typeof Button> = $props();
</script>

<Button icon={getPrinter() ? PrinterIcon : FileDown} onclick={() => printDocument(printable)} {...restProps}>
  {t(getPrinter() ? "common-print" : "hardware-save-pdf")}
</Button>
