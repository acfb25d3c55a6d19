<!-- @component Prompts for a file format, then saves the file that `createFile` returns. -->
<script lang="ts" generics="Format extends string">
  import { untrack } from "svelte";
  import type { Download } from "@/lib/api";
  import { t } from "@/lib/i18n";
  import FormDialog from "./FormDialog.svelte";
  import { saveFileWithToast } from "./notifications.svelte";
  import RadioGroup from "./RadioGroup.svelte";

  interface Props {
    title: string;
    formatLabel?: string;
    /** The first is the default. */
    formats: readonly { value: Format; label: string; hint?: string }[];
    createFile: (format: Format) => Promise<Download>;
    onclose: () => void;
  }

  let { title, formatLabel, formats, createFile, onclose }: Props = $props();
  let format = $state(untrack(() => formats[0]?.value));

  async function saveExport(): Promise<void> {
    if (format) await saveFileWithToast(await createFile(format));
  }
</script>

<FormDialog {title} size="small" submitLabel={t("common-export")} onsubmit={saveExport} {onclose}>
  <RadioGroup label={formatLabel ?? t("common-file-kind")} options={formats} bind:value={format} />
</FormDialog>
